"""Small tokenizers for the checks of lesson 43, and tokens as they are shown on a screen."""

from collections.abc import Iterable, Mapping

from ember.tokens import BytePairTokenizer
from ember_cli.kit.checks import Mismatch

__tracebackhide__ = True


def by_hand(tokens, pairs=(), kind=BytePairTokenizer, **settings):
    """A tokenizer with these spellings, in which these pairs of them merge, in this order."""
    ids = {spelling: token for token, spelling in enumerate(tokens)}
    return kind(list(tokens), {(ids[a], ids[b]): ids[a + b] for a, b in pairs}, **settings)


def draw_pairs(draw, text, rounds):
    """Pairs of spellings to merge, in an order in which BPE could have learnt them from text."""
    pieces, pairs = [bytes([byte]) for byte in text], {}
    for _ in range(min(rounds, len(pieces) - 1)):
        place = draw.whole(0, len(pieces) - 2)
        left, right = pieces[place : place + 2]
        pairs.setdefault(left + right, (left, right))
        pieces[place : place + 2] = [left + right]
    return list(pairs.values())


class HugeTable(Mapping):
    """Acts as a dict from (0, n) to `first` + n, for 50,000 merges. Going through them fails."""

    def __init__(self, first):
        self.first = first

    def __len__(self):
        return 50_000

    def __getitem__(self, pair):
        if pair != (0, pair[-1]) or pair[-1] not in range(len(self)):
            raise KeyError(pair)
        return self.first + pair[-1]

    def __iter__(self):
        for right in range(len(self)):
            if right == 100:
                raise Mismatch(
                    "Given 50,000 merges and one short word, it set out to try them all."
                )
            yield 0, right


def visible(spelling: bytes) -> str:
    """A space becomes a dot, and a byte that is no visible character shows its number."""
    try:
        text = spelling.decode()
    except UnicodeDecodeError:
        text = None
    if text is None or not text.isprintable():
        text = "".join(chr(byte) if 32 <= byte < 127 else f"<{byte}>" for byte in spelling)
    return text.replace(" ", "·")


def barred(ids: Iterable[int], tokenizer: BytePairTokenizer) -> str:
    """The tokens, with a bar between one and the next."""
    return "|".join(visible(tokenizer.spellings[token]) for token in ids)
