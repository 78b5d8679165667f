import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ember.tensor import Tensor
from ember.vision import conv2d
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


def by_hand(images, weight, bias, stride, padding):
    n, channels, height, width = images.shape
    page = np.zeros((n, channels, height + 2 * padding, width + 2 * padding))
    page[:, :, padding : padding + height, padding : padding + width] = images
    windows = sliding_window_view(page, weight.shape[2:], axis=(2, 3))[:, :, ::stride, ::stride]
    return np.einsum("ncijab,fcab->nfij", windows, weight) + bias[:, None, None]


def expect_maps(images_shape, weight_shape, stride, padding):
    arrays = shuffled(*images_shape), shuffled(*weight_shape), shuffled(weight_shape[0])
    result = result_of(conv2d, *map(Tensor, arrays), stride, padding)
    what = f"Images {images_shape}, weight {weight_shape}, stride {stride}, padding {padding}"
    expect(what, result.data, by_hand(*arrays, stride, padding))


def test_one_filter():
    """Each result is the filter times one patch, summed, plus the bias."""
    images, weight = picture([[1, 2, 3], [4, 5, 6]]), picture([[1, 10], [100, 0]])
    result = result_of(conv2d, images, weight, Tensor(np.array([0.5])))
    what = "[[1, 2, 3], [4, 5, 6]] with the filter [[1, 10], [100, 0]] and bias 0.5"
    expect(what, result.data, np.array([[[[421.5, 532.5]]]]))


def test_channels():
    """Each filter sums over all channels, and has its own map and bias."""
    expect_maps((2, 3, 4, 6), (5, 3, 2, 2), stride=1, padding=0)


def test_stride():
    """With stride 2, the filter visits every second place."""
    expect_maps((1, 1, 5, 8), (2, 1, 3, 3), stride=2, padding=0)


def test_padding():
    """The border is added first, with or without a stride."""
    expect_maps((1, 1, 3, 4), (1, 1, 3, 3), stride=1, padding=1)
    expect_maps((1, 2, 3, 7), (1, 2, 2, 2), stride=3, padding=2)


def test_gradients():
    """Gradients reach the images, the weight and the bias."""
    arrays = {
        "images": shuffled(1, 2, 2, 3) / 10,
        "weight": shuffled(2, 2, 2, 2) / 10,
        "bias": np.array([0.5, -2.0]),
    }
    expect_gradients("Two filters, stride 1, padding 1", conv2d, by_hand, arrays, 1, 1)


def test_whole_arrays():
    """It has no loop over places or filters, and float32 stays float32."""
    small = ones(1, 1, 2, 2), ones(1, 1, 1, 1), ones(1)
    wide = ones(1, 1, 60, 60), ones(1, 1, 1, 1), ones(1)
    many = ones(60, 60, 1, 1), ones(60, 60, 1, 1), ones(60)
    expect_no_loop(lambda: conv2d(*small), lambda: conv2d(*wide))
    expect_no_loop(lambda: conv2d(*small), lambda: conv2d(*many))
    expect_stays_float32(conv2d, *small)


@generated(cases=15)
def test_generated(draw):
    """Results and gradients are right on many more pictures and filters."""
    filters, size = draw.count(1, 3), draw.count(1, 3)
    stride, padding = draw.count(1, 3), draw.count(0, 3)
    images = drawn_pictures(draw, least=max(1, size - 2 * padding))
    weight = draw.array(filters, images.shape[1], size, size)
    arrays = {"images": images, "weight": weight, "bias": draw.array(filters)}
    expect_like_reference(draw, conv2d, arrays, stride=stride, padding=padding)
