"""What a scene's `frame` function gives back."""

from typing import Any, NamedTuple

TICK = "tick"
"""The key that a moving scene is given whenever no other is waiting."""


class Frame(NamedTuple):
    state: Any
    """Plain data, which the next call is given."""
    picture: str
    keys: dict[str, str]
    """Each key's label, with what it does."""
    moving: bool = False
    """Whether to go on by itself."""
    typing: bool = False
    """Whether every letter is text here, so that q does not quit."""
