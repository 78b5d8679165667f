"""Tell a student whose learning rate was too large that it was."""

import math
from collections.abc import Iterator
from contextlib import contextmanager

from ember_cli.kit.milestone import Refusal


def steady(loss: float) -> float:
    if not math.isfinite(loss):
        raise OverflowError
    return loss


@contextmanager
def refusing_a_blow_up() -> Iterator[None]:
    """It serves as a decorator of `train` too."""
    try:
        yield
    except OverflowError:
        raise Refusal(
            "The loss grew past all bounds: each step overshot by more than the last. "
            "Try a smaller `--rate`."
        ) from None
