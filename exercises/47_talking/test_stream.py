from collections.abc import Iterator
from itertools import islice

import numpy as np

from ember.caching import Cache
from ember.chatting import stream
from ember.module import Module
from ember.tensor import Tensor
from ember_cli.kit.checks import call, expect, require
from ember_cli.kit.generated import generated

DIGITS, MOST_READS = 10, 30


class Adder(Module):
    """Favours the last digit of the sum of all that it has read. It notes what it is asked."""

    context = 100

    def __init__(self, cached=0):
        self.caches, self.cached = [Cache()], cached
        self.reads, self.scored = [], 0

    def __repr__(self):
        return "<a model that adds up digits>"

    def new_caches(self):
        return [Cache()]

    def forward(self, ids):
        return self.score(self.read(ids))

    def read(self, ids, caches=None):
        ids = np.asarray(ids)
        require(
            ids.ndim == 2 and len(ids) == 1 and ids.size,
            f"The model reads an array of shape (1, length), and was given {ids.shape}.",
        )
        self.reads.append(ids[0].tolist())
        require(len(self.reads) < MOST_READS, "It goes on reading, though no more was asked for.")
        sums = ids.cumsum(axis=1)
        if caches and caches[0] is self.caches[0]:
            sums += self.cached
            self.cached = sums[0, -1]
            caches[0].length += ids.size
        return Tensor(np.eye(DIGITS + 1)[sums % DIGITS + 1])

    def score(self, rows):
        logits = rows @ Tensor(np.eye(DIGITS + 1)[:, 1:] * 5 - 2)
        self.scored += logits.data.size // DIGITS
        return logits


def greedy(logits):
    require(
        isinstance(logits, np.ndarray),
        f"`choose` needs a plain array, and was given a {type(logits).__name__}.",
    )
    expect("The shape of what `choose` was given", logits.shape, (DIGITS,))
    expect("The highest logit that `choose` was given", float(logits.max()), 3.0)
    return int(logits.argmax())


def started(model, prompt, end, choose=greedy):
    reply = call(stream, model, prompt, model.caches, choose, end).result()
    require(
        isinstance(reply, Iterator),
        f"It returned {type(reply).__name__}. Hand over each id with `yield`.",
    )
    return reply


def taken(reply, most=8):
    return list(islice(reply, most))


def test_reply():
    """After 1, 2, a model that adds up says 3, 6, 2, and then the end, 4."""
    expect("The ids yielded", taken(started(Adder(), [1, 2], 4)), [3, 6, 2])


def test_empty():
    """If the end is chosen at once, nothing is yielded."""
    expect("The ids yielded if 3 is the end", taken(started(Adder(), [1, 2], 3)), [])


def test_reads_once():
    """Each id is read once, and only the last row of each read is scored."""
    model = Adder()
    taken(started(model, [1, 2], 4))
    expect("What the model read, call by call", model.reads, [[1, 2], [3], [6], [2]])
    expect("How many rows were scored in those 4 calls", model.scored, 4)


def test_waits():
    """Nothing is read before the next id is asked for."""
    model = Adder()
    reply = started(model, [1, 2], 4)
    expect("What was read before any id was asked for", model.reads, [])
    taken(reply, 1)
    expect("What was read when one id had been asked for", model.reads, [[1, 2]])


def test_recording():
    """While it is paused, the caller can still record a graph."""
    reply = started(Adder(), [1, 2], 4)
    taken(reply, 1)
    recording = Tensor.recording
    taken(reply)
    require(recording, "It paused with recording off, which holds for the caller too.")


@generated(cases=10)
def test_generated(draw):
    """It obeys any `choose` and any end, also with caches that are in use."""
    prompt = [draw.whole(0, DIGITS - 1) for _ in range(draw.count(1, 4))]
    end = draw.choice([0, prompt[-1], draw.whole(0, DIGITS - 1)])
    others = [token for token in range(DIGITS) if token != end]
    said = [draw.choice([others[0], draw.choice(others)]) for _ in range(draw.count(0, 4))]
    cached, script, favourites = draw.whole(0, 3), iter(said), []

    def choose(logits):
        favourites.append(greedy(logits))
        return next(script, end)

    model = Adder(cached)
    model.caches[0].length = cached  # As if it had read that many ones.
    case = f"after {prompt}, if `choose` gives {said} and then the end, {end}"
    expect(f"The ids yielded {case}", taken(started(model, prompt, end, choose)), said)
    expect(f"What the model read {case}", model.reads, [prompt, *([token] for token in said)])
    sums = np.cumsum([cached + sum(prompt), *said]) % DIGITS
    expect(f"The favourite of each call's logits {case}", favourites, sums.tolist())
    expect(f"How many rows were scored {case}", model.scored, len(said) + 1)
