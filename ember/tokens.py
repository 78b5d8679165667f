"""The tokenizer of a published model: lesson 43.

Its smallest tokens are bytes, not characters, so it can spell a text in
any language. Everything here works on plain lists, so loops are welcome.
No list passed in is changed.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from .bpe import Pair, merge
from .guards import as_text
from .words import split_words


def merge_by_rank(ids: list[int], merges: dict[Pair, int], ranks: dict[Pair, int]) -> list[int]:
    """Return one word's ids once no learnt merge fits them any more.

    Of the merges that fit, the one that was learnt first is always made
    next, wherever it fits. With the merges {(2, 3): 7, (1, 2): 8,
    (1, 7): 9}, ranked in that order, [1, 2, 3, 1, 2] gives [9, 8]. There
    may be 50,000 merges, so never go through them all. `ids` may be empty.

    Args:
        ids: The word's tokens so far.
        merges: Each learnt pair's new id. Unlike in lesson 35, the new
            ids need not count up.
        ranks: For the same pairs, when each was learnt: 0 for the first.
    """
    # --- gap L43.merge_by_rank ---
    raise NotImplementedError("Keep making the earliest learnt merge that fits, and return the ids that are left.")
    # --- end ---


class BytePairTokenizer:
    """Turns any text into ids, and back.

    Attributes:
        spellings: A list of each id's bytes.
        byte_ids: A dict from a byte, a number from 0 to 255, to the id
            that spells just that byte.
        merges: Each learnt pair's new id, in the order of learning.
        ranks: Each learnt pair's place in that order.
        controls: A dict from a name such as "<|im_end|>" to its id. These
            tokens mark the parts of a conversation, and no text is ever
            encoded as one.
    """

    def __init__(
        self,
        spellings: list[bytes],
        merges: dict[Pair, int],
        controls: dict[str, int] | None = None,
        single_digits: bool = True,
    ) -> None:
        self.spellings, self.merges = spellings, merges
        self.controls, self.single_digits = controls or {}, single_digits
        self.byte_ids = {each[0]: token for token, each in enumerate(spellings) if len(each) == 1}
        self.ranks = {pair: rank for rank, pair in enumerate(merges)}

    def __len__(self) -> int:
        return len(self.spellings)

    def encode(self, text: str) -> list[int]:
        """Return a list of the text's ids.

        The given line cuts it into `words`, and no token spans two of
        them. A word starts as one id for each of its bytes in UTF-8, and
        is then merged by rank, without going through all the merges. A
        byte that has no id is left out before any merge: a published
        tokenizer may lack a few. The tokenizer itself is not changed.
        """
        words = split_words(text, self.single_digits)
        # --- gap L43.BytePairTokenizer.encode ---
        raise NotImplementedError("Return one flat list of the ids of all the words.")
        # --- end ---

    def decode(self, ids: Sequence[int]) -> str:
        """Return the string that the ids spell in UTF-8. No ids spell "".

        One character's bytes may lie in several tokens. Bytes that make no
        character become the replacement character, as Python's
        `errors="replace"` has it. A control token's spelling is empty.
        """
        ids = as_text(ids, least=0, vocab_size=len(self)).tolist()
        # --- gap L43.BytePairTokenizer.decode ---
        raise NotImplementedError("Return the text that the ids spell.")
        # --- end ---

    def decode_as_they_come(self, ids: Iterable[int]) -> Iterator[str]:
        """Yield a piece of text for each id. It is empty while a character is still incomplete."""
        waiting: list[int] = []
        for token in ids:
            waiting.append(token)
            if (text := self.decode(waiting)).endswith("\ufffd"):
                yield ""
            else:
                waiting = []
                yield text
        if waiting:
            yield self.decode(waiting)
