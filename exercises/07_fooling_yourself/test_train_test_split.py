from random import Random

from ember.basics import train_test_split
from ember_cli.kit.checks import call, expect, note, require
from ember_cli.kit.generated import generated
from ember_cli.kit.values import show
from exercises.support.dealing import expect_each_once
from exercises.support.plain_inputs import examples


def split(count, share, rng):
    rows, ys = [[n, 1] for n in range(count)], [100 + n for n in range(count)]
    return sets_of(call(train_test_split, rows, ys, share, rng).result())


def sets_of(result):
    require(
        is_pair(result, tuple) and all(is_pair(part, list) for part in result),
        "The result should be two tuples in a tuple, each holding two lists:\n"
        "((training rows, training targets), (test rows, test targets))",
    )
    return result


def is_pair(thing, kind):
    return isinstance(thing, tuple) and [isinstance(item, kind) for item in thing] == [True, True]


def expect_sizes(count, share, tested):
    training, test = split(count, share, Random(1))
    what = f"The (training, test) sizes for {count} examples at a share of {share}"
    expect(what, (len(training[0]), len(test[0])), (count - tested, tested))


def test_sizes():
    """A share of 0.2 of 10 examples leaves 8 to train on and 2 to test."""
    expect_sizes(10, 0.2, 2)


def test_rounding():
    """The test size is the nearest whole number, and may be none or all."""
    for count, share, tested in [(7, 0.4, 3), (7, 0.3, 2), (5, 0.5, 2), (4, 0, 0), (4, 1, 4)]:
        expect_sizes(count, share, tested)


def test_pairs():
    """Every row stays with its own target."""
    for rows, ys in split(20, 0.4, Random(2)):
        require(
            ys == [100 + row[0] for row in rows],
            "Row [0, 1] had target 100, row [1, 1] had 101, and so on.\n"
            "After the split, some row is without its own target.",
        )


def test_each_once():
    """Every example lands in exactly one set, repeated ones too."""
    training, test = split(12, 0.25, Random(3))
    expect("Both sets' targets, sorted", sorted(training[1] + test[1]), list(range(100, 112)))
    training, test = sets_of(call(train_test_split, [[7]] * 4, [9] * 4, 0.25, Random(3)).result())
    expect("Both sets' targets, from 4 equal examples", training[1] + test[1], [9] * 4)


def test_chance():
    """Any example can land in the test set, and rng decides which."""
    tested = [y for seed in range(40) for y in split(6, 0.5, Random(seed))[1][1]]
    note(set(tested) in ({100, 101, 102}, {103, 104, 105}))
    require(
        set(tested) == set(range(100, 106)),
        "Over 40 different seeds, some of 6 examples never reached the test set.\n"
        "Shuffle them all, with the rng that you are given.",
    )


def test_repeatable():
    """The same seed gives the same split."""
    require(
        split(40, 0.5, Random(5)) == split(40, 0.5, Random(5)),
        "Two calls with Random(5) gave different splits. Take all chance from rng.",
    )


@generated(cases=40)
def test_generated(draw):
    """It deals many more lists of examples, at many more shares."""
    rows, ys = examples(draw, draw.count(), draw.count(1, 2))
    share, seed = draw.choice([0, 0.05, 0.1, 0.25, 0.3, 0.5, 0.5, 0.75, 0.95, 1]), draw.seed()
    what = f"train_test_split({show(rows)}, {show(ys)}, {share}, Random({seed}))"
    sets = sets_of(call(train_test_split, rows, ys, share, Random(seed)).result())
    expect_each_once(what, sets, rows, ys)
    tested = round(share * len(rows))
    sizes = tuple(len(targets) for _, targets in sets)
    expect(f"The (training, test) sizes for {what}", sizes, (len(rows) - tested, tested))
