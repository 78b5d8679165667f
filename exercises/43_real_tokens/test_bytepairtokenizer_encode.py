from ember.tokens import BytePairTokenizer
from ember_cli.kit.checks import expect
from ember_cli.kit.generated import generated
from ember_cli.kit.values import show
from exercises.support.byte_tokens import HugeTable, by_hand, draw_pairs

PIECES = ["a", "a", "b", "A", " ", " ", "é", "€", "1", "1", ".", "\n", "'s", "😀"]


def expect_ids(tokenizer, text, ids):
    what = f"encode({show(text)}), with the spellings {show(tokenizer.spellings)}"
    what += f"\nand the merges {show(tokenizer.merges)}"
    tables = tokenizer.spellings, tokenizer.byte_ids, tokenizer.merges, tokenizer.ranks
    before = [table.copy() for table in tables]
    expect(what, tokenizer.encode(text), ids)
    if list(tables) != before:
        expect(f"{what}\nThe tokenizer's own tables afterwards", list(tables), before)


def test_bytes():
    """With no merges, each byte becomes its id."""
    expect_ids(by_hand([b"a", b"b", b"c"]), "cab", [2, 0, 1])


def test_merges():
    """A word's ids are merged by rank."""
    tokenizer = by_hand([b"a", b"b", b"c", b"ab", b"bc"], [(b"b", b"c"), (b"a", b"b")])
    expect_ids(tokenizer, "abcab", [0, 4, 3])


def test_words():
    """The words' ids make one flat list, and no token spans two words."""
    tokenizer = by_hand([b"a", b" ", b"a ", b" a"], [(b"a", b" "), (b" ", b"a")])
    expect_ids(tokenizer, "a a a", [0, 3, 3])
    expect_ids(tokenizer, "", [])


def test_several_bytes():
    """The character é starts as two ids, one for each of its bytes."""
    expect_ids(by_hand([b"a", b"\xa9", b"\xc3"]), "aé", [0, 2, 1])


def test_missing_byte():
    """A byte that has no id is left out, before any merge."""
    expect_ids(by_hand([b"a", b"b", b"ab"], [(b"a", b"b")]), "azbz", [2])


def test_controls():
    """The name of a control token is ordinary text."""
    expect_ids(by_hand([b"", b"<", b"a", b">"], controls={"<a>": 0, "a": 0}), "<a>", [1, 2, 3])


def test_many_merges():
    """It does not go through all the merges."""
    tokenizer = by_hand([b"a", b"b"])
    tokenizer.merges, tokenizer.ranks = HugeTable(50_000), HugeTable(0)
    what = "encode('ab'), with the ids 0 and 1 for a and b, where each (0, n) merges into 50000 + n"
    expect(what, tokenizer.encode("ab"), [50_001])


@generated(cases=30)
def test_generated(draw):
    """It is right on many more texts and tokenizers."""
    text = "".join(draw.choice(PIECES) for _ in range(draw.count(1, 8)))
    text += draw.choice(["", text, "11"])
    missing = draw.choice(text.encode()) if draw.chance(0.3) else None
    known = [byte for byte in text.encode() if byte != missing]
    pairs = draw_pairs(draw, known, draw.count(1, 10))
    tokens = [bytes([byte]) for byte in sorted(set(known))] + [a + b for a, b in pairs]
    tokens, digits = draw.shuffled(tokens), draw.chance()
    twin = by_hand(tokens, pairs, draw.reference(BytePairTokenizer), single_digits=digits)
    expect_ids(by_hand(tokens, pairs, single_digits=digits), text, twin.encode(text))
