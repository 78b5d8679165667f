from random import Random

from ember.neurons import Neuron, identity
from ember.value import Value
from ember_cli.kit.checks import require
from ember_cli.kit.generated import generated
from exercises.support.graph_checks import expect_value, require_values
from exercises.support.network_checks import knobs_of, numbers_of


def weights(count, rng):
    neuron = Neuron(count, rng)
    require_values(f"Neuron({count}, rng).weights", neuron.weights, count)
    return [weight.data for weight in neuron.weights]


def test_weights():
    """A neuron has a list with one Value for each of its inputs."""
    weights(3, Random(0))
    weights(1, Random(0))


def test_bias():
    """The bias is a Value that holds 0."""
    expect_value("Neuron(3, rng).bias", Neuron(3, Random(0)).bias, 0)


def test_separate_knobs():
    """Every knob is a Value of its own, and no two weights are equal."""
    rng = Random(1)
    first, second = Neuron(3, rng), Neuron(3, rng)
    knobs = [*first.weights, first.bias, *second.weights, second.bias]
    require(len(set(map(id, knobs))) == 8, "Two neurons of 3 inputs should have 8 separate Values.")
    drawn = weights(3, rng) + weights(3, rng)
    require(len(set(drawn)) == 6, "Two neurons made with one rng have some equal weights.")


def test_even_spread():
    """The weights are spread evenly between -1 and 1."""
    drawn = weights(1200, Random(2))
    require(all(-1 <= weight <= 1 for weight in drawn), "Some weights lie outside -1 to 1.")
    for low in (-1, -0.5, 0, 0.5):
        count = sum(low <= weight < low + 0.5 for weight in drawn)
        require(
            220 < count < 380,
            f"About a quarter of 1,200 weights should lie between {low} and {low + 0.5}, "
            f"but far {'fewer' if count < 300 else 'more'} do.",
        )


def test_seed():
    """The same seed gives the same weights, and another seed gives others."""
    first, again, other = (weights(4, Random(seed)) for seed in (5, 5, 6))
    require(first == again, "Two neurons, each made with Random(5), got different weights.")
    require(first != other, "Random(5) and Random(6) gave the same weights.")


@generated(cases=20)
def test_generated(draw):
    """Neurons of many more sizes get new knobs, drawn from the rng alone."""
    count, seed, bend = draw.count(), draw.seed(), draw.choice([Value.tanh, Value.relu, identity])
    what, rng = f"Neuron({count}, rng, {bend.__name__})", Random(seed)
    neurons = [Neuron(count, rng, bend) for _ in range(4)]
    for neuron in neurons:
        require_values(f"{what}.weights", neuron.weights, count)
        expect_value(f"{what}.bias", neuron.bias, 0)
        require(neuron.activation is bend, f"{what} should keep the activation that it is given.")
    knobs = [knob for neuron in neurons for knob in knobs_of(neuron)]
    what = f"Four calls of {what}, with rng = Random({seed}),"
    require(len(set(map(id, knobs))) == len(knobs), f"{what} used one Value for two knobs.")
    require(all(knob.grad == 0 for knob in knobs), f"{what} gave a knob a grad other than 0.")
    require(all(-1 <= knob.data <= 1 for knob in knobs), f"{what} drew a weight outside -1 to 1.")
    require(
        all(knob.parents == () or knob.local_slopes for knob in knobs),
        f"{what} gave a knob something as its parents. `Value` needs only the number.",
    )
    columns = set(zip(*(numbers_of(neuron)[:-1] for neuron in neurons)))
    require(
        len(columns) == count and all(len(set(column)) > 1 for column in columns),
        f"{what} repeated a weight. Each should be drawn separately.",
    )
    require(
        numbers_of(Neuron(count, Random(seed), bend)) == numbers_of(neurons[0]),
        f"Two neurons of {count} inputs, each made with Random({seed}), got different weights.",
    )
