from itertools import pairwise

from ember.tokens import BytePairTokenizer
from ember_cli.kit.checks import expect
from ember_cli.kit.generated import generated
from ember_cli.kit.values import show

CHARACTERS = "aaB  \n\0é€😀\ufffd"


def expect_text(spellings, ids, text, controls=None):
    what = f"decode({show(ids)}), with the spellings {show(spellings)}"
    tokenizer = BytePairTokenizer(list(spellings), {}, controls)
    expect(what, tokenizer.decode(ids), text)
    expect(f"{what}, when called again", tokenizer.decode(ids), text)


def test_by_hand():
    """The tokens "a", " c" and "at" spell "a cat"."""
    expect_text([b"at", b"a", b" c"], [1, 2, 0], "a cat")


def test_whole_character():
    """Two bytes in one token can make one character."""
    expect_text([b"caf", b"\xc3\xa9"], [0, 1], "café")


def test_split_character():
    """A character's bytes may lie in several tokens."""
    expect_text([b"caf", b"\xc3", b"\xa9"], [0, 1, 2], "café")


def test_broken_character():
    """Bytes that make no character become the replacement character."""
    expect_text([b"caf", b"\xc3", b"\xa9"], [0, 1], "caf\ufffd")
    expect_text([b"caf", b"\xc3", b"\xa9"], [2, 0], "\ufffdcaf")


def test_nothing():
    """A control token spells nothing, and so do no ids."""
    expect_text([b"", b" a "], [1, 0, 1], " a  a ", controls={"<|im_end|>": 0})
    expect_text([b"a"], [], "")


@generated(cases=40)
def test_generated(draw):
    """It is right on many more texts, wherever they are cut."""
    spelt = "".join(draw.choice(CHARACTERS) for _ in range(draw.count(1, 6))).encode()
    cuts = [0, *(place for place in range(1, len(spelt)) if draw.chance()), len(spelt)]
    pieces = [spelt[start:end] for start, end in pairwise(cuts)]
    spellings = draw.shuffled(sorted(set(pieces)))
    if draw.chance(0.4):
        pieces = [draw.choice(pieces) for _ in pieces]
    ids = [spellings.index(piece) for piece in pieces]
    expect_text(spellings, ids, b"".join(pieces).decode(errors="replace"))
