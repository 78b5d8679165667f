"""What the tutor can tell a student about their body."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Diagnosis:
    mistake: str
    """A short id, the same for everyone who makes this mistake."""
    text: str


@dataclass(frozen=True)
class Suspect:
    line: int
    text: str
    """A piece of that line, exactly as the student wrote it."""
    column: int
    """Where the piece starts, counted from the line's first character that is no space."""
    sentence: str
