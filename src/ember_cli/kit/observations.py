"""What a check saw, as plain data. The runner reads these, and need not import NumPy for it."""

from dataclasses import dataclass
from typing import Literal

Role = Literal["result", "gradient", "value"]
"""What a call returned, a gradient or slope, or anything else that a check looked at."""


@dataclass(frozen=True)
class Recorded:
    """A value: its kind, its shape, the numbers in it, and the rest as text."""

    kind: str
    shape: tuple[int, ...] = ()
    numbers: tuple[float, ...] = ()
    text: str = ""


@dataclass(frozen=True)
class Note:
    """A value that was looked at, but not compared with another."""

    got: Recorded


@dataclass(frozen=True)
class Comparison:
    got: Recorded
    expected: Recorded
    agrees: bool
    role: Role


Observation = Note | Comparison
