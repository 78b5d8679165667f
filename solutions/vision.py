"""Layers that look at pictures: lessons 30 and 31.

A batch of pictures has the shape (n, channels, height, width). A grey
picture has one channel. The promises at the top of tensor.py hold here
too: above all, no loop over pixels or windows.
"""

import numpy as np
from numpy.random import Generator

from .arrays import Array
from .guards import at_least, sizes, window_fits
from .module import Module, Parameter
from .nn import Flatten, Linear, ReLU, Sequential, initial_weights
from .tensor import Tensor, record


def window_indices(length: int, size: int, stride: int) -> Array:
    """Slide a window of `size` places along `length` places, and list the places that it covers.

    The first window starts at 0, and each next one `stride` further on. A
    window that would stick out past the end is left out. `size` is from 1
    to `length`. For length 8, size 3 and stride 2 the result is
    [[0, 1, 2], [2, 3, 4], [4, 5, 6]]. Use no loop.

    Returns:
        An array of whole numbers, of shape (windows, size).
    """
    at_least(1, size=size, stride=stride)
    at_least(size, length=length)
    # --- gap L30.window_indices ---
    starts = np.arange(0, length - size + 1, stride)
    return starts[:, None] + np.arange(size)
    # --- end ---


def patches(images: Tensor, size: int, stride: int) -> Tensor:
    """Cut out every square window of `size` by `size` pixels, `stride` apart down and across.

    Windows are placed as in `window_indices`. With size 2 and stride 1,
    the picture [[1, 2, 3], [4, 5, 6]] has one patch down and two across:
    [[1, 2], [4, 5]] and [[2, 3], [5, 6]]. Pictures need not be square.
    Gradients reach `images`.

    Returns:
        A tensor of shape (n, channels, down, across, size, size), where
        `down` windows fit in the height and `across` in the width. The
        last two axes are a patch's own rows and columns.
    """
    window_fits(images.shape, size, stride)
    # --- gap L30.patches ---
    rows = window_indices(images.shape[2], size, stride)
    columns = window_indices(images.shape[3], size, stride)
    return images[:, :, rows[:, None, :, None], columns[:, None, :]]
    # --- end ---


def pad(images: Tensor, padding: int) -> Tensor:
    """Put a border of zeros, `padding` pixels wide, on all four sides of each picture.

    `padding` may be 0. This is a new operation, so it needs a rule by
    which gradients reach `images`.

    Returns:
        A tensor of shape (n, channels, height + 2 * padding, width + 2 *
        padding).
    """
    # --- gap L30.pad ---
    _, _, height, width = images.shape
    border = (padding, padding)
    return record(
        np.pad(images.data, ((0, 0), (0, 0), border, border)),
        (images, lambda grad: grad[:, :, padding : padding + height, padding : padding + width]),
    )
    # --- end ---


def conv2d(
    images: Tensor, weight: Tensor, bias: Tensor, stride: int = 1, padding: int = 0
) -> Tensor:
    """Slide each filter over the padded pictures, and note how well it matches at each place.

    A match is the dot product of a filter and a patch, over all channels,
    plus the filter's bias. The filter is not flipped. On the picture
    [[1, 2, 3], [4, 5, 6]], the filter [[1, 10], [100, 0]] with bias 0.5
    gives the map [[421.5, 532.5]]. Gradients reach all three tensors.

    Args:
        images: The pictures, of shape (n, channels, height, width).
        weight: The filters, of shape (filters, channels, size, size).
        bias: One number for each filter, of shape (filters,).
        stride: How far apart the patches are.
        padding: How wide a border of zeros the pictures get first.

    Returns:
        A tensor of shape (n, filters, down, across).
    """
    window_fits(images.shape, weight.shape[-1], stride, padding)
    wanted = (len(bias), images.shape[1], weight.shape[-1], weight.shape[-1])
    if weight.shape != wanted:
        raise ValueError(f"These pictures and biases need filters of {wanted}, not {weight.shape}.")
    # --- gap L30.conv2d ---
    filters, _, _, size = weight.shape
    windows = patches(pad(images, padding), size, stride)
    n, channels, down, across, _, _ = windows.shape
    windows = windows.reshape(n, channels, down * across, size * size).transpose(2, 3)
    columns = windows.reshape(n, channels * size * size, down * across)
    matches = weight.reshape(filters, channels * size * size) @ columns
    return matches.reshape(n, filters, down, across) + bias.reshape(filters, 1, 1)
    # --- end ---


class Conv2d(Module):
    """`conv2d` as a layer, with `out_channels` filters to learn."""

    def __init__(
        self,
        in_channels: int,
        out_channels: int,
        kernel_size: int,
        rng: Generator,
        stride: int = 1,
        padding: int = 0,
    ) -> None:
        sizes(in_channels=in_channels, out_channels=out_channels, kernel_size=kernel_size)
        shape = (out_channels, in_channels, kernel_size, kernel_size)
        self.weight = Parameter(initial_weights(shape, rng))
        self.bias = Parameter(np.zeros(out_channels, np.float32))
        self.stride = stride
        self.padding = padding

    def forward(self, x: Tensor) -> Tensor:
        return conv2d(x, self.weight, self.bias, self.stride, self.padding)


def row_max(table: Tensor) -> Tensor:
    """Return the largest element of each row: the shape (rows, columns) becomes (rows,).

    The element that wins gets all of its row's gradient, and the others
    none. In a tie, the first wins.
    """
    if table.ndim != 2:
        raise ValueError(f"Wanted the shape (rows, columns), not {table.shape}.")
    # --- gap L31.row_max ---
    return table[np.arange(len(table)), table.data.argmax(axis=1)]
    # --- end ---


def max_pool2d(images: Tensor, size: int) -> Tensor:
    """Shrink pictures: of each `size` by `size` tile, in each channel, keep the largest pixel.

    Tiles do not overlap. Rows and columns left over at the bottom and
    right are dropped. The pixel that wins gets the tile's gradient; in a
    tie, the first in reading order wins.

    Returns:
        A tensor of shape (n, channels, height // size, width // size).
    """
    window_fits(images.shape, size, stride=size)
    # --- gap L31.max_pool2d ---
    tiles = patches(images, size, stride=size)
    return row_max(tiles.reshape(-1, size * size)).reshape(*tiles.shape[:4])
    # --- end ---


class MaxPool2d(Module):
    """`max_pool2d` as a layer."""

    def __init__(self, kernel_size: int) -> None:
        self.kernel_size = kernel_size

    def forward(self, x: Tensor) -> Tensor:
        return max_pool2d(x, self.kernel_size)


def conv_net(side: int, filters: int, classes: int, rng: Generator) -> Sequential:
    """Build a network that turns grey pictures, (n, 1, side, side), into logits, (n, classes).

    It is one `Sequential` of eight layers: two stages as in lesson 31, and
    two layers that turn the last maps into logits. In a stage, 3 by 3
    filters visit every pixel and keep the picture's size, negative matches
    become 0, and then the side is halved. The first stage makes `filters`
    maps, and the second twice as many. `side` is a multiple of 4. All
    weights are drawn from `rng`.
    """
    # --- gap L31.conv_net ---
    return Sequential(
        Conv2d(1, filters, 3, rng, padding=1),
        ReLU(),
        MaxPool2d(2),
        Conv2d(filters, 2 * filters, 3, rng, padding=1),
        ReLU(),
        MaxPool2d(2),
        Flatten(),
        Linear(2 * filters * (side // 4) ** 2, classes, rng),
    )
    # --- end ---
