import tracemalloc

import numpy as np

from ember.pretraining import random_windows
from ember_cli.kit.checks import call, expect, expect_no_loop, require
from ember_cli.kit.generated import generated
from ember_cli.kit.values import show
from exercises.support.fair_draws import expect_fair

TEXT = np.array([5, 3, 9, 0, 7, 2, 8])


def cut(ids, context, batch_size, seed=0):
    pair = call(random_windows, ids, context, batch_size, np.random.default_rng(seed)).result()
    require(pair is not None, "It returned None. Is a `return` missing?")
    require(
        isinstance(pair, tuple | list)
        and len(pair) == 2
        and all(isinstance(part, np.ndarray) and part.dtype.kind in "iu" for part in pair),
        "It should return two arrays of whole numbers: the inputs and the targets.",
    )
    return pair


def test_runs():
    """Inputs are runs of the text, and targets are one place further on."""
    inputs, targets = cut(TEXT, 3, 8)
    expect("The shape of 8 runs of 3 ids", inputs.shape, (8, 3))
    runs = {tuple(TEXT[start : start + 3]): TEXT[start + 1 : start + 4] for start in range(4)}
    for run in inputs:
        require(tuple(run) in runs, f"{run} is not a run of {TEXT} with an id after it.")
    following = np.array([runs[tuple(run)] for run in inputs])
    expect(f"The targets for runs of {TEXT} that start with {inputs[:, 0]}", targets, following)


def test_every_start():
    """All the starts are drawn about equally often, the last one too."""
    inputs, _ = cut(TEXT, 4, 1200)
    shares = [float(np.mean(inputs[:, 0] == first)) for first in TEXT[:3]]
    expect("The shares of starts 0, 1 and 2, for runs of 4 in 7 ids", shares, [1 / 3] * 3, tol=0.07)


def test_one_start():
    """A text only one id longer than a run always gives that run."""
    inputs, targets = cut(TEXT, 6, 2)
    expect(f"Two runs of 6 from {TEXT}", inputs, np.array([TEXT[:6]] * 2))
    expect("Their targets", targets, np.array([TEXT[1:]] * 2))


def test_generator():
    """The same seed gives the same batch, and another seed another."""
    first, again, other = (cut(TEXT, 2, 30, seed)[0] for seed in (1, 1, 2))
    require(np.array_equal(first, again), "One seed gave two batches. Draw only from `rng`.")
    require(not np.array_equal(first, other), "Two seeds gave the same batch. Draw from `rng`.")


def test_long_text():
    """Only the drawn runs are built, and there is no Python loop."""
    ids, rng = np.arange(20_000), np.random.default_rng(0)
    expect_no_loop(
        lambda: random_windows(TEXT, 2, 2, rng), lambda: random_windows(ids, 150, 150, rng)
    )
    tracemalloc.start()
    try:
        random_windows(ids, 50, 2, rng)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    require(peak < 10 * ids.nbytes, "Two runs took the memory of all runs. Draw the starts first.")


@generated(cases=16)
def test_generated(draw):
    """On many more texts, runs are right, and starts are even and may repeat."""
    context, starts = draw.count(), draw.count()
    ids = np.array(draw.shuffled(range(starts + context))) * draw.choice([1, 1, 10_001])
    start_of = {token: start for start, token in enumerate(ids[:starts].tolist())}
    for batch_size in draw.count(), 200:
        inputs, targets = cut(ids, context, batch_size, draw.seed())
        what = f"{batch_size} runs of {context} from {show(ids)}"
        expect(f"The shape of {what}", inputs.shape, (batch_size, context))
        drawn = [start_of.get(token, 0) for token in inputs[:, 0].tolist()]
        places = np.add.outer(drawn, np.arange(context))
        expect(
            f"The inputs and targets of {what}", [inputs, targets], [ids[places], ids[places + 1]]
        )
    expect_fair(f"How often each start came up in {what}", drawn, [1 / starts] * starts)
    inputs, _ = cut(np.arange(100 + context), context, 80, draw.seed())
    require(
        len(set(inputs[:, 0].tolist())) < 80,
        "80 runs from 100 starts were all different. Draw each on its own, so that some repeat.",
    )
