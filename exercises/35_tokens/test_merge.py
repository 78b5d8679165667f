from ember.bpe import merge
from ember_cli.kit.checks import call, require
from ember_cli.kit.generated import generated


def test_by_hand():
    """Merging (1, 2) into 9 turns 5, 1, 2, 3 into 5, 9, 3."""
    call(merge, [5, 1, 2, 3], (1, 2), 9).gives([5, 9, 3])


def test_every_occurrence():
    """Every occurrence is merged, at the start and at the end too."""
    call(merge, [0, 2, 0, 2, 4, 0, 2], (0, 2), 6).gives([6, 6, 4, 6])


def test_near_misses():
    """Half of the pair, or the pair reversed, stays as it is."""
    call(merge, [2, 1, 3, 2, 1, 1, 2, 2, 1], (1, 2), 9).gives([2, 1, 3, 2, 1, 9, 2, 1])
    call(merge, [11, 2, 1, 22], (1, 2), 30).gives([11, 2, 1, 22])


def test_overlaps():
    """Overlapping pairs are merged from the left, using each id once."""
    call(merge, [7, 7, 7], (7, 7), 9).gives([9, 7])
    call(merge, [7, 7, 7, 7], (7, 7), 9).gives([9, 9])


def test_short_texts():
    """With one id or none, the result is still a new list."""
    for ids in ([1], []):
        merged = call(merge, ids, (1, 2), 9).gives(list(ids))
        require(merged is not ids, "merge returned the list that it was given, not a new one.")


@generated(cases=60)
def test_generated(draw):
    """It is right on many more texts and pairs."""
    lowest = draw.choice([0, 0, 1, 10, 1000])
    highest = lowest + draw.whole(1, 2)
    ids = [draw.whole(lowest, highest) for _ in range(draw.whole(0, 3 * draw.size))]
    pair = draw.whole(lowest, highest), draw.whole(lowest, highest)
    new_id = 0 if lowest and draw.chance() else highest + 1
    merged = call(merge, ids, pair, new_id).gives(draw.reference(merge)(ids, pair, new_id))
    require(merged is not ids, f"merge returned the list {ids} that it was given, not a new one.")
