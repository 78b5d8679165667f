from ember.tokens import merge_by_rank
from ember_cli.kit.checks import call, expect
from ember_cli.kit.generated import generated
from exercises.support.byte_tokens import HugeTable, draw_pairs


def ranked(merges):
    return merges, {pair: rank for rank, pair in enumerate(merges)}


def test_one_merge():
    """With the one merge (1, 2) into 7, the word 1, 2, 3 becomes 7, 3."""
    call(merge_by_rank, [1, 2, 3], *ranked({(1, 2): 7})).gives([7, 3])


def test_earliest_first():
    """When two merges want the same id, the one that was learnt first gets it."""
    call(merge_by_rank, [1, 2, 3], *ranked({(2, 3): 7, (1, 2): 8})).gives([1, 7])
    call(merge_by_rank, [1, 2, 3], *ranked({(1, 2): 7, (2, 3): 8})).gives([7, 3])


def test_new_pairs():
    """A merge can make a pair that merges in its turn."""
    call(merge_by_rank, [1, 2, 3, 1, 2], *ranked({(2, 3): 7, (1, 2): 8, (1, 7): 9})).gives([9, 8])
    call(merge_by_rank, [1, 2, 3, 4], *ranked({(1, 2): 7, (7, 3): 8, (3, 4): 9})).gives([8, 4])


def test_ids_are_not_ranks():
    """The rank decides, even when the earlier merge has the higher id."""
    call(merge_by_rank, [1, 2, 3], *ranked({(2, 3): 9, (1, 2): 7})).gives([1, 9])


def test_repeats():
    """A merge is made wherever it fits, from the left."""
    call(merge_by_rank, [4, 4, 4, 4, 4], *ranked({(4, 4): 0})).gives([0, 0, 4])


def test_nothing_fits():
    """A word that no merge fits stays as it is, even with one id or none."""
    for ids in [2, 1], [1], []:
        call(merge_by_rank, ids, *ranked({(1, 2): 7})).gives(list(ids))


def test_many_merges():
    """It looks up the word's pairs, and does not go through all the merges."""
    what = "merge_by_rank on [0, 49999, 0, 5], where each (0, n) has rank n and the id 50000 + n"
    got = merge_by_rank([0, 49_999, 0, 5], HugeTable(50_000), HugeTable(0))
    expect(what, got, [99_999, 50_005])


@generated(cases=40)
def test_generated(draw):
    """It is right on many more words and merges."""
    word = [draw.whole(0, 2) for _ in range(draw.count(2, 12))]
    pairs = draw_pairs(draw, (word * 2)[draw.whole(0, 1) :], draw.count(1, 12))
    tokens = [b"\0", b"\1", b"\2", *(left + right for left, right in pairs)]
    ids = {spelling: token for token, spelling in enumerate(draw.shuffled(tokens))}
    merges, ranks = ranked({(ids[left], ids[right]): ids[left + right] for left, right in pairs})
    word = [ids[bytes([byte])] for byte in word]
    expected = list(draw.reference(merge_by_rank)(word, merges, ranks))
    call(merge_by_rank, word, merges, ranks).gives(expected)
