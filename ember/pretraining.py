"""Training a GPT to guess the next token of a text: lesson 39."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.random import Generator

from .arrays import Array
from .guards import as_knobs, as_text, at_least
from .losses import cross_entropy
from .module import Module
from .optim import Optimizer
from .tensor import Tensor, no_grad


def random_windows(
    ids: Array, context: int, batch_size: int, rng: Generator
) -> tuple[Array, Array]:
    """Cut a batch of runs of `context` ids out of a text, with a target for every position.

    Each run's start is drawn from `rng` on its own, evenly among all the
    starts that leave at least one id after the run; there is at least one.
    The text may be very long, so build only the runs that are drawn, and
    use no Python loop.

    Returns:
        The inputs and the targets, arrays of whole numbers of shape
        (batch_size, context). Each target is the id that follows its input
        in the text.
    """
    at_least(1, context=context, batch_size=batch_size)
    ids = as_text(ids, least=context + 1)
    # --- gap L39.random_windows ---
    raise NotImplementedError("Cut random runs out of a text, each with the ids that come next.")
    # --- end ---


def clip_grad_norm_(parameters: Sequence[Tensor], max_norm: float) -> float:
    """Shorten the gradient if it is too long, and keep its direction.

    All the elements of every `grad` make one arrow, and the norm is its
    length. Two parameters with the gradients [1, 2] and [2] have the norm
    3. A `max_norm` of 1.5 makes them [0.5, 1] and [1]; one of 3 or more
    leaves them alone. `max_norm` is positive.

    Skip a `grad` that is None. Give each parameter a new array of the same
    dtype, rather than use `*=`: two of them may share one. Use no loop
    over elements.

    PyTorch ends a name with _ when the function changes what it is given.

    Returns:
        The norm before any clipping, as a Python number; 0 if there are no
        gradients.
    """
    at_least(0, max_norm=max_norm)
    parameters = as_knobs(parameters)
    # --- gap L39.clip_grad_norm_ ---
    raise NotImplementedError("Keep the gradient within a limit on its length, without turning it.")
    # --- end ---


def learning_rate(step: int, steps: int, warmup: int, peak: float, floor: float = 0.0) -> float:
    """Return the learning rate for a step, counted from 0: a straight climb, then a smooth fall.

    The climb takes the first `warmup` steps, and ignores the floor: 4 of
    them, to a peak of 2, have the rates 0.5, 1, 1.5 and 2. The fall has
    the shape of the cosine from 0 to pi. It starts from `peak` at step
    `warmup`, and lands on `floor` at step `steps`, where the rate then
    stays. With 10 steps and a floor of 0, steps 4, 6, 7, 8 and 10 have the
    rates 2, 1.5, 1, 0.5 and 0.

    `warmup` is from 0 to steps - 1.
    """
    at_least(0, step=step, warmup=warmup)
    at_least(warmup + 1, steps=steps)
    # --- gap L39.learning_rate ---
    raise NotImplementedError("Return a step's rate: a straight climb, then a cosine fall.")
    # --- end ---


def sequence_loss(model: Module, inputs: Array, targets: Array) -> Tensor:
    """Return the model's cross-entropy on a batch of runs, with every position as one example."""
    logits = model(inputs)
    if targets.shape != logits.shape[:-1]:
        raise ValueError(f"Wanted targets of shape {logits.shape[:-1]}, not {targets.shape}.")
    return cross_entropy(logits.reshape(targets.size, logits.shape[-1]), targets.ravel())


def train_step(
    model: Module, optimizer: Optimizer, inputs: Array, targets: Array, lr: float, max_norm: float
) -> float:
    """Take one step of training on a batch from `random_windows`.

    The optimiser moves its knobs once, at the rate `lr`, which it keeps as
    its own `lr`. The gradient that it follows is that of this batch's
    `sequence_loss` alone, and is no longer than `max_norm`, measured over
    the list `optimizer.parameters`.

    Returns:
        The loss before the step, as a Python number, so that the graph can
        be freed.
    """
    at_least(0, lr=lr)
    # --- gap L39.train_step ---
    raise NotImplementedError("Take one clipped step at the given rate, and return the loss.")
    # --- end ---


def text_loss(model: Module, ids: Array, context: int, batch_size: int = 32) -> float:
    """Return the mean loss over a whole text, read in runs of `context` ids that do not overlap.

    A last run that is too short is left out. Nothing is trained.
    """
    at_least(1, context=context, batch_size=batch_size)
    ids = as_text(ids, least=context + 1)
    length = (len(ids) - 1) // context * context
    inputs = ids[:length].reshape(-1, context)
    targets = ids[1 : length + 1].reshape(-1, context)
    total = 0.0
    with no_grad():
        for start in range(0, len(inputs), batch_size):
            rows = slice(start, start + batch_size)
            total += sequence_loss(model, inputs[rows], targets[rows]).item() * targets[rows].size
    return total / length
