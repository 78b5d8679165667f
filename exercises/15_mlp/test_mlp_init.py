import math
from itertools import pairwise
from random import Random

from ember.neurons import MLP, Layer, identity
from ember.value import Value
from ember_cli.kit.checks import call, expect, require
from ember_cli.kit.generated import generated
from exercises.support.network_checks import draw_sizes, knobs_of, numbers_of


def make(sizes, *activation, seed=0):
    layers = call(MLP, sizes, Random(seed), *activation).result().layers
    require(
        isinstance(layers, list) and all(isinstance(layer, Layer) for layer in layers),
        "self.layers should be a list of Layers.",
    )
    return layers


def expect_shapes(sizes):
    shapes = [(len(layer.neurons[0].weights), len(layer.neurons)) for layer in make(sizes)]
    expect(f"each layer's (inputs, neurons) for the sizes {sizes}", shapes, list(pairwise(sizes)))


def bent(layers, number):
    return [layer.neurons[0].activation(Value(number)).data for layer in layers]


def test_two_layers():
    """[2, 4, 1] makes a layer from 2 to 4, and then one from 4 to 1."""
    expect_shapes([2, 4, 1])


def test_other_depths():
    """Two sizes make one layer, and five sizes make four."""
    expect_shapes([3, 2])
    expect_shapes((3, 5, 2, 4, 2))


def test_default_bend():
    """Every layer bends with tanh, except the last, which does not bend."""
    what = "what each layer's bend makes of -2, for the sizes"
    expect(f"{what} [2, 1, 3, 1]", bent(make([2, 1, 3, 1]), -2.0), [math.tanh(-2)] * 2 + [-2])
    expect(f"{what} [3, 2]", bent(make([3, 2]), -2.0), [-2])


def test_other_bend():
    """Given relu, the hidden layers bend with relu."""
    layers = make([2, 2, 2, 2], Value.relu)
    expect("what each layer's bend makes of -2, given relu", bent(layers, -2.0), [0, 0, -2])


def test_rng():
    """Every layer draws its own weights from the rng that is given."""
    first, again, other = (
        [layer.neurons[0].weights[0].data for layer in make([2, 2, 2, 2], seed=seed)]
        for seed in (5, 5, 6)
    )
    require(first == again, "Two networks, each made with Random(5), got different weights.")
    require(len(set(first)) == len(first), "Two layers of one network got the same weights.")
    require(not set(first) & set(other), "A layer got the same weights from two different seeds.")


@generated(cases=25)
def test_generated(draw):
    """It builds many more networks, also with sizes that repeat."""
    sizes, seed = draw.choice([list, tuple])(draw_sizes(draw, most_layers=6)), draw.seed()
    bend, height = draw.choice([(Value.tanh, math.tanh(-2)), (Value.relu, 0), (identity, -2)])
    what, rng = f"MLP({sizes}, Random({seed}), {bend.__name__})", Random(seed)
    model = call(MLP, sizes, rng, bend).result()
    shapes = [(len(layer.neurons[0].weights), len(layer.neurons)) for layer in model.layers]
    expect(f"each layer's (inputs, neurons) in {what}", shapes, list(pairwise(sizes)))
    heights = [height] * (len(sizes) - 2) + [-2]
    expect(f"what each layer's bend makes of -2, in {what}", bent(model.layers, -2.0), heights)
    knobs = knobs_of(model)
    require(len(set(knobs)) == len(knobs), f"Two layers of {what} share their knobs.")
    require(rng.random() != Random(seed).random(), f"{what} drew nothing from the rng itself.")
    again = MLP(sizes, Random(seed), bend)
    require(numbers_of(again) == numbers_of(model), f"Two calls of {what} got different weights.")
