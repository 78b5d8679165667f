"""A whole conversation, put together from the gaps of lesson 47."""

from collections.abc import Iterator
from itertools import islice

import numpy as np
from numpy.random import Generator

from .arrays import Array
from .chatting import END, Message, chat_ids, keep_top_p, stream
from .llama import Llama
from .tensor import no_grad
from .text import sample
from .tokens import BytePairTokenizer
from .writing import softmax_with_temperature

CHUNK = 256  # A long prompt is read this many ids at a time, so that attention's table stays small.


class TooLong(ValueError):
    """One message alone leaves the model no room to reply."""


class Conversation:
    """`for piece in Conversation(model, tokenizer, rng).reply("Hi")` gives a reply as it comes.

    Attributes:
        messages: What has been said, and still fits into the context.
        forgotten: How many earlier messages no longer do.
        prompt_ids: All the ids that the latest reply came after.
        reply_ids: Those of the latest reply.
    """

    def __init__(
        self,
        model: Llama,
        tokenizer: BytePairTokenizer,
        rng: Generator,
        system: str | None = None,
        temperature: float = 0.0,
        top_p: float = 0.9,
    ) -> None:
        self.model, self.tokenizer, self.rng = model, tokenizer, rng
        self.temperature, self.top_p = temperature, top_p
        self.opening: list[Message] = [] if system is None else [("system", system)]
        self.messages: list[Message] = []
        self.forgotten = 0
        self.prompt_ids: list[int] = []
        self.reply_ids: list[int] = []
        self._caches = model.new_caches()

    def reply(self, text: str, max_tokens: int = 512) -> Iterator[str]:
        """Yield the reply piece by piece. Some pieces are empty. The caller may stop at any."""
        prompt = self._fitting_prompt(text, max_tokens)
        read = self._reuse_caches(prompt)
        self.prompt_ids, self.reply_ids, said = prompt, [], ""
        self.messages += [("user", text), ("assistant", said)]
        while len(prompt) - read > CHUNK:
            with no_grad():
                self.model.read(np.array([prompt[read : read + CHUNK]]), self._caches)
            read += CHUNK
            yield ""
        ids = islice(self._write(prompt[read:]), min(max_tokens, self.model.context - len(prompt)))
        for piece in self.tokenizer.decode_as_they_come(ids):
            said += piece
            self.messages[-1] = "assistant", said
            yield piece

    def _write(self, unread: list[int]) -> Iterator[int]:
        ids = stream(self.model, unread, self._caches, self._choose, self.tokenizer.controls[END])
        while True:
            with no_grad():  # Not around the yield, where it would hold for the caller too.
                token = next(ids, None)
            if token is None:
                return
            self.reply_ids.append(token)
            yield token

    def _choose(self, logits: Array) -> int:
        logits = logits[: len(self.tokenizer)]  # A model's table may have spare rows.
        probabilities = softmax_with_temperature(logits, self.temperature)
        # Together the others have less chance than top-p leaves over, so they need no sorting.
        likely = np.flatnonzero(probabilities >= (1 - self.top_p) / len(logits))
        return int(likely[sample(keep_top_p(probabilities[likely], self.top_p), self.rng)])

    def _fitting_prompt(self, text: str, max_tokens: int) -> list[int]:
        """Forget the oldest exchanges until there is room for a reply."""
        context, latest = self.model.context, ("user", text)
        if (alone := len(chat_ids([*self.opening, latest], self.tokenizer))) >= context:
            raise TooLong(f"That makes {alone:,} tokens, and this model reads {context:,} at most.")
        while True:
            prompt = chat_ids([*self.opening, *self.messages, latest], self.tokenizer)
            if not self.messages or len(prompt) + min(max_tokens, context // 4) <= context:
                return prompt
            del self.messages[:2]
            self.forgotten += 2

    def _reuse_caches(self, prompt: list[int]) -> int:
        """Keep as much of the caches as the prompt starts with, and return how much that is."""
        cached = (self.prompt_ids + self.reply_ids)[: min(each.length for each in self._caches)]
        shared = 0
        while shared < min(len(cached), len(prompt) - 1) and cached[shared] == prompt[shared]:
            shared += 1
        for cache in self._caches:
            cache.length = shared
        return shared
