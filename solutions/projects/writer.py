"""The project of Part V: from a text file to a model that writes like it."""

from pathlib import Path

from numpy.random import Generator

from .. import optim, pretraining, text, transformer
from ..module import Module


def train_writer(path: Path, rng: Generator) -> tuple[Module, dict[str, int]]:
    """Learn the language of a text file, and return the trained model and its vocabulary.

    The file holds 1,000 verses of Ombric in UTF-8, which is 108,000
    characters. The model is judged on other verses. It is handed the
    `model.context` characters before each one that it has to guess, and
    never a later one. Its cross-entropy must be 0.28 or less. You have 90
    seconds, and two can be enough. Take all randomness from `rng`.

    Returns:
        The model: a `GPT`, or any module that turns ids, (batch, context),
        into a tensor of logits, (batch, context, vocab_size), and has a
        `context` from 1 to 64. And the vocabulary: a dict from each
        character of the file to the id that the model knows it by.
    """
    # --- gap L40.train_writer ---
    verse = path.read_text(encoding="utf-8")
    vocabulary = text.build_vocabulary(verse)
    ids = text.encode(verse, vocabulary)
    model = transformer.GPT(len(vocabulary), context=32, width=32, heads=4, layers=1, rng=rng)
    optimizer = optim.AdamW(model.parameters())
    steps = 400
    for step in range(steps):
        inputs, targets = pretraining.random_windows(ids, model.context, batch_size=16, rng=rng)
        rate = pretraining.learning_rate(step, steps, warmup=40, peak=0.02)
        pretraining.train_step(model, optimizer, inputs, targets, rate, max_norm=1.0)
    return model, vocabulary
    # --- end ---
