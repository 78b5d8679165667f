import numpy as np

from ember.nn import Sequential
from ember.tensor import Tensor
from ember.vision import Conv2d, MaxPool2d, conv_net
from ember_cli.kit.checks import expect, require
from ember_cli.kit.generated import generated


def build(side, filters, classes, seed=0):
    model = conv_net(side, filters, classes, np.random.default_rng(seed))
    require(isinstance(model, Sequential), f"Got a {type(model).__name__}, not a Sequential.")
    return model


def test_layers():
    """Two stages of Conv2d, ReLU, MaxPool2d lead to Flatten and Linear."""
    names = [type(layer).__name__ for layer in build(8, 3, 10).layers]
    expect("The kinds of layer", names, ["Conv2d", "ReLU", "MaxPool2d"] * 2 + ["Flatten", "Linear"])


def test_filters():
    """The second stage has twice as many 3 by 3 filters as the first."""
    shapes = [layer.weight.shape for layer in build(8, 5, 10).layers if isinstance(layer, Conv2d)]
    expect("The shapes of the Conv2d weights, for 5 filters", shapes, [(5, 1, 3, 3), (10, 5, 3, 3)])


def test_settings():
    """Convolutions have stride 1 and padding 1, and poolings size 2."""
    for place, layer in enumerate(build(8, 3, 10).layers):
        if isinstance(layer, Conv2d):
            expect(f"The (stride, padding) of layer {place}", (layer.stride, layer.padding), (1, 1))
        if isinstance(layer, MaxPool2d):
            expect(f"The size of the pooling in layer {place}", layer.kernel_size, 2)


def test_logits():
    """The Linear fits the last maps, so pictures of any side give logits."""
    for side, filters, classes, inputs in [(8, 3, 10, 24), (12, 5, 7, 90), (20, 1, 3, 50)]:
        model, what = build(side, filters, classes), f"conv_net({side}, {filters}, {classes}, rng)"
        last = [parameter.shape for parameter in model.parameters()[-2:]]
        expect(
            f"{what}: the last weight's and bias's shapes", last, [(classes, inputs), (classes,)]
        )
        logits = model(Tensor(np.ones((2, 1, side, side), np.float32)))
        expect(f"{what}: the shape of the logits for 2 pictures", logits.shape, (2, classes))


def test_seeded():
    """All the starting weights are drawn from rng."""
    models = [build(4, 2, 3, seed).parameters() for seed in (0, 0, 1)]
    for first, again, other in zip(*models):
        require((first.data == again.data).all(), "The same seed gave other weights. Use rng.")
        if first.ndim > 1:
            require((first.data != other.data).any(), "Two seeds gave the same weights. Use rng.")


def plan(layer):
    """A layer's kind, the shape of its weight if it has one, and its settings."""
    found = {"kind": type(layer).__name__}
    if hasattr(layer, "weight"):
        found["weight"] = layer.weight.shape
    settings = ("stride", "padding", "kernel_size")
    return found | {name: getattr(layer, name) for name in settings if hasattr(layer, name)}


@generated(cases=16)
def test_generated(draw):
    """The layers are right for many more sides, filters and classes."""
    side, filters, classes = 4 * draw.count(), draw.count(), draw.count()
    layers = build(side, filters, classes).layers
    right = draw.reference(conv_net)(side, filters, classes, np.random.default_rng(0)).layers
    what = f"conv_net({side}, {filters}, {classes}, rng)"
    expect(f"{what}: the number of layers", len(layers), len(right))
    for place, (layer, expected) in enumerate(zip(layers, right)):
        expect(f"{what}: layer {place}", plan(layer), plan(expected))
