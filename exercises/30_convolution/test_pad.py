import numpy as np

from ember.tensor import Tensor
from ember.vision import pad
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


def by_hand(images, padding):
    n, channels, height, width = images.shape
    page = np.zeros((n, channels, height + 2 * padding, width + 2 * padding))
    page[:, :, padding : padding + height, padding : padding + width] = images
    return page


def test_small_picture():
    """With padding 1, the picture [[5, 7]] sits inside a 3 by 4 frame."""
    framed = np.array([[[[0, 0, 0, 0], [0, 5, 7, 0], [0, 0, 0, 0]]]])
    expect("[[5, 7]] with padding 1", result_of(pad, picture([[5, 7]]), 1).data, framed)


def test_batch():
    """Only the height and width grow, by twice the padding."""
    images = shuffled(2, 3, 1, 4)
    result = result_of(pad, Tensor(images), 2)
    expect("Images of shape (2, 3, 1, 4) with padding 2", result.data, by_hand(images, 2))


def test_gradient():
    """The share is the gradient with its border cut off."""
    images = {"images": shuffled(1, 2, 2, 3)}
    expect_gradients("Images of shape (1, 2, 2, 3) with padding 2", pad, by_hand, images, 2)


def test_no_padding():
    """With padding 0, pictures and gradients pass through unchanged."""
    expect_gradients("Padding 0", pad, by_hand, {"images": shuffled(1, 1, 3, 2)}, 0)


def test_whole_arrays():
    """It has no loop over pixels, and float32 stays float32."""
    small = ones(1, 1, 2, 2)
    for large in (ones(1, 1, 120, 120), ones(120, 120, 1, 1)):
        expect_no_loop(lambda: pad(small, 1), lambda large=large: pad(large, 1))
    expect_stays_float32(pad, small, 1)


@generated(cases=28)
def test_generated(draw):
    """Borders and gradients are right on many more pictures."""
    images = drawn_pictures(draw, least=1)
    expect_like_reference(draw, pad, {"images": images}, padding=draw.count(0, 4))
