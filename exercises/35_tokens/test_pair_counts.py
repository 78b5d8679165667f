from ember.bpe import pair_counts
from ember_cli.kit.checks import call
from ember_cli.kit.generated import generated


def test_by_hand():
    """In 1, 2, 1, 2, 3 the pair (1, 2) occurs twice, and two others once."""
    call(pair_counts, [1, 2, 1, 2, 3]).gives({(1, 2): 2, (2, 1): 1, (2, 3): 1})


def test_order_matters():
    """The pair (4, 0) is not the pair (0, 4)."""
    call(pair_counts, [4, 0, 4, 0, 4, 0]).gives({(4, 0): 3, (0, 4): 2})


def test_overlaps():
    """Pairs may overlap: 7, 7, 7 holds (7, 7) twice."""
    call(pair_counts, [7, 7, 7]).gives({(7, 7): 2})


def test_short_texts():
    """Two ids make one pair, and fewer give an empty dict."""
    call(pair_counts, (12, 3)).gives({(12, 3): 1})
    call(pair_counts, [5]).gives({})
    call(pair_counts, []).gives({})


@generated(cases=40)
def test_generated(draw):
    """It is right on many more texts."""
    tokens = draw.choice([[0, 1], [0, 1, 2, 3], [1, 11, 111], [0, 256, 1000]])
    ids = [draw.choice(tokens) for _ in range(draw.whole(0, 3 * draw.size))]
    ids = draw.choice([ids, tuple(ids)])
    call(pair_counts, ids).gives(draw.reference(pair_counts)(ids))
