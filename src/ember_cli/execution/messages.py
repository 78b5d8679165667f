"""The messages between the runner, its supervisor and the worker. They travel pickled."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .actions import Action
from .results import CheckResult, Failure, Frame, Lines, Reach

# From the runner.


@dataclass(frozen=True)
class Task:
    action: Action
    course: Path
    files: Mapping[str, bytes]
    seconds: float
    """The limit for each check, or for the time between two reports of progress."""
    keep_worker: bool


@dataclass(frozen=True)
class Cancel:
    """Stop the last task, if it is still running."""


@dataclass(frozen=True)
class ReplaceWorker:
    pass


@dataclass(frozen=True)
class Reply:
    """The answer to each `Progress`."""

    go_on: bool


# From the supervisor, which also passes on `Progress`, and ends each task with a `RunResult`.


@dataclass(frozen=True)
class Ready:
    pass


# From the worker.


@dataclass(frozen=True)
class Begun:
    pass


@dataclass(frozen=True)
class Imported:
    file: str


@dataclass(frozen=True)
class Planned:
    checks: tuple[str, ...]
    function: Lines | None


@dataclass(frozen=True)
class Printed:
    text: str


@dataclass(frozen=True)
class Position:
    """Where the student's code is just now. The runner hears it once, if a check is slow."""

    frames: tuple[Frame, ...]


@dataclass(frozen=True)
class Progress:
    """From a milestone: its step, the losses since the last report, and a sample of its work."""

    step: int
    total: int
    losses: list[float]
    sample: str


@dataclass(frozen=True)
class Finished:
    value: Any
    failure: Failure | None
    reach: Reach


WorkerMessage = Begun | Imported | Planned | Printed | Position | Progress | CheckResult | Finished
