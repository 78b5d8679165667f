"""Letting a trained GPT write: lesson 40."""

from collections.abc import Sequence

import numpy as np
from numpy.random import Generator

from .arrays import Array
from .guards import as_logits, as_text, at_least
from .losses import stable_softmax
from .tensor import no_grad
from .text import sample
from .transformer import GPT


def softmax_with_temperature(logits: Array, temperature: float) -> Array:
    """Return the next token's probabilities, at a temperature.

    At 1 they are the usual softmax. At 2, the logits [6, 2] get the
    probabilities that [3, 1] usually get, and at 0.5 those of [12, 4]. At
    exactly 0 the highest logit gets probability 1 and the others 0; in a
    tie, the first gets it.

    Args:
        logits: Of shape (vocab_size,). Some, but not all, may be minus
            infinity.
        temperature: 0 or more. It may be tiny, such as 0.001.

    Returns:
        A new array of floats, of shape (vocab_size,).
    """
    at_least(0, temperature=temperature)
    logits = as_logits(logits)
    # --- gap L40.softmax_with_temperature ---
    raise NotImplementedError("Turn logits into probabilities, sharper or flatter by a temperature.")
    # --- end ---


def keep_top_k(logits: Array, k: int) -> Array:
    """Rule out the unlikely tokens: each logit below the k-th highest becomes minus infinity.

    The others stay as they are and where they are, so all that tie with
    the k-th highest are kept. k is at least 1. If it is more than the
    number of logits, all are kept.

    Returns:
        An array of shape (vocab_size,). `logits` itself is left unchanged.
    """
    at_least(1, k=k)
    logits = as_logits(logits)
    # --- gap L40.keep_top_k ---
    raise NotImplementedError("Rule out all but the k likeliest tokens.")
    # --- end ---


def generate(
    model: GPT,
    prompt: Sequence[int] | Array,
    count: int,
    rng: Generator,
    temperature: float = 1.0,
    top_k: int | None = None,
) -> list[int]:
    """Continue a prompt of one or more ids by `count` tokens, one at a time.

    Each new id is drawn with `rng`, by the model's odds for what follows
    the ids so far, at this temperature and among the `top_k` likeliest
    (all, if that is None). The model is shown as many of the latest ids as
    `model.context` allows, in an array of shape (1, length). No graph may
    be recorded. The given lines refuse bad settings, and copy the prompt
    into the list `ids`.

    Returns:
        A list of the prompt's ids followed by the new ones.
    """
    at_least(0, count=count, temperature=temperature)
    at_least(1, top_k=1 if top_k is None else top_k)
    ids = as_text(prompt, least=1).tolist()
    # --- gap L40.generate ---
    raise NotImplementedError("Continue a prompt, one drawn token at a time.")
    # --- end ---
