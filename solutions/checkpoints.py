"""A whole GPT in one file: its knobs, its sizes and its tokenizer. Lesson 40 uses this."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from .arrays import Array
from .bpe import Pair, decode_bpe
from .saving import load, save
from .text import decode, encode
from .transformer import GPT

PIECE = 100_000


@dataclass(frozen=True)
class Tokenizer:
    """Lesson 33's vocabulary of characters, and any merges that lesson 35's BPE has learnt."""

    vocabulary: dict[str, int]
    merges: dict[Pair, int] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.vocabulary) + len(self.merges)

    def encode(self, text: str) -> Array:
        """Return the ids of a text, which may be as long as a shelf of books."""
        pieces = (text[start : start + PIECE] for start in range(0, len(text) or 1, PIECE))
        ids = np.concatenate([encode(piece, self.vocabulary).astype("<i4") for piece in pieces])
        if not self.merges:
            return ids
        # With each id written as one character, `replace` does what `merge` does, but far faster.
        spelt = ids.tobytes().decode("utf-32-le", "surrogatepass")
        for (left, right), new_id in self.merges.items():
            spelt = spelt.replace(chr(left) + chr(right), chr(new_id))
        return np.frombuffer(spelt.encode("utf-32-le", "surrogatepass"), "<i4")

    def decode(self, ids: Iterable[int]) -> str:
        return decode(decode_bpe([int(token) for token in ids], self.merges), self.vocabulary)


def save_gpt(model: GPT, tokenizer: Tokenizer, path: str | Path) -> None:
    """Write the state dict, with the sizes, the characters' Unicode numbers and any merges."""
    if len(tokenizer) != len(model.token_embedding.weight):
        ids = len(model.token_embedding.weight)
        raise ValueError(f"The model has {ids} ids, but the tokenizer has {len(tokenizer)}.")
    characters = sorted(tokenizer.vocabulary, key=tokenizer.vocabulary.__getitem__)
    extras = {
        "sizes": np.array([model.context, model.width, model.heads, len(model.blocks)]),
        "vocabulary": np.array([ord(character) for character in characters]),
    }
    if tokenizer.merges:
        extras["merges"] = np.array(list(tokenizer.merges))
    save(model.state_dict() | extras, path)


def load_gpt(path: str | Path) -> tuple[GPT, Tokenizer]:
    """Return the model and the tokenizer that `save_gpt`, or `ember train gpt`, wrote."""
    try:
        return _rebuild(load(path))
    except AttributeError, BadZipFile, EOFError, KeyError, OverflowError, TypeError, ValueError:
        raise ValueError(f"{path} is not a saved GPT, or it is damaged.") from None


def _rebuild(state: dict[str, Array]) -> tuple[GPT, Tokenizer]:
    context, width, heads, layers = state.pop("sizes").tolist()
    vocabulary = {chr(code): token for token, code in enumerate(state.pop("vocabulary").tolist())}
    pairs = state.pop("merges", np.array([])).tolist()
    merges = {(left, right): new for new, (left, right) in enumerate(pairs, len(vocabulary))}
    if not (
        state["position_embedding.weight"].shape == (context, width)
        and f"blocks.{layers - 1}.attention.query.weight" in state
        and all(np.isfinite(array).all() for array in state.values())
        and all(0 <= token < new for pair, new in merges.items() for token in pair)
    ):
        raise ValueError("The sizes and the knobs do not make a model.")
    tokenizer = Tokenizer(vocabulary, merges)
    model = GPT(len(tokenizer), context, width, heads, layers, np.random.default_rng(0))
    model.load_state_dict(state)
    return model, tokenizer
