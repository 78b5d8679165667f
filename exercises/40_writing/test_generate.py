import numpy as np

from ember.module import Module
from ember.tensor import Tensor
from ember.writing import generate, keep_top_k, softmax_with_temperature
from ember_cli.kit.checks import call, expect, require
from ember_cli.kit.generated import generated
from ember_cli.kit.values import show
from exercises.support.fair_draws import expect_fair


class Adder(Module):
    """Reads up to 3 digits, and is sure that the next is the last digit of their sum."""

    context = 3

    def __init__(self):
        self.recorded = False

    def __repr__(self):
        return "<a model that adds up to 3 digits>"

    def forward(self, ids):
        require(
            isinstance(ids, np.ndarray) and ids.ndim == 2 and len(ids) == 1,
            "The model needs an array of shape (1, length): a batch of one text.",
        )
        if ids.shape[1] > self.context:
            require(False, f"The model was given {ids.shape[1]} ids, and its context is 3.")
        self.recorded |= Tensor.recording
        return Tensor(np.eye(10)[ids.cumsum(axis=1) % 10] * 100)


class Dice(Module):
    """Always gives the ids 0, 1 and 2 the chances 0.3, 0.6 and 0.1."""

    context = 2

    def forward(self, ids):
        return Tensor(np.ones((*ids.shape, 1)) * np.log([0.3, 0.6, 0.1]))


def roll(count, seed=0, **settings):
    ids = generate(Dice(), [0], count, np.random.default_rng(seed), **settings)
    require(isinstance(ids, list), f"It returned {type(ids).__name__}, not a list.")
    return ids[-count:]


def test_continues():
    """It returns the prompt, and then tokens that each follow the last."""
    call(generate, Adder(), [1, 2], 2, np.random.default_rng(0)).gives([1, 2, 3, 6])
    call(generate, Adder(), [4], 0, np.random.default_rng(0)).gives([4])


def test_context():
    """The model reads only the last `context` ids, and none is lost."""
    call(generate, Adder(), [1], 6, np.random.default_rng(0)).gives([1, 1, 2, 4, 7, 3, 4])
    prompt = np.array([9, 5, 1, 2, 4])
    call(generate, Adder(), prompt, 2, np.random.default_rng(0)).gives([9, 5, 1, 2, 4, 7, 3])


def test_draws():
    """Tokens are drawn by their chances, with `rng` as the only dice."""
    ids = roll(250)
    shares = [ids.count(token) / 250 for token in range(3)]
    expect("The shares of ids with chances 0.3, 0.6, 0.1", shares, [0.3, 0.6, 0.1], tol=0.12)
    require(roll(30) == ids[:30], "One seed gave two texts. Draw only from `rng`.")
    require(roll(30, seed=1) != ids[:30], "Two seeds gave the same text. Draw from `rng`.")


def test_settings():
    """The temperature and `top_k` are both obeyed, also together."""
    for settings, drawn in [
        ({"temperature": 0}, [1]),
        ({"top_k": 1}, [1]),
        ({"temperature": 9, "top_k": 2}, [0, 1]),
    ]:
        what = f"The ids drawn from chances 0.3, 0.6, 0.1 with {settings}"
        expect(what, sorted(set(roll(30, **settings))), drawn)


def test_no_grad():
    """The model runs under `no_grad`, and recording is on again after."""
    model = Adder()
    generate(model, [1], 2, np.random.default_rng(0))
    require(not model.recorded, "The model ran with recording on.")
    require(Tensor.recording, "Recording was left off.")


class Lookup(Module):
    """Adds up the ids that it reads, and takes that row of a table, counting round and round."""

    def __init__(self, table, context):
        self.table, self.context = table, context

    def __repr__(self):
        return f"<a model of context {self.context}>"

    def forward(self, ids):
        require(not Tensor.recording, "The model ran with recording on.")
        require(
            ids.shape[1] <= self.context,
            f"The model was given {ids.shape[1]} ids, and its context is {self.context}.",
        )
        return Tensor(self.table[ids.cumsum(axis=1) % len(self.table)])


def test_settings_keep_the_odds():
    """Among the tokens that `top_k` keeps, only the temperature sets the odds."""
    logits = np.array([[3 * np.log(500)] + [0] * 500 + [-1]])
    ids = generate(Lookup(logits, 1), [0], 50, np.random.default_rng(0), 3, 501)
    require(isinstance(ids, list), f"It returned {type(ids).__name__}, not a list.")
    what = (
        "How often id 0 came up, and how often another, with temperature 3 and top_k 501, "
        "when the logits are 3 * log(500), then 500 zeros, then -1"
    )
    expect_fair(what, [min(token, 1) for token in ids[1:]], [0.5, 0.5])


@generated(cases=30)
def test_generated(draw):
    """With many more prompts and settings, each new token is one with a chance."""
    size, context, count = draw.count(2, 4), draw.count(1, 4), draw.count(0)
    temperature = draw.choice([0, 0, 0.01, 1, 100])
    top_k = draw.choice([None, draw.whole(1, size + 1)])
    table = draw.array(size, size) * draw.choice([1, 100, 100]) * (temperature or 1)
    start = [draw.whole(0, size - 1) for _ in range(draw.count())]
    prompt, rng = draw.choice([list, tuple, np.array])(start), np.random.default_rng(draw.seed())
    ids = call(generate, Lookup(table, context), prompt, count, rng, temperature, top_k).result()
    what = f"{count} tokens after {start}, with temperature {temperature} and top_k {top_k}"
    require(isinstance(ids, list), f"For {what}, it returned {type(ids).__name__}, not a list.")
    expect(f"The length of the list for {what}", len(ids), len(start) + count)
    expect(f"The start of the list for {what}", ids[: len(start)], start)
    for place in range(len(start), len(ids)):
        window = ids[:place][-context:]
        logits = table[sum(window) % size]
        kept = draw.reference(keep_top_k)(logits, top_k or size)
        chances = draw.reference(softmax_with_temperature)(kept, temperature)
        require(
            ids[place] in np.flatnonzero(chances > 1e-12).tolist(),
            f"Asked for {what}, it gave {ids}. But after {window} the logits are {show(logits)}, "
            f"so {ids[place]} has no chance.",
        )
