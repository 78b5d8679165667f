"""What the tutor can tell a student about their body."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Diagnosis:
    mistake: str
    """A short id, the same for everyone who makes this mistake."""
    text: str
