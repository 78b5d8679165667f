"""What a screen can be told."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Key:
    name: str
    """A character, or a name such as "enter", "esc", "up" or "c-c"."""


@dataclass(frozen=True)
class Text:
    """Words that were pasted, or typed where single keys are expected. No key in them counts."""

    text: str


@dataclass(frozen=True)
class Tick:
    """Something may have changed: a verdict, a background job, a file, or the terminal's size."""


Event = Key | Text | Tick

ONWARD = (Key("enter"), Key(" "), Key("right"))
