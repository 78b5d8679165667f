"""Text as numbers, and the first guesses at what comes next: lessons 33 and 34.

A token is a piece of text, here one character. Its id is the whole number
that stands for it.
"""

from collections.abc import Iterable

import numpy as np
from numpy.random import Generator

from .arrays import Array
from .guards import as_ids, as_text, as_weights, at_least, generator
from .module import Module, Parameter
from .tensor import Tensor


def build_vocabulary(text: str) -> dict[str, int]:
    """Return a dict from each different character of `text` to its id.

    "banana" gives {"a": 0, "b": 1, "n": 2}. Ids count from 0, with no
    holes, and of two characters the one that Python calls smaller has the
    smaller id. Spaces count too, and "A" is not "a".
    """
    # --- gap L33.build_vocabulary ---
    raise NotImplementedError("Return a dict that gives each different character of a text its id.")
    # --- end ---


def encode(text: str, vocabulary: dict[str, int]) -> Array:
    """Return the id of each character of `text`."""
    try:
        return np.array([vocabulary[character] for character in text], dtype=int)
    except KeyError as error:
        raise ValueError(f"The character {error} is not in the vocabulary.") from None


def decode(ids: Iterable[int], vocabulary: dict[str, int]) -> str:
    """Return the text that `ids` stand for."""
    characters = {token: character for character, token in vocabulary.items()}
    return "".join(characters[int(token)] for token in ids)


def bigram_counts(ids: Array, vocab_size: int) -> Array:
    """Count how often each token comes straight after each token, with no Python loop.

    Args:
        ids: A text of n ids, each below `vocab_size`. It has n - 1
            neighbouring pairs.
        vocab_size: How many different ids there are, whether or not they
            all occur.

    Returns:
        An array of whole numbers, of shape (vocab_size, vocab_size). Row
        a, column b counts the places where a is followed by b.
    """
    ids = as_text(ids, least=0, vocab_size=vocab_size)
    # --- gap L33.bigram_counts ---
    raise NotImplementedError("Count in row a, column b how often the id a is followed by the id b.")
    # --- end ---


def bigram_probabilities(counts: Array, smoothing: float = 1.0) -> Array:
    """Turn bigram counts into a table whose row a holds the chances of what follows a.

    The chances are as if every pair had been seen `smoothing` more times
    than it was. With a smoothing of 0.5, the row [3, 0] gives
    [0.875, 0.125]. A row of zeros comes only with a smoothing above 0.
    Return a new array of the same shape.
    """
    at_least(0, smoothing=smoothing)
    # --- gap L33.bigram_probabilities ---
    raise NotImplementedError("Turn a table of counts into the smoothed chances of what comes next.")
    # --- end ---


def perplexity(probabilities: Array, ids: Array) -> float:
    """Return how surprised a bigram table is by a text: as if it chose among this many tokens.

    That many equal choices would give the same cross-entropy as the table
    has on the text's bigrams. If it gives them the chances 1/3 and 1/27,
    the result is 9. Use no Python loop.

    Args:
        probabilities: A table from `bigram_probabilities`. No pair in the
            text has probability 0.
        ids: A text of at least two ids. It may be very long.
    """
    ids = as_text(ids, least=2, vocab_size=len(probabilities))
    if probabilities.max() > 1:
        raise ValueError("These are no probabilities. Are they counts?")
    # --- gap L33.perplexity ---
    raise NotImplementedError("Return the number of equal choices that would be as surprising as this text.")
    # --- end ---


def context_windows(ids: Array, context: int) -> tuple[Array, Array]:
    """Make an example of every run of `context` ids that has an id after it, in the text's order.

    With context 2, the ids [5, 6, 7, 8] give the inputs [[5, 6], [6, 7]]
    and the targets [7, 8]. `context` is at least 1, and below n, the
    number of ids. Use no Python loop.

    Returns:
        The inputs, of shape (n - context, context), and the targets, of
        shape (n - context,). Both are arrays of whole numbers.
    """
    at_least(1, context=context)
    ids = as_text(ids, least=context + 1)
    # --- gap L34.context_windows ---
    raise NotImplementedError("Return every window of ids, and the id that comes straight after each.")
    # --- end ---


class Embedding(Module):
    """A table to learn, `weight`, with one row of `embedding_dim` numbers for each id."""

    def __init__(self, num_embeddings: int, embedding_dim: int, rng: Generator) -> None:
        generator(rng)
        self.weight = Parameter(rng.standard_normal((num_embeddings, embedding_dim), np.float32))

    def forward(self, ids: Array) -> Tensor:
        """Return each id's embedding: ids of any shape (...) give (..., embedding_dim).

        If the table is [[1, 2], [3, 4]], the ids [1, 1, 0] give
        [[3, 4], [3, 4], [1, 2]]. Gradients reach `weight`. Use no loop.
        """
        ids = as_ids(ids, len(self.weight))
        # --- gap L34.Embedding.forward ---
        raise NotImplementedError("Return the embedding of each id, so that training can improve it.")
        # --- end ---


def sample(weights: Array, rng: Generator) -> int:
    """Draw one id from `rng`, each with a chance in proportion to its weight.

    With the weights [1, 0, 3], id 0 comes up one time in four, and id 2
    the other three.

    Args:
        weights: One for each id, of shape (vocab_size,), float32 or
            float64. None is negative and some are positive. They need not
            add up to 1. An id of weight 0 is never drawn.
        rng: The only source of randomness.

    Returns:
        The id, as a Python int.
    """
    weights = as_weights(weights)
    # --- gap L34.sample ---
    raise NotImplementedError("Draw one id, with a chance in proportion to its weight.")
    # --- end ---
