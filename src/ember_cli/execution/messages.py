"""The messages between the runner, its supervisor and the worker. They travel pickled."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from ..kit.chat import Answer
from .actions import Action
from .results import CheckResult, Failure, Frame, Lines, Reach, Score

Changes = Mapping[str, bytes | None]
"""The files that are new or different, with None for those that are gone."""


class FileSync:
    """One end's copy of the library's files, so that only what changes has to travel."""

    def __init__(self) -> None:
        self._files: Mapping[str, bytes] = {}

    def changes_to(self, files: Mapping[str, bytes]) -> Changes:
        old, self._files = self._files, files
        return {
            name: files.get(name) for name in {*old, *files} if old.get(name) != files.get(name)
        }

    def apply(self, changes: Changes) -> dict[str, bytes]:
        merged = {**self._files, **changes}
        self._files = {name: source for name, source in merged.items() if source is not None}
        return self._files


# From the runner.


class Task(NamedTuple):
    action: Action
    course: Path
    changes: Changes
    seconds: float
    """The limit for each check, or for the time between two reports of progress."""
    memory: float
    seed: int
    """Of the checks' generated inputs."""


class Renew(NamedTuple):
    """Replace the worker. These are compiled first, though not run, so that no fork has to."""

    library: Mapping[str, bytes]
    paths: list[str]


class Cancel:
    """Stop the last task, if it is still running."""


class Reply(NamedTuple):
    """The answer to each `Question`."""

    answer: bool | str
    """Whether to go on or, to `Listening`, the student's next message."""


# From the supervisor, which also passes on `News`, and ends each task with a `RunResult`.


class Ready:
    pass


# From the worker.


class Begun:
    pass


class Imported(NamedTuple):
    file: str


class Planned(NamedTuple):
    checks: tuple[str, ...]
    function: Lines | None


class Printed(NamedTuple):
    text: str


class Position(NamedTuple):
    """Where the student's code is just now. The runner hears it once, if a check is slow."""

    frames: tuple[Frame, ...]
    values: str = ""


class Progress(NamedTuple):
    """From a milestone: its step, the losses since the last report, and a sample of its work."""

    step: int
    total: int
    losses: list[float]
    sample: str


class Said(NamedTuple):
    """From a chat: the next piece of a reply."""

    piece: str


class Listening(NamedTuple):
    """From a chat: it waits for a message. `last` is its last answer, or why it had none."""

    last: Answer | str | None


Question = Progress | Said | Listening
"""After each of these the worker waits for a `Reply`."""
News = Question | Position


class Finished(NamedTuple):
    value: Any
    failure: Failure | None
    reach: Reach


class Clean:
    """Follows `Finished` if the worker can take another task. Otherwise the worker ends."""


WorkerMessage = Begun | Imported | Planned | Printed | News | CheckResult | Score | Finished | Clean
