import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ember.tensor import Tensor
from ember.vision import patches
from ember_cli.kit.checks import expect, expect_no_loop
from ember_cli.kit.generated import generated
from exercises.support.picture_checks import (
    drawn_pictures,
    expect_gradients,
    expect_like_reference,
    expect_stays_float32,
    ones,
    picture,
    result_of,
    shuffled,
)


def by_hand(images, size, stride):
    return sliding_window_view(images, (size, size), axis=(2, 3))[:, :, ::stride, ::stride]


def test_two_patches():
    """A 2 by 3 picture has two patches of size 2, side by side."""
    result = result_of(patches, picture([[1, 2, 3], [4, 5, 6]]), 2, 1)
    left, right = [[1, 2], [4, 5]], [[2, 3], [5, 6]]
    expect("The patches of [[1, 2, 3], [4, 5, 6]]", result.data, np.array([[[[left, right]]]]))


def test_stride():
    """The stride applies both down and across."""
    images = np.arange(40.0).reshape(1, 1, 5, 8)
    result = result_of(patches, Tensor(images), 3, 2)
    expect("A 5 by 8 picture, size 3, stride 2", result.data, by_hand(images, 3, 2))


def test_batch():
    """Every picture and channel is cut up on its own."""
    images = shuffled(2, 3, 4, 6)
    result = result_of(patches, Tensor(images), 2, 1)
    expect("Images of shape (2, 3, 4, 6), size 2, stride 1", result.data, by_hand(images, 2, 1))


def test_gradient():
    """A pixel gets a share from every patch that it is in."""
    images = {"images": shuffled(1, 1, 3, 4)}
    expect_gradients("A 3 by 4 picture, size 2, stride 1", patches, by_hand, images, 2, 1)


def test_whole_arrays():
    """It has no loop over windows, and float32 stays float32."""
    small = ones(1, 1, 2, 2)
    for large in (ones(1, 1, 120, 120), ones(120, 120, 2, 2)):
        expect_no_loop(lambda: patches(small, 2, 2), lambda large=large: patches(large, 2, 2))
    expect_stays_float32(patches, small, 2, 1)


@generated(cases=28)
def test_generated(draw):
    """Patches and gradients are right on many more pictures."""
    size, stride = draw.count(1, 3), draw.count(1, 4)
    images = drawn_pictures(draw, least=size)
    expect_like_reference(draw, patches, {"images": images}, size=size, stride=stride)
