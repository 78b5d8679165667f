"""A GPT that learns two sentences in a moment, for the cells of lessons 39 and 40."""

import math
from collections.abc import Callable
from functools import partial

import numpy as np

from ember.arrays import Array
from ember.optim import AdamW
from ember.pretraining import learning_rate, random_windows, sequence_loss, text_loss, train_step
from ember.text import build_vocabulary, decode, encode
from ember.transformer import GPT

TEXT = "the cat sat on the mat. the dog sat on the log. " * 4
VOCABULARY = build_vocabulary(TEXT)
IDS = encode(TEXT, VOCABULARY)
STEPS = 30
SEEDS = range(6)


def untrained(seed: int = 0) -> GPT:
    """One block of width 16 that reads 8 characters, the same for the same seed."""
    return GPT(len(VOCABULARY), 8, 16, 2, 1, np.random.default_rng(seed)).double()


def trained() -> GPT:
    """That model after 300 steps."""
    model, rng = untrained(), np.random.default_rng(0)
    optimizer = AdamW(model.parameters())
    for step in range(300):
        inputs, targets = random_windows(IDS, model.context, 16, rng)
        train_step(model, optimizer, inputs, targets, learning_rate(step, 300, 30, 0.02), 1.0)
    return model


def best_guess(model: GPT, text: str) -> str:
    """The character that the model finds likeliest after the text."""
    ids = encode(text[-model.context :], VOCABULARY)
    return decode([model(ids.reshape(1, -1)).data[0, -1].argmax()], VOCABULARY)


def plain_trial(rate: float, junk: bool = False) -> float:
    """The loss after AdamW at a fixed rate, with no safeguard."""

    def step(model: GPT, optimizer: AdamW, inputs: Array, targets: Array, lr: float) -> None:
        optimizer.zero_grad()
        sequence_loss(model, inputs, targets).backward()
        optimizer.lr = lr
        optimizer.step()

    return _mean_loss(step, [rate] * STEPS, junk)


def trial(rates: list[float], max_norm: float = math.inf, junk: bool = False) -> float:
    """The loss after one `train_step` of AdamW at each of the rates."""
    return _mean_loss(partial(train_step, max_norm=max_norm), rates, junk)


def _mean_loss(step: Callable[..., object], rates: list[float], junk: bool) -> float:
    """Average over a few seeds. With junk, every tenth batch is one character over and over."""
    losses = []
    for seed in SEEDS:
        model, rng = untrained(seed), np.random.default_rng(seed)
        optimizer = AdamW(model.parameters())
        for number, rate in enumerate(rates):
            inputs, targets = random_windows(IDS, model.context, 8, rng)
            if junk and number % 10 == 5:
                inputs = targets = np.full_like(inputs, inputs[0, 0])
            step(model, optimizer, inputs, targets, rate)
        losses.append(text_loss(model, IDS, model.context))
    return sum(losses) / len(losses)
