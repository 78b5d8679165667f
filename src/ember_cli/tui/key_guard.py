"""Tell a key that is meant from a letter of some word that was typed into the wrong window."""

from .events import Key, Text
from .screen import Screen

ALONE_SECONDS = 0.3
"""A guarded key counts once this long has passed with no other."""
TYPING_SECONDS = 0.7
"""Typing is over after a pause this long."""


class KeyGuard:
    def __init__(self) -> None:
        self._held: str | None = None
        self._held_at = self._typing_until = 0.0

    def press(self, name: str, screen: Screen, now: float) -> Key | Text | None:
        """What the key amounts to, or None while that depends on whether another follows."""
        held, self._held = self._held, None
        is_character = len(name) == 1
        if screen.takes_text or not (is_character or name in ("enter", "tab", "backspace")):
            self._typing_until = 0.0
            return Key(name)
        if held or now < self._typing_until or (is_character and not screen.takes(name)):
            self._typing_until = now + TYPING_SECONDS
            return Text(name if is_character else "")
        if is_character and name in screen.guarded:
            self._held, self._held_at = name, now
            return None
        return Key(name)

    def release(self, now: float) -> Key | None:
        """The guarded key, if it has been alone for long enough."""
        if self._held is None or now - self._held_at < ALONE_SECONDS:
            return None
        held, self._held = self._held, None
        return Key(held)

    def forget(self) -> None:
        """Drop a held key: the screen that it was meant for has changed."""
        self._held = None
