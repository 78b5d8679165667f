from ember.bpe import train_bpe
from ember_cli.kit.checks import call, expect
from ember_cli.kit.generated import generated


def test_one_round():
    """In 0, 2, 1, 2, 1 the commonest pair, (2, 1), becomes the id 3."""
    call(train_bpe, [0, 2, 1, 2, 1], 3, 1).gives({(2, 1): 3})


def test_counts_afresh():
    """A later round builds on an earlier one, and the dict keeps that order."""
    merges = call(train_bpe, [2, 1, 0, 2, 1, 0, 2, 1, 1, 0, 2, 1], 3, 2).gives(
        {(2, 1): 3, (0, 3): 4}
    )
    expect("the order of the merges", list(merges), [(2, 1), (0, 3)])


def test_ties():
    """A tie goes to the smallest pair, wherever it is in the text."""
    call(train_bpe, [3, 1, 4, 1, 2, 3], 5, 1).gives({(1, 2): 5})
    call(train_bpe, [10, 2, 11, 3], 12, 1).gives({(2, 11): 12})


def test_new_ids():
    """New ids start at vocab_size, even if the text uses only small ids."""
    call(train_bpe, [1, 1, 1, 1, 0], 10, 2).gives({(1, 1): 10, (10, 0): 11})


def test_runs_out():
    """Pairs that occur once are merged too, until none is left."""
    call(train_bpe, [2, 0, 1], 3, 5).gives({(0, 1): 3, (2, 3): 4})


def test_nothing_to_learn():
    """No rounds, or an empty text, give no merges."""
    call(train_bpe, [0, 1, 0, 1], 2, 0).gives({})
    call(train_bpe, [], 2, 3).gives({})


@generated(cases=40)
def test_generated(draw):
    """It learns the right merges, in order, from many more texts."""
    tokens = draw.choice([[0], [0, 1], [0, 1, 2], [2, 9, 10, 300]])
    ids = [draw.choice(tokens) for _ in range(draw.whole(0, 3 * draw.size))]
    vocab_size, rounds = max(tokens) + draw.whole(1, 3), draw.count(0)
    expected = draw.reference(train_bpe)(ids, vocab_size, rounds)
    merges = call(train_bpe, ids, vocab_size, rounds).gives(expected)
    what = f"the order of the merges of train_bpe({ids}, {vocab_size}, {rounds})"
    expect(what, list(merges), list(expected))
