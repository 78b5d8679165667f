"""What the checks of lessons 30 and 31 share."""

import numpy as np

from ember.tensor import Tensor
from ember_cli.kit.checks import call, expect, expect_float32, expect_slopes, require
from ember_cli.kit.values import show


def picture(rows):
    """One grey picture as a float64 tensor of shape (1, 1, height, width)."""
    return Tensor(np.array([[rows]], dtype=float))


def shuffled(*shape):
    """An array of different numbers, at least 1 apart, in a fixed random order."""
    return np.random.default_rng(0).permutation(np.prod(shape)).reshape(shape) - 4.5


def ones(*shape):
    """A float32 tensor of ones that requires a gradient."""
    return Tensor(np.ones(shape, np.float32), requires_grad=True)


def result_of(function, *args, **kwargs):
    """Call an operation, which must return a tensor and leave its tensors' numbers alone."""
    before = [(arg, arg.data.copy()) for arg in args if isinstance(arg, Tensor)]
    result = call(function, *args, **kwargs).result()
    require(result is not None, f"{function.__name__} returned None. Is a `return` missing?")
    require(isinstance(result, Tensor), f"Got a {type(result).__name__}, not a Tensor.")
    for tensor, numbers in before:
        require(np.array_equal(tensor.data, numbers), f"{function.__name__} changed an input.")
    return result


def send_back(result, gradient):
    """Run backward from a result, which must be linked to its inputs."""
    require(result.requires_grad, "The result has no link to its inputs, so no gradient flows.")
    result.backward(gradient)


def expect_gradients(what, function, by_hand, arrays, *settings):
    """Compare an operation with `by_hand`, the same on plain arrays, in values and in slopes."""
    tensors = {name: Tensor(array.copy(), requires_grad=True) for name, array in arrays.items()}
    result = result_of(function, *tensors.values(), *settings)
    expect(what, result.data, by_hand(*arrays.values(), *settings))
    upstream = shuffled(*result.shape) / result.data.size
    send_back(result, upstream)
    expect_slopes(
        what,
        lambda **nudged: (by_hand(*nudged.values(), *settings) * upstream).sum(),
        arrays,
        {name: tensor.grad for name, tensor in tensors.items()},
    )


def expect_stays_float32(function, tensor, *others):
    """The result for a float32 tensor, and the gradient that comes back to it, are float32."""
    result = result_of(function, tensor, *others)
    expect_float32(f"{function.__name__} of a float32 tensor", result.data)
    send_back(result, 1)
    expect_float32("The gradient of a float32 tensor", tensor.grad)


def drawn_pictures(draw, least):
    """A generated batch of pictures, whose height and width are at least `least`."""
    n, channels = (draw.count(1, 1 + draw.size // 2) if draw.chance() else 1 for _ in range(2))
    return draw.array(n, channels, draw.count(least, least + 4), draw.count(least, least + 4))


def expect_like_reference(draw, function, arrays, **settings):
    """Compare an operation with the reference one, in values and in gradients.

    Of several tensors, one may need no gradient. Sometimes `backward` runs twice.
    """
    idle = draw.choice([None, None, *arrays]) if len(arrays) > 1 else None
    yours, right = (
        {name: kind(array.copy(), requires_grad=name != idle) for name, array in arrays.items()}
        for kind in (Tensor, draw.reference(Tensor))
    )
    what = f"{function.__name__} with"
    what += "".join(f"\n  {name} = {show(array.tolist())}" for name, array in arrays.items())
    what += "".join(f"\n  {name} = {value}" for name, value in settings.items())
    what += f"\n  {idle}.requires_grad = False" if idle else ""
    result = result_of(function, *yours.values(), *settings.values())
    expected = draw.reference(function)(*right.values(), *settings.values())
    expect(what, result.data, expected.data)
    expect(f"{what}\nThe dtype of the result", result.data.dtype, expected.data.dtype)
    for _ in range(draw.choice([1, 1, 2])):
        upstream = np.resize(draw.array(7), expected.shape)
        what += f"\nthen backward({show(upstream.tolist())})"
        send_back(result, upstream)
        expected.backward(upstream)
    for name, array in arrays.items():
        expect(f"{what}\n{name}.grad", yours[name].grad, right[name].grad)
        expect(f"{what}\n{name}.data, which must not change", yours[name].data, array)
    for _, rule in result.links:
        handed = upstream.copy()
        rule(handed)
        expect(f"{what}\nThe gradient given to a rule, which must not change", handed, upstream)
