"""What a worker can be asked to do."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..course.snapshot import Gap

CELL_FILE = "<cell>"


@dataclass(frozen=True)
class RunChecks:
    path: Path
    gap: Gap


@dataclass(frozen=True)
class RunScript:
    source: bytes


@dataclass(frozen=True)
class CallFunction:
    """Call a function of one of the course's files, or read one of its constants."""

    path: Path
    name: str
    args: tuple[Any, ...] = ()


@dataclass(frozen=True)
class Train:
    """Train a milestone and save it as `model` or, given a prompt, continue that from `model`."""

    path: Path
    seed: int
    model: str
    text: str | None = None
    prompt: str | None = None


@dataclass(frozen=True)
class Precompile:
    """Compile the library's files without running them, so that a later task need not."""


Action = Precompile | RunChecks | RunScript | CallFunction | Train
