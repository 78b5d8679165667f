import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ember.tensor import Tensor
from ember.vision import max_pool2d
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
    send_back,
    shuffled,
)


def by_hand(images, size):
    tiles = sliding_window_view(images, (size, size), axis=(2, 3))[:, :, ::size, ::size]
    return tiles.max(axis=(4, 5))


def test_two_tiles():
    """The tiles 1, 3, 8, 2 and 0, 2, 1, 0 give 8 and 2."""
    result = result_of(max_pool2d, picture([[1, 3, 0, 2], [8, 2, 1, 0]]), 2)
    expect("[[1, 3, 0, 2], [8, 2, 1, 0]], size 2", result.data, np.array([[[[8, 2]]]]))


def test_batch():
    """Every picture and channel is pooled on its own, negatives too."""
    images = shuffled(2, 3, 4, 10) - 200
    result = result_of(max_pool2d, Tensor(images), 2)
    expect("Images of shape (2, 3, 4, 10), size 2", result.data, by_hand(images, 2))


def test_leftovers():
    """With size 3, rows and columns that fill no tile are dropped."""
    images = shuffled(1, 1, 7, 11)
    result = result_of(max_pool2d, Tensor(images), 3)
    expect("A 7 by 11 picture, size 3", result.data, by_hand(images, 3))


def test_gradient():
    """Each tile's gradient goes to its largest pixel alone."""
    images = {"images": shuffled(1, 2, 3, 4)}
    expect_gradients("Images of shape (1, 2, 3, 4), size 2", max_pool2d, by_hand, images, 2)


def test_ties():
    """In a tie, the first pixel in reading order wins."""
    images = Tensor([[[[1, 5], [5, 5]]]], requires_grad=True)
    send_back(result_of(max_pool2d, images, 2), 4)
    what = "The shares of the tile [[1, 5], [5, 5]] in a gradient of 4"
    expect(what, images.grad, np.array([[[[0, 4], [0, 0]]]]))


def test_whole_arrays():
    """It has no loop over tiles, and float32 stays float32."""
    small, wide, many = ones(1, 1, 2, 2), ones(1, 1, 120, 120), ones(60, 60, 2, 2)
    expect_no_loop(lambda: max_pool2d(small, 2), lambda: max_pool2d(wide, 2))
    expect_no_loop(lambda: max_pool2d(small, 2), lambda: max_pool2d(many, 2))
    expect_stays_float32(max_pool2d, small, 2)


@generated(cases=28)
def test_generated(draw):
    """Results and gradients are right on many more pictures, full of ties."""
    size = draw.choice([1, 2, 2, 3])
    images = np.minimum(drawn_pictures(draw, least=size), draw.number())
    expect_like_reference(draw, max_pool2d, {"images": images}, size=size)
