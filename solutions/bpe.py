"""Byte-pair encoding, which learns tokens longer than one character: lesson 35.

Everything here works on plain lists of ids, so loops are welcome. No list
passed in is changed.
"""

from collections.abc import Sequence
from itertools import pairwise  # pairwise([1, 2, 3]) gives (1, 2) and then (2, 3).

from .guards import as_list

Pair = tuple[int, int]


def pair_counts(ids: Sequence[int]) -> dict[Pair, int]:
    """Return a dict from each pair of neighbours, (left, right), to how often it occurs.

    Pairs may overlap: [7, 7, 7] holds (7, 7) twice. A pair that does not
    occur is not a key, so fewer than two ids give an empty dict.
    """
    ids = as_list(ids)
    # --- gap L35.pair_counts ---
    counts: dict[Pair, int] = {}
    for pair in pairwise(ids):
        counts[pair] = counts.get(pair, 0) + 1
    return counts
    # --- end ---


def merge(ids: Sequence[int], pair: Pair, new_id: int) -> list[int]:
    """Return a new list in which `new_id` takes the place of each occurrence of `pair`.

    Go from left to right, and use each id at most once: merging (7, 7)
    into 9 turns [7, 7, 7] into [9, 7]. `new_id` occurs neither in `ids`
    nor in `pair`. `ids` may be empty.
    """
    # --- gap L35.merge ---
    merged: list[int] = []
    for token in ids:
        if merged and (merged[-1], token) == pair:
            merged[-1] = new_id
        else:
            merged.append(token)
    return merged
    # --- end ---


def train_bpe(ids: Sequence[int], vocab_size: int, rounds: int) -> dict[Pair, int]:
    """Learn up to `rounds` new tokens from a text whose ids are all below `vocab_size`.

    Each new token stands for the commonest pair in the text as the earlier
    merges have left it. A tie goes to the smallest pair, as Python
    compares tuples. New ids count up from `vocab_size`. A pair that occurs
    once still counts, so there are fewer merges only if no pair is left.
    With vocab_size 3 and 2 rounds, [2, 1, 0, 2, 1] gives {(2, 1): 3,
    (0, 3): 4}.

    Returns:
        A dict from each merged pair to its new id, in the order in which
        they were learnt.
    """
    ids = as_list(ids)
    if len(ids) and max(ids) >= vocab_size:
        raise ValueError(f"The id {max(ids)} is not below the vocab_size, {vocab_size}.")
    # --- gap L35.train_bpe ---
    merges = {}
    for new_id in range(vocab_size, vocab_size + rounds):
        counts = pair_counts(ids)
        if not counts:
            break
        commonest = max(sorted(counts), key=lambda pair: counts[pair])
        merges[commonest] = new_id
        ids = merge(ids, commonest, new_id)
    return merges
    # --- end ---


def encode_bpe(ids: Sequence[int], merges: dict[Pair, int]) -> list[int]:
    """Shorten a text by making the learnt merges, in the order in which they were learnt."""
    for pair, new_id in merges.items():
        ids = merge(ids, pair, new_id)
    return list(ids)


def decode_bpe(ids: Sequence[int], merges: dict[Pair, int]) -> list[int]:
    """Undo `encode_bpe`: spell each learnt token out in the ids that it was made from."""
    spellings: dict[int, list[int]] = {}
    for (left, right), new_id in merges.items():
        spellings[new_id] = spellings.get(left, [left]) + spellings.get(right, [right])
    return [part for token in ids for part in spellings.get(token, [token])]
