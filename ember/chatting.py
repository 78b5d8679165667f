"""From a model that continues a text to one that answers: lesson 47."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from .arrays import Array
from .caching import Cache
from .guards import as_text, as_weights
from .llama import Llama
from .tokens import BytePairTokenizer

START, END = "<|im_start|>", "<|im_end|>"
Message = tuple[str, str]  # Who speaks ("system", "user" or "assistant"), and what they say.


def keep_top_p(probabilities: Array, p: float) -> Array:
    """Rule out the unlikely tokens: keep the fewest whose probabilities add up to at least p.

    The others become 0. Those that are kept stay as they are and where
    they are, and so do any that tie with the least of them. With p = 0.75,
    the probabilities 0.125, 0.5, 0.375 give 0, 0.5, 0.375. They may add up
    to less than 1, and if even all of them fall short of p, all are kept.
    p is above 0. There are 50,000 tokens, so use no loop, and build no
    table of all their pairs.

    Returns:
        An array of shape (vocab_size,). The argument is left unchanged.
    """
    probabilities = as_weights(probabilities)
    if not 0 < p <= 1:
        raise ValueError(f"p must be above 0 and at most 1, not {p}.")
    # --- gap L47.keep_top_p ---
    raise NotImplementedError("Keep the fewest tokens whose probabilities add up to at least p.")
    # --- end ---


def chat_ids(messages: Sequence[Message], tokenizer: BytePairTokenizer) -> list[int]:
    """Return a list of the ids of a conversation, up to where the assistant is about to speak.

    The messages [("user", "Hi")] are laid out like this, with a new line
    at the end of each of the three lines:

        <|im_start|>user
        Hi<|im_end|>
        <|im_start|>assistant

    Each message is a pair of a role and a text. There may be any number,
    and each is laid out like the first two lines. The two marks are the
    control tokens `start` and `end`. Each stretch of text between control
    tokens is encoded in one go. What a message says is kept exactly, and
    is only ever text, even if it spells a mark.
    """
    start, end = tokenizer.controls[START], tokenizer.controls[END]
    # --- gap L47.chat_ids ---
    raise NotImplementedError("Lay out a conversation as ids, up to the assistant's turn.")
    # --- end ---


def stream(
    model: Llama, ids: Sequence[int], caches: list[Cache], choose: Callable[[Array], int], end: int
) -> Iterator[int]:
    """Yield the ids of a reply, one at a time, each as soon as it is chosen.

    `ids` are those of the prompt that `caches` have not seen yet: a list of
    at least one. For each token, `choose` is called once with its logits,
    a plain array of shape (vocab_size,), and returns an id. The reply is
    over when that id is `end`, which is neither yielded nor read.

    The model reads each id once, with the caches, in arrays of shape
    (1, length). Only the last row of each read is scored. Nothing is read
    before the caller asks for the next id. Leave `no_grad` to the caller.
    """
    ids = as_text(ids, least=1).tolist()
    # --- gap L47.stream ---
    raise NotImplementedError("Yield a reply's ids one at a time, reading each id only once.")
    # --- end ---
