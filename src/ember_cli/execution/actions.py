"""What a worker can be asked to do."""

from pathlib import Path
from typing import Any, NamedTuple

from ..course.snapshot import Gap
from ..kit.milestone import Value

CELL_FILE = "<cell>"


class RunChecks(NamedTuple):
    path: Path
    gap: Gap


class TryBodies(NamedTuple):
    """Score each of these versions of the gap's function."""

    path: Path
    gap: Gap
    codes: list[bytes | None]
    """As `marshal` writes them, or None for one that does not compile."""
    times_the_cases: int = 1
    """For the checks on generated inputs."""


class TraceCheck(NamedTuple):
    """Run one check, and record the lines of the gap."""

    path: Path
    gap: Gap
    place: int
    fails: bool
    """If so, the call that fails is recorded. Otherwise all calls are."""
    is_endless: bool


class ImportModule(NamedTuple):
    name: str


class RunScript(NamedTuple):
    source: bytes


class CallFunction(NamedTuple):
    """Call a function of one of the course's files, or read one of its constants."""

    path: Path
    name: str
    args: tuple[Any, ...] = ()


class Train(NamedTuple):
    """Train a milestone and save it as `model` or, given a prompt, continue that from `model`."""

    path: Path
    seed: int
    model: str
    defaults: dict[str, float | None]
    chosen: dict[str, Value]
    text: str | None = None
    resume: str | None = None
    prompt: str | None = None
    pretrained: str | None = None


class Talk(NamedTuple):
    """Hold a conversation, for as long as the student has messages."""

    path: Path
    model: str
    adapter: str | None
    seed: int
    temperature: float | None
    max_tokens: int | None


class Precompile:
    """Compile the library's files without running them, so that a later task need not."""


Repeatable = Precompile | ImportModule | RunChecks | TryBodies | CallFunction
"""After these a worker may stay, as they run no code of the student's but the library's."""
Action = Repeatable | TraceCheck | RunScript | Train | Talk
