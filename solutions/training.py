"""The training loop, and when to leave it: lessons 24 and 28."""

import math
from collections.abc import Callable

from numpy.random import Generator

from .arrays import Array
from .guards import at_least, finite, generator, paired, trains
from .module import Module
from .optim import Optimizer
from .tensor import Tensor

# Examples, one to a row: measurements in a tensor, or whole numbers such as classes in an array.
# Both kinds have a `len`, and both can be indexed by an array of row numbers.
Examples = Tensor | Array


def batches(
    inputs: Examples, targets: Examples, batch_size: int, rng: Generator
) -> list[tuple[Examples, Examples]]:
    """Shuffle the examples with `rng`, and deal them into a list of (inputs, targets) batches.

    Every example is in exactly one batch, and keeps its own target. Every
    batch has `batch_size` examples, but the last may have fewer; none is
    empty. Pick a batch's rows by indexing, so that a tensor gives tensors
    and an array gives arrays. Loop over batches, not over examples.
    """
    paired(inputs, targets)
    at_least(1, batch_size=batch_size)
    generator(rng)
    # --- gap L24.batches ---
    order = rng.permutation(len(inputs))
    groups = [order[start : start + batch_size] for start in range(0, len(order), batch_size)]
    return [(inputs[rows], targets[rows]) for rows in groups]
    # --- end ---


def fit(
    model: Module,
    loss_function: Callable[..., Tensor],
    optimizer: Optimizer,
    inputs: Examples,
    targets: Examples,
    epochs: int,
    batch_size: int,
    rng: Generator,
) -> list[float]:
    """Train a model for `epochs` passes through the examples, of which there is at least one.

    Each epoch has fresh `batches`, and each batch gets one step of the
    optimiser. That step follows the gradients of the batch's own loss,
    `loss_function(preds, targets)`, and no others: not even any that the
    model held before this call.

    Returns:
        For each epoch, the plain average of its batches' losses, each
        taken before its step. They are Python numbers: a tensor would keep
        its whole graph in memory.
    """
    paired(inputs, targets)
    finite(inputs=inputs, targets=targets)
    at_least(1, examples=len(inputs), batch_size=batch_size)
    at_least(0, epochs=epochs)
    trains(optimizer, model)
    model.train()
    # --- gap L24.fit ---
    history = []
    for _ in range(epochs):
        losses = []
        for batch_inputs, batch_targets in batches(inputs, targets, batch_size, rng):
            loss = loss_function(model(batch_inputs), batch_targets)
            optimizer.zero_grad()
            loss.backward()
            optimizer.step()
            losses.append(loss.item())
        history.append(sum(losses) / len(losses))
    return history
    # --- end ---


class EarlyStopping:
    """Watches the loss on examples that are not trained on, and says when to give up.

    Attributes:
        patience: How many epochs in a row may bring no new best. At least
            1.
        best: The lowest loss so far.
        waited: How many epochs in a row have brought no new best.
    """

    def __init__(self, patience: int) -> None:
        self.patience = patience
        self.best = math.inf
        self.waited = 0

    def should_stop(self, loss: float) -> bool:
        """Take in one epoch's loss, keep `best` and `waited` true, and return whether to stop.

        With a patience of 2, the losses 5, 6, 4, 4, 7, 8 give False four
        times, then True, True. A loss that only equals the best is no new
        best.
        """
        # --- gap L28.EarlyStopping.should_stop ---
        if loss < self.best:
            self.best = loss
            self.waited = 0
        else:
            self.waited += 1
        return self.waited >= self.patience
        # --- end ---
