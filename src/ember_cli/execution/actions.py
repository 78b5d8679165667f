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
class TryBodies:
    """Score each body, between the source `above` and `below`, as the gap's function."""

    path: Path
    gap: Gap
    above: bytes
    below: bytes
    bodies: list[bytes]
    times_the_cases: int = 1
    """For the checks on generated inputs."""


@dataclass(frozen=True)
class TraceCheck:
    """Run one check, and record the lines of the gap."""

    path: Path
    gap: Gap
    index: int
    fails: bool
    """If so, the call that fails is recorded. Otherwise all calls are."""
    is_endless: bool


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


Action = Precompile | RunChecks | TryBodies | TraceCheck | RunScript | CallFunction | Train
