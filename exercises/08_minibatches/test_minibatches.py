from random import Random

from ember.basics import minibatches
from ember_cli.kit.checks import call, expect, note, require
from ember_cli.kit.generated import generated
from ember_cli.kit.values import show
from exercises.support.dealing import expect_each_once
from exercises.support.plain_inputs import examples


def deal(count, batch_size, rng):
    rows, ys = [[n, 1] for n in range(count)], [100 + n for n in range(count)]
    return batches_of(call(minibatches, rows, ys, batch_size, rng).result())


def batches_of(batches):
    require(
        isinstance(batches, list) and all(is_batch(batch) for batch in batches),
        "The result should be a list of tuples, each holding two lists:\n"
        "[(rows, targets), (rows, targets), ...]",
    )
    return batches


def is_batch(thing):
    return isinstance(thing, tuple) and [isinstance(item, list) for item in thing] == [True, True]


def targets(batches):
    return [y for _, ys in batches for y in ys]


def expect_sizes(count, batch_size, sizes):
    got = [len(rows) for rows, _ in deal(count, batch_size, Random(1))]
    expect(f"The sizes of the batches, for {count} examples in batches of {batch_size}", got, sizes)


def test_even():
    """Six examples in batches of 2 make three batches."""
    expect_sizes(6, 2, [2, 2, 2])


def test_left_over():
    """The last batch takes what is left, however little that is."""
    expect_sizes(7, 3, [3, 3, 1])
    expect_sizes(3, 5, [3])
    expect_sizes(2, 1, [1, 1])


def test_each_once():
    """Every example lands in exactly one batch."""
    got = sorted(targets(deal(11, 4, Random(2))))
    expect("The targets of all the batches, sorted", got, list(range(100, 111)))


def test_pairs():
    """Every row stays with its own target."""
    for rows, ys in deal(20, 8, Random(3)):
        require(
            ys == [100 + row[0] for row in rows],
            "Row [0, 1] had target 100, row [1, 1] had 101, and so on.\n"
            "In the batches, some row is without its own target.",
        )


def test_fresh():
    """Each call mixes the examples into new batches."""
    rng = Random(4)
    first, second = deal(40, 10, rng), deal(40, 10, rng)
    note(targets(first) == sorted(targets(first)))
    require(
        sorted(sorted(ys) for _, ys in first) != sorted(sorted(ys) for _, ys in second),
        "Two calls in a row with one rng put the same examples together.",
    )


def test_repeatable():
    """The same seed gives the same batches."""
    require(
        deal(30, 7, Random(5)) == deal(30, 7, Random(5)),
        "Two calls with Random(5) gave different batches. Take all chance from rng.",
    )


@generated(cases=40)
def test_generated(draw):
    """It deals many more lists of examples, in batches of many more sizes."""
    count = draw.whole(1, 2 * draw.size)
    rows, ys = examples(draw, count, draw.count(1, 2))
    batch_size, seed = draw.count(), draw.seed()
    what = f"minibatches({show(rows)}, {show(ys)}, {batch_size}, Random({seed}))"
    batches = batches_of(call(minibatches, rows, ys, batch_size, Random(seed)).result())
    expect_each_once(what, batches, rows, ys)
    sizes = [min(batch_size, left) for left in range(count, 0, -batch_size)]
    expect(f"The sizes of the batches of {what}", [len(batch[0]) for batch in batches], sizes)
