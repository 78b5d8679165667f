"""What lessons 47 and 48 share: a chat's layout and replies without their gaps, and a gauge."""

import tracemalloc
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from ember.chatting import END, START, Message
from ember.llama import Llama
from ember.tensor import no_grad
from ember.tokens import BytePairTokenizer
from ember_cli.kit.checks import require

__tracebackhide__ = True

LONGEST_REPLY = 24
LEAN_BYTES = 100_000


def laid_out(messages: Sequence[Message], tokenizer: BytePairTokenizer) -> list[int]:
    """The ids of a conversation, up to where the assistant is about to speak."""
    start, end = tokenizer.controls[START], tokenizer.controls[END]
    parts = [part for message in messages for part in (start, "\n".join(message), end, "\n")]
    return [
        token
        for part in (*parts, start, "assistant\n")
        for token in (tokenizer.encode(part) if isinstance(part, str) else [part])
    ]


def answer(model: Llama, tokenizer: BytePairTokenizer, question: str) -> str:
    """The greedy reply. One that does not stop is cut off, and ends in an ellipsis."""
    prompt, reply = laid_out([("user", question)], tokenizer), []
    while len(reply) < LONGEST_REPLY:
        with no_grad():
            token = int(model(np.array([prompt + reply])).data[0, -1].argmax())
        if token == tokenizer.controls[END]:
            return tokenizer.decode(reply)
        reply.append(token)
    return tokenizer.decode(reply) + "…"


def expect_no_large_table(work: Callable[[], Any], message: str) -> None:
    """The work needs only small arrays, so it must never hold many bytes at once."""
    work()  # Anything that is set up on first use is not counted.
    tracemalloc.start()
    try:
        work()
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    require(peak < LEAN_BYTES, message)
