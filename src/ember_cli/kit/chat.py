"""What a course's chat.py is given, and what it gives back."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple


class Answer(NamedTuple):
    """One whole reply, or as much of it as there was when the student stopped it."""

    text: str
    prompt_ids: list[int]
    ids: list[int]
    tokens_per_second: float
    note: str = ""
    """Shown under the reply."""


@dataclass(frozen=True)
class Chat:
    """One conversation: the student's choices, and the way to their keyboard and screen."""

    model: str
    """The model's folder."""
    adapter: str | None
    seed: int
    temperature: float | None
    max_tokens: int | None
    listen: Callable[[Answer | str | None], str | None]
    """Takes the last answer, or why there was none. Returns the next message; None is the end."""
    say: Callable[[str], bool]
    """Shows a piece of the reply, and answers whether to go on."""
