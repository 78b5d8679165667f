"""The first names as examples for a model of the next letter: lessons 33 to 35."""

import math
from collections import Counter
from string import ascii_lowercase

import numpy as np
from numpy.random import Generator

from ember.arrays import Array
from ember.nn import Flatten, Linear, Sequential, Tanh
from ember.text import Embedding, build_vocabulary, context_windows, encode
from ember_cli.kit.draw import beside, heatmap
from exercises.support.data import names

ALPHABET = "." + ascii_lowercase  # The dot stands between names. It sorts first, so its id is 0.


def split_names() -> tuple[list[str], list[str], list[str]]:
    """Eight names in ten for training, one for validation and one for the test."""
    everyone = names()
    training = [name for place, name in enumerate(everyone) if place % 5]
    return training, everyone[5::10], everyone[::10]


def dotted(group: list[str]) -> str:
    """The names as one text, with a dot before and after each: ".anna.ava."."""
    return f".{'.'.join(group)}."


def draw_table(probabilities: Array) -> str:
    """The rows a to z of a bigram table, in two halves. A chance of 0.25 or more is solid."""
    halves = [
        heatmap(probabilities[rows], ALPHABET[rows], ALPHABET, span=(0, 0.25), cell=1)
        for rows in (slice(1, 14), slice(14, 27))
    ]
    return beside(*halves)


def counting_loss(training: list[str], judged: list[str], context: int, smoothing: float) -> float:
    """The loss of a table with a row for each run of `context` letters."""

    def cases(group: list[str]) -> list[tuple[str, str]]:
        return [
            (("." * context + name[:place])[-context:], letter)
            for name in group
            for place, letter in enumerate(name + ".")
        ]

    counts = Counter(cases(training))
    totals = Counter(row for row, _ in counts.elements())
    added = smoothing * len(ALPHABET)
    chances = [(counts[case] + smoothing) / (totals[case[0]] + added) for case in cases(judged)]
    return -sum(map(math.log, chances)) / len(chances)


def examples(group: list[str], context: int) -> tuple[Array, Array]:
    """Each letter and closing dot as a target, with the `context` ids before it as its input."""
    vocabulary = build_vocabulary(ALPHABET)
    inputs, targets = zip(
        *(context_windows(encode(f"{'.' * context}{name}.", vocabulary), context) for name in group)
    )
    return np.concatenate(inputs), np.concatenate(targets)


def letter_model(context: int, size: int, hidden: int, rng: Generator) -> Sequential:
    """A network from `context` ids, each embedded as `size` numbers, to a score for each id."""
    return Sequential(
        Embedding(len(ALPHABET), size, rng),
        Flatten(),
        Linear(context * size, hidden, rng),
        Tanh(),
        Linear(hidden, len(ALPHABET), rng),
    )
