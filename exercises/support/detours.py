"""A `LoRA` with known knobs, for the checks of lesson 48."""

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from ember.blocks import Projection
from ember.lora import LoRA
from ember_cli.kit.generated import Draw
from ember_cli.kit.values import show


def detoured(
    frozen: ArrayLike, down: ArrayLike, up: ArrayLike, scale: float, dtype: DTypeLike = np.float64
) -> LoRA:
    outputs, inputs = np.shape(frozen)
    layer = LoRA(Projection(inputs, outputs), len(np.array(down)), np.random.default_rng(0), scale)
    for part, weight in (layer.frozen, frozen), (layer.down, down), (layer.up, up):
        part.weight.data = np.array(weight, dtype)
    layer.frozen.weight.requires_grad = False
    return layer


def drawn(draw: Draw) -> LoRA:
    inputs, rank, outputs = (draw.count(1, 3) for _ in range(3))
    weights = draw.array(outputs, inputs), draw.array(rank, inputs), draw.array(outputs, rank)
    return detoured(*weights, draw.choice([2, 0.5, 3.0, draw.number()]))


def weights_of(layer: LoRA) -> list[np.ndarray]:
    """Copies of the frozen weight, `down` and `up`."""
    return [part.weight.data.copy() for part in (layer.frozen, layer.down, layer.up)]


def described(layer: LoRA) -> str:
    frozen, down, up = (show(weight.tolist()) for weight in weights_of(layer))
    return f"frozen {frozen}, down {down}, up {up} and scale {layer.scale}"
