"""What comes of running code."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..kit.observations import Observation


@dataclass(frozen=True)
class Frame:
    """A line of the student's library or cell that was running."""

    file: str
    line: int
    function: str = ""

    @property
    def is_top_level(self) -> bool:
        """Whether it ran because its file was imported."""
        return self.function == "<module>"


@dataclass(frozen=True)
class Failure:
    kind: str
    """An exception's name, or else Mismatch, Refusal, Skipped, Timeout, Memory or Crash."""
    text: str
    frames: tuple[Frame, ...] = ()
    """Outermost first."""
    call: str = ""
    advice: str | None = None
    names: tuple[str, ...] = ()
    """What a name that was not found could have meant."""
    uncompiled: str | None = None
    """The library's file that has a syntax error."""
    in_own_code: bool = True
    """False if it was raised inside NumPy or Python's own modules."""
    remark: str = ""
    """A last line for the message, such as the variables of code that was stopped."""

    @property
    def killed(self) -> bool:
        return self.kind in ("Timeout", "Memory", "Crash")


@dataclass(frozen=True)
class CheckResult:
    name: str
    failure: Failure | None
    seen: tuple[Observation, ...] = ()
    output: str = ""


class Score(NamedTuple):
    """How one of many bodies did."""

    passed: bool
    reached: float
    """How far it got in the check that the unedited body fails. Infinite if it passes that."""


@dataclass(frozen=True)
class Step:
    file: str
    line: int
    function: str
    values: dict[str, str]
    """The variables once the line has run, and `return` or `raised` if it did that."""
    changed: tuple[str, ...]
    """The names among those whose values are new."""


@dataclass
class Trace:
    call: str
    steps: list[Step]
    cut_short: bool = False


@dataclass
class Reach:
    """What a run depended on, beyond the code that it was given."""

    files: set[str] = field(default_factory=set)
    """The paths of the files and folders that it read."""
    chance: set[Frame] = field(default_factory=set)
    """Where the student's code used the clock, unseeded randomness or the world outside."""
    touches: bool = False
    """Whether the student's code used any file or process at all."""


class Lines(NamedTuple):
    """The lines that a function's code spans. The file is empty for what is no Python function."""

    file: str
    first: int
    last: int


@dataclass
class RunResult:
    planned: tuple[str, ...] = ()
    checks: list[CheckResult] = field(default_factory=list)
    scores: list[Score] = field(default_factory=list)
    failure: Failure | None = None
    """What went wrong outside every check."""
    output: str = ""
    value: Any = None
    imported: set[str] = field(default_factory=set)
    """The library's files that were imported, or looked for in vain."""
    reach: Reach = field(default_factory=Reach)
    checked_function: Lines | None = None
    """What the gap's name stood for when its checks began."""

    @property
    def failures(self) -> list[Failure]:
        found = (self.failure, *(check.failure for check in self.checks))
        return [failure for failure in found if failure]

    @property
    def passed(self) -> bool:
        return not self.failures and len(self.checks) == len(self.planned) > 0

    @property
    def killed(self) -> bool:
        return any(failure.killed for failure in self.failures)
