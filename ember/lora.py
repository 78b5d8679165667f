"""Teaching a large model something by training a few small knobs beside its own: lesson 48."""

from collections.abc import Sequence

import numpy as np
from numpy.random import Generator

from .arrays import Array
from .blocks import Projection
from .guards import as_text, sizes
from .llama import Llama
from .losses import cross_entropy
from .module import Module, Parameter
from .tensor import Tensor


class LoRA(Module):
    """A frozen layer, with a narrow detour beside it that training may change.

    Attributes:
        frozen: The `Projection` that was there before.
        down: A `Projection` from its inputs to `rank` numbers.
        up: A `Projection` from those to its outputs. It starts at 0.
        scale: How much the detour counts.
    """

    def __init__(self, frozen: Projection, rank: int, rng: Generator, scale: float = 2.0) -> None:
        sizes(rank=rank)
        out_features, in_features = frozen.weight.shape
        self.frozen, self.scale = frozen, scale
        self.down = Projection(in_features, rank, rng)
        self.up = Projection(rank, out_features)

    def forward(self, x: Tensor) -> Tensor:
        """Return what the frozen layer makes of x, as corrected by the detour.

        If the frozen layer gives [10, 20], the detour [1, -3] and `scale`
        is 2, the result is [12, 14]. Never build a table as large as the
        frozen weight. x has the shape (..., in_features). Its dtype is
        kept, and gradients reach x, `down` and `up`.
        """
        # --- gap L48.LoRA.forward ---
        raise NotImplementedError("Correct the frozen layer's result by the detour.")
        # --- end ---

    def merged_weight(self) -> Array:
        """Return the weight of one `Projection` that would give the same results as `forward`.

        With the frozen weight [[1, 0], [0, 1]], `down` [[1, 2]], `up`
        [[3], [0]] and `scale` 2, it is [[7, 12], [0, 1]]. No knob is
        changed.

        Returns:
            A new plain array with the shape and dtype of the frozen weight.
        """
        # --- gap L48.LoRA.merged_weight ---
        raise NotImplementedError("Fold the detour and the frozen weight into one table.")
        # --- end ---


def reply_loss(model: Llama, prompt: Sequence[int], reply: Sequence[int]) -> Tensor:
    """Return the model's cross-entropy on the ids of a reply, each guessed from all before it.

    Both are lists of one or more ids. The prompt is read, but the model is
    not judged on guessing it. With the prompt [5, 6] and the reply [7, 2],
    it is judged on 7 after 5, 6, and on 2 after 5, 6, 7. Call `model.read`
    once, with no caches, and `model.score` only on the rows that are
    judged.

    Returns:
        A tensor of shape (): the mean over the reply's ids. Its gradient
        reaches the model's knobs.
    """
    prompt, reply = as_text(prompt, least=1).tolist(), as_text(reply, least=1).tolist()
    # --- gap L48.reply_loss ---
    raise NotImplementedError("Return the cross-entropy on a reply, given its prompt.")
    # --- end ---


def add_lora(model: Llama, rank: int, blocks: int, rng: Generator) -> list[Parameter]:
    """Freeze the model, put a `LoRA` around each layer of its last blocks, and return the knobs."""
    sizes(blocks=blocks)
    merge_lora(model)
    for parameter in model.parameters():
        parameter.requires_grad = False
    for block in model.blocks[-blocks:]:
        for part in block.attention, block.feed_forward:
            for name, layer in part.members().items():
                if isinstance(layer, Projection):
                    setattr(part, name, LoRA(layer, rank, rng))
    return [parameter for parameter in model.parameters() if parameter.requires_grad]


def merge_lora(model: Module) -> None:
    """Fold every `LoRA` into the layer that it stands around, which then takes its place again."""
    for name, member in model.members().items():
        if isinstance(member, LoRA):
            member.frozen.weight.data[...] = member.merged_weight()
            setattr(model, name, member.frozen)
        elif isinstance(member, Module):
            merge_lora(member)
