"""Networks with known knobs for the checks of lessons 14 to 16, and their plain arithmetic."""

import math
from collections.abc import Sequence
from itertools import pairwise
from random import Random
from typing import Any

from ember.neurons import MLP, Activation, Layer, Neuron, identity
from ember.value import Value
from ember_cli.kit.checks import call, expect, require
from ember_cli.kit.generated import Draw
from ember_cli.kit.values import show
from exercises.support.graph_checks import (
    OLD_GRAD,
    draw_row,
    require_value,
    require_values,
    state_of,
)

__tracebackhide__ = True

Numbers = Sequence[float]
Model = MLP | Layer | Neuron


def set_knobs(neuron: Neuron, weights: Numbers, bias: float) -> Neuron:
    """Replace the neuron's random knobs with these, and return it."""
    neuron.weights = [Value(weight) for weight in weights]
    neuron.bias = Value(bias)
    return neuron


def knobs_of(model: Model) -> list[Value]:
    """The model's knobs in order, found without its own `parameters`."""
    layers = getattr(model, "layers", [model])
    neurons = [neuron for layer in layers for neuron in getattr(layer, "neurons", [layer])]
    return [knob for neuron in neurons for knob in (*neuron.weights, neuron.bias)]


def numbers_of(model: Model) -> list[float]:
    """The data of the model's knobs, in order."""
    return [knob.data for knob in knobs_of(model)]


def network(sizes: Sequence[int], numbers: Numbers = ()) -> MLP:
    """A tanh network whose knobs hold these numbers, or else a fixed lopsided pattern."""
    model = MLP(list(sizes), Random(0))
    for place, knob in enumerate(knobs_of(model)):
        knob.data = numbers[place] if numbers else (place * 7 % 13 - 5.5) / 8
    return model


def plain_outputs(sizes: Sequence[int], knobs: Numbers, row: Numbers) -> list[float]:
    """What a network of these sizes and knobs should answer."""
    supply = iter(knobs)
    totals = signals = list(row)
    for _, count in pairwise(sizes):
        totals = [sum(x * next(supply) for x in signals) + next(supply) for _ in range(count)]
        signals = [math.tanh(total) for total in totals]
    return totals


def plain_loss(sizes: Sequence[int], knobs: Numbers, rows: Sequence[Numbers], ys: Numbers) -> float:
    """The mean squared error of a network of these sizes and knobs."""
    errors = [y - plain_outputs(sizes, knobs, row)[0] for row, y in zip(rows, ys)]
    return sum(error * error for error in errors) / len(errors)


def draw_sizes(draw: Draw, most_layers: int, widest: int = 3) -> list[int]:
    """The sizes of a network. Equal sizes, and sizes of 1, are common."""
    return [draw.count(1, widest) for _ in range(draw.count(2, most_layers + 1))]


def draw_batch(draw: Draw, input_count: int) -> tuple[Sequence[Numbers], Numbers]:
    """Rows and their targets. A row often comes twice."""
    rows = [draw_row(draw, input_count)]
    for _ in range(draw.count(0, 3)):
        rows.append(draw.choice(rows) if draw.chance(0.3) else draw_row(draw, input_count))
    return draw.choice([list, tuple])(rows), draw_row(draw, len(rows))


class Twins:
    """The student's Neuron, Layer or MLP as `model`, and the solutions' as `twin`."""

    def __init__(
        self,
        draw: Draw,
        kind: Any,
        *sizes: Any,
        bends: Sequence[Activation] = (Value.tanh, identity),
    ) -> None:
        bend = draw.choice(bends)
        self.draw = draw
        self.model = kind(*sizes, Random(0), bend)
        self.twin = draw.reference(kind)(*sizes, Random(0), draw.reference(bend))
        self.name = f"{kind.__name__}({', '.join(map(show, sizes))}, rng, {show(bend)})"

    def draw_knobs(self) -> str:
        """Give both the same knobs, and the model's an old grad. Return the model in words."""
        for knob, other in zip(knobs_of(self.model), knobs_of(self.twin)):
            # Small knobs keep tanh off its flat ends, where every slope is 0.
            knob.data = other.data = self.draw.number() / 4
            knob.grad = OLD_GRAD
        return f"{self.name} with the knobs {numbers_of(self.model)}"

    def expect_grads(
        self, what: str, root: Value, twin_root: Value, inputs: Sequence[tuple[Value, Value]] = ()
    ) -> None:
        """Run backward on both roots. The knobs, and each pair of inputs, must get equal grads."""
        pairs = [*zip(knobs_of(self.model), knobs_of(self.twin)), *inputs]
        for value, _ in pairs:
            value.grad = 0.0
        root.backward()
        twin_root.backward()
        whose = "the knobs and then of the inputs that are Values" if inputs else "the knobs"
        got, expected = ([value.grad for value in side] for side in zip(*pairs))
        expect(f"the grads of {whose}, after backward on {what}", got, expected, rel=1e-5, tol=1e-6)

    def expect_forward(self, input_count: int) -> tuple[str, Value, list[Value]]:
        """Judge forward on drawn inputs: plain numbers, Values, and the same Value again.

        Return the case in words, one of the outputs, and the Values that it was made from.
        """
        draw = self.draw
        row, pairs = draw_row(draw, input_count), []
        for x in row:
            options = [(x, x), (Value(x), draw.reference(Value)(x)), *pairs[-1:]]
            pairs.append(draw.choice(options))
        inputs, twin_inputs = map(type(row), zip(*pairs))
        pairs = [pair for pair in pairs if isinstance(pair[0], Value)]
        if draw.chance(0.3):
            call(self.model.forward, inputs).result()  # Nothing may be left over from this call.
        what = f"forward({show(inputs)})".replace(", grad=0", "").replace("data=", "")
        what += f" of {self.draw_knobs()}"
        if len(set(pairs)) < len(pairs):
            what += " (one Value is given more than once)"
        given = [value for value, _ in pairs]
        before = state_of(knobs_of(self.model) + given)
        outputs, expected = (
            call(self.model.forward, inputs).result(),
            self.twin.forward(twin_inputs),
        )
        if isinstance(expected, list):
            require_values(what, outputs, len(expected))
        else:
            require_value(what, outputs)
            outputs, expected = [outputs], [expected]
        got = [output.data for output in outputs]
        expect(f"the data of {what}", got, [output.data for output in expected], tol=1e-9)
        sources = knobs_of(self.model) + given
        require(state_of(sources) == before, f"A knob or an input was changed by {what}.")
        place = draw.whole(0, len(outputs) - 1)
        self.expect_grads(f"output {place} of {what}", outputs[place], expected[place], pairs)
        return what, outputs[place], sources
