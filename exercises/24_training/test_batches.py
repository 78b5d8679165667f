import numpy as np

from ember.tensor import Tensor
from ember.training import batches
from ember_cli.kit.checks import call, expect, expect_no_loop, require
from ember_cli.kit.generated import generated
from ember_cli.kit.values import show


def deal(count, size, rng=None):
    """Batches of the inputs 0, 1, 2 and so on, where each target is its input plus 100."""
    inputs = np.arange(count)
    dealt = call(batches, inputs, inputs + 100, size, rng or np.random.default_rng(0)).result()
    if not isinstance(dealt, list):
        expect("batches must return a list of pairs", dealt, [(inputs, inputs + 100)])
    require(
        all(isinstance(pair, tuple) and len(pair) == 2 for pair in dealt),
        "Each batch must be a tuple of two things: (inputs, targets).",
    )
    return dealt


def order_of(dealt):
    return [int(number) for inputs, _ in dealt for number in inputs]


def test_sizes():
    """Seven examples in batches of 3 give batches of 3, 3 and 1."""
    for count, size, expected in [(7, 3, [3, 3, 1]), (6, 2, [2, 2, 2]), (3, 5, [3]), (1, 1, [1])]:
        sizes = [len(inputs) for inputs, _ in deal(count, size)]
        expect(f"The sizes of the batches, for {count} examples, {size} at a time", sizes, expected)


def test_pairs():
    """Every example is dealt once, and keeps its own target."""
    dealt = deal(24, 8)
    require(sorted(order_of(dealt)) == list(range(24)), "Some of 24 examples are lost or repeated.")
    for inputs, targets in dealt:
        require(
            np.array_equal(np.add(inputs, 100), targets),
            f"Each target was its input plus 100, but a batch has\ninputs   {inputs}\n"
            f"targets  {targets}",
        )


def test_shuffled():
    """The examples are shuffled before they are cut into batches."""
    require(
        any(np.ptp(inputs) >= len(inputs) for inputs, _ in deal(24, 8)),
        "Each batch holds examples that were next to each other from the start.",
    )


def test_generator():
    """The same seed gives the same order, and the next call a new one."""
    rng = np.random.default_rng(5)
    first, second = order_of(deal(24, 8, rng)), order_of(deal(24, 8, rng))
    again = order_of(deal(24, 8, np.random.default_rng(5)))
    require(first == again, "Two generators with one seed gave different orders.")
    require(first != second, "Two calls on one generator gave the same order.")


def test_kinds():
    """Tensors give tensors and arrays give arrays, with their rows whole."""
    table = np.arange(12.0).reshape(4, 3)
    for pair in [(Tensor(table), table[:, 0]), (table, Tensor(table[:, :1]))]:
        for batch in batches(*pair, 2, np.random.default_rng(0)):
            for part, whole in zip(batch, pair):
                kind = type(whole).__name__
                expect(f"The type of a batch from this {kind}", type(part).__name__, kind)
                what = f"The shape of a batch of 2, from the shape {whole.shape}"
                expect(what, part.shape, (2, *whole.shape[1:]))


def test_no_loop():
    """It loops over batches, not over examples."""
    few, many, rng = np.arange(4), np.arange(600), np.random.default_rng(0)
    expect_no_loop(lambda: batches(few, few, 2, rng), lambda: batches(many, many, 300, rng))


def numbers_of(examples):
    return examples.data if isinstance(examples, Tensor) else examples


def rows_of(pair):
    return list(zip(*(numbers_of(examples).tolist() for examples in pair)))


def kind_of(examples):
    return f"{type(examples).__name__} of {numbers_of(examples).dtype}"


@generated(cases=24)
def test_generated(draw):
    """It is right for many more examples and batch sizes."""
    count, rng = draw.count(), np.random.default_rng(draw.seed())
    size = draw.whole(1, count + 1)
    arrays = [draw.array(count, *draw.choice([(), (), (1,), (2,), (1, 2)])) for _ in range(2)]
    pair = [draw.choice([Tensor(array), array, array.astype(int)]) for array in arrays]
    what, rows = f"batches({show(pair[0])}, {show(pair[1])}, {size}, rng)", rows_of(pair)
    dealt = call(batches, *pair, size, rng).result()
    sizes = [min(size, count - start) for start in range(0, count, size)]
    expect(f"The batch sizes of {what}", [len(inputs) for inputs, _ in dealt], sizes)
    for batch in dealt:
        expect(f"A batch of {what}", list(map(kind_of, batch)), list(map(kind_of, pair)))
    found = sorted(row for batch in dealt for row in rows_of(batch))
    expect(f"The (input, target) pairs in {what}, sorted", found, sorted(rows))
    expect(f"The examples themselves, after {what}", rows_of(pair), rows)
    if draw.chance(0.15):
        size = draw.choice([5, 11, 12, 20])
        orders = [order_of(deal(12, size, rng)) for _ in range(10)]
        require(
            all(len(set(place)) > 1 for place in zip(*orders)),
            f"12 examples were dealt ten times, {size} at a time, and one always came at the\n"
            f"same place. The first two orders were\n{orders[0]}\n{orders[1]}",
        )
