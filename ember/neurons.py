"""Lessons 14 to 16: a neural network made of Values, and the step that trains it.

All arithmetic here is done on the Values themselves, never on their data,
so that backward can find its way from the loss to every knob. The one
exception is turning the knobs, in train_step.
"""

from collections.abc import Callable, Sequence
from random import Random

from .basics import Row, same_length
from .value import Value

Inputs = Sequence[Value | float]  # plain numbers from the data, or Values from an earlier layer
Activation = Callable[[Value], Value]  # a bend: Value.tanh is one, as Value.tanh(a) is a.tanh()


def identity(value: Value) -> Value:
    """Return the value as it is: the activation that does not bend."""
    return value


# Lesson 14: neurons


class Neuron:
    """Lesson 06's linear prediction, followed by a bend.

    Attributes:
        weights: A list of Values, one for each input.
        bias: A Value.
        activation: The bend.
    """

    # These two lines are only type hints. They make no list and no Value: __init__ has to.
    weights: list[Value]
    bias: Value

    def __init__(self, input_count: int, rng: Random, activation: Activation = Value.tanh) -> None:
        """Give the neuron its starting self.weights and self.bias. No two knobs are one Value.

        A new neuron has a bias of 0, and weights that are random and
        unrelated to each other. Any number between -1 and 1 is as likely a
        weight as any other.

        Args:
            input_count: How many inputs the neuron takes: at least 1.
            rng: The only source of chance here.
            activation: The bend.
        """
        self.activation = activation
        # --- gap L14.Neuron.__init__ ---
        raise NotImplementedError("Give a new neuron its starting knobs.")
        # --- end ---

    def forward(self, inputs: Inputs) -> Value:
        """Return the neuron's output for these inputs, as a Value.

        With the weights 2 and -1 and the bias 0.5, the inputs 3 and 4 give
        2.5 if the neuron's activation is relu, and about 0.99 if it is
        tanh.

        There is one input for each weight. The result's graph must reach
        back to every weight, to the bias, and to each input that is a
        Value. The neuron and the inputs are left unchanged.
        """
        same_length(self.weights, inputs)
        # --- gap L14.Neuron.forward ---
        raise NotImplementedError("Return the neuron's output for these inputs, as a Value.")
        # --- end ---

    def parameters(self) -> list[Value]:
        """Return a new list of the neuron's knobs, or parameters: its weights, then its bias."""
        return [*self.weights, self.bias]  # the * spreads a list's items out into the new list


class Layer:
    """Neurons side by side, which all see the same inputs.

    Attributes:
        neurons: A list of Neurons, one for each output.
    """

    def __init__(
        self, input_count: int, output_count: int, rng: Random, activation: Activation = Value.tanh
    ) -> None:
        self.neurons = [Neuron(input_count, rng, activation) for _ in range(output_count)]

    def forward(self, inputs: Inputs) -> list[Value]:
        """Return the layer's outputs for these inputs: a list of Values, in the neurons' order.

        A layer of 3 neurons turns 2 inputs into 3 outputs. The result is a
        list even if there is only one neuron.
        """
        # --- gap L14.Layer.forward ---
        raise NotImplementedError("Return the layer's outputs for these inputs, as a list of Values.")
        # --- end ---


# Lesson 15: what a line cannot do


class MLP:
    """A multilayer perceptron: layers in a row, each feeding the next.

    Attributes:
        layers: A list of Layers, from the one that sees the inputs to the
            one that answers.
    """

    # This line is only a type hint. It makes no list: __init__ has to.
    layers: list[Layer]

    def __init__(
        self, sizes: Sequence[int], rng: Random, activation: Activation = Value.tanh
    ) -> None:
        """Set self.layers to the Layers of a network of these sizes.

        Args:
            sizes: The number of inputs, and then each layer's number of
                neurons; at least two numbers. [2, 4, 1] is a network with
                2 inputs, 4 hidden neurons and 1 output. Left unchanged.
            rng: The only source of chance here.
            activation: The bend of every layer but the last. The last has
                identity instead, so that the network can answer with any
                number.
        """
        # --- gap L15.MLP.__init__ ---
        raise NotImplementedError("Give a new network the layers that its sizes describe.")
        # --- end ---

    def forward(self, inputs: Inputs) -> list[Value]:
        """Return the network's outputs for these inputs: a Value for each neuron of its last layer.

        The result is a list even if there is only one output. Its graph
        reaches back to the knobs of every layer. The inputs are left
        unchanged.
        """
        # --- gap L15.MLP.forward ---
        raise NotImplementedError("Return the network's outputs for these inputs, as a list of Values.")
        # --- end ---

    def parameters(self) -> list[Value]:
        """Return one new, flat list of all the network's knobs: the Values themselves, not copies.

        An earlier layer's come before a later one's, and so do an earlier
        neuron's. The sizes [2, 2, 1] give nine: weight, weight, bias,
        weight, weight, bias, weight, weight, bias.
        """
        # --- gap L15.MLP.parameters ---
        raise NotImplementedError("Return one flat list of every weight and bias in the network.")
        # --- end ---

    # Lesson 16: the loop

    def zero_grad(self) -> None:
        """Make the network forget its old slopes, as if backward had never reached its knobs.

        The parameters stay the same Values, with the same data. Nothing is
        returned.
        """
        # --- gap L16.MLP.zero_grad ---
        raise NotImplementedError("Make the network forget its old slopes.")
        # --- end ---


def batch_loss(model: MLP, rows: Sequence[Row], ys: Sequence[float]) -> Value:
    """Return the model's mean squared error on these examples, as a Value ready for backward.

    If the model predicts 0 and 2 for the targets 1 and -1, the Value holds
    5. Its graph reaches back to every parameter. No parameter's data or
    grad changes.

    Args:
        model: A network with one output, which is its prediction.
        rows: The examples: at least one.
        ys: The target for each row.
    """
    same_length(rows, ys)
    if len(model.layers[-1].neurons) != 1:
        raise ValueError("This loss needs a network with one output.")
    # --- gap L16.batch_loss ---
    raise NotImplementedError("Return the model's mean squared error on the batch, as a Value.")
    # --- end ---


def train_step(model: MLP, rows: Sequence[Row], ys: Sequence[float], rate: float) -> float:
    """Train on one batch. Return its batch_loss before the step, as a plain number.

    Afterwards the model is one step of gradient descent further on: at a
    rate of 0.1, a knob that held 1, where this batch's loss has the slope
    -6, holds 1.6. The parameters stay the same Values. What their grads
    held before the call makes no difference, and what they hold after it
    is up to you.

    Args:
        model: A network with one output.
        rows: The examples: at least one.
        ys: The target for each row.
        rate: The learning rate.
    """
    # --- gap L16.train_step ---
    raise NotImplementedError("Train the model for one step, and return the loss from before it.")
    # --- end ---
