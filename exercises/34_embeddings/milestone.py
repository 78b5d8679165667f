"""Train a network to predict the next letter of a name, and let it invent some."""

import math
from string import ascii_lowercase
from zipfile import BadZipFile

import numpy as np
from numpy.random import Generator

from ember.losses import cross_entropy, stable_softmax
from ember.nn import Sequential
from ember.optim import AdamW
from ember.saving import load, save
from ember.tensor import no_grad
from ember.text import (
    bigram_counts,
    bigram_probabilities,
    build_vocabulary,
    encode,
    perplexity,
    sample,
)
from ember.training import fit
from ember_cli.kit.milestone import Outcome, Refusal, Run
from exercises.support.data import names
from exercises.support.first_names import ALPHABET, dotted, examples, letter_model, split_names

BATCH_SIZE = 128
LONGEST = 14
COLUMNS, ROWS = 4, 8


def train(run: Run) -> Outcome:
    rng = np.random.default_rng(run.seed)
    training, _, test = split_names()
    context, rate, epochs = (run.options[name] for name in ("context", "rate", "epochs"))
    inputs, targets = examples(training, context)
    model = letter_model(context, run.options["embedding"], run.options["width"], rng)
    optimizer = AdamW(model.parameters(), rate, weight_decay=0.1)
    for epoch in run.steps(epochs):
        optimizer.lr = rate * (1 - epoch / epochs)
        run.loss(fit(model, cross_entropy, optimizer, inputs, targets, 1, BATCH_SIZE, rng)[0])
        run.sample("  ".join(invent(model, "", rng) for _ in range(COLUMNS)))

    inputs, targets = examples(test, context)
    with no_grad():
        loss = cross_entropy(model(inputs), targets).item()
    return Outcome(
        value=loss,
        target=bigram_loss(training, test),
        picture=gallery(model, "", rng),
        save=lambda path: save(model.state_dict(), path),
    )


def prompt(run: Run, model: str, text: str) -> str:
    """Names that begin with `text`, from the model saved in the file `model`."""
    start = text.lower()
    if len(start) >= LONGEST or not set(start) <= set(ascii_lowercase):
        raise Refusal(f"Give the start of a name: at most {LONGEST - 1} letters from a to z.")
    rng = np.random.default_rng(run.seed)
    try:
        state = load(model)
        (_, size), (hidden, seen) = state["0.weight"].shape, state["2.weight"].shape
        network = letter_model(seen // size, size, hidden, rng)
        network.load_state_dict(state)
    except OSError, EOFError, KeyError, ValueError, ZeroDivisionError, BadZipFile:
        raise Refusal(f"{model} is not a model of names. `ember train names` makes one.") from None
    return gallery(network, start, rng)


def bigram_loss(training: list[str], test: list[str]) -> float:
    """The loss of lesson 33's table, on the same letters and closing dots as the network's."""
    vocabulary = build_vocabulary(ALPHABET)
    counts = bigram_counts(encode(dotted(training), vocabulary), len(ALPHABET))
    return math.log(perplexity(bigram_probabilities(counts), encode(dotted(test), vocabulary)))


def invent(model: Sequential, start: str, rng: Generator) -> str:
    """Add sampled letters to `start`, until the model draws a dot or the name is LONGEST long."""
    vocabulary = build_vocabulary(ALPHABET)
    name, context = start, model[2].in_features // model[0].weight.shape[1]
    while len(name) < LONGEST:
        window = encode(("." * context + name)[-context:], vocabulary)
        with no_grad():
            chances = stable_softmax(model(window[None]).data[0])
        if not name:
            chances[vocabulary["."]] = 0  # A name has at least one letter.
        letter = ALPHABET[sample(chances, rng)]
        if letter == ".":
            break
        name += letter
    return name


def gallery(model: Sequential, start: str, rng: Generator) -> str:
    """A table of sampled names, with a star on each that is a real one."""
    real = set(names())
    rows = [[invent(model, start, rng) for _ in range(COLUMNS)] for _ in range(ROWS)]
    lines = [
        "".join(f"{name.title() + '*' * (name in real):{LONGEST + 3}}" for name in row).rstrip()
        for row in rows
    ]
    return "\n".join([*lines, "", "A name with * is in the census list. The others are new."])
