"""What the student is told about a gap."""

__lazy_modules__ = ["ember_cli.execution.results"]

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from ..course.snapshot import Gap, Snapshot
from ..execution.results import Failure, RunResult
from ..tutor.finding import Diagnosis
from ..workspace.damage import Damage

Status = Literal["todo", "failing", "blocked", "passed", "borrowed"]
SHOWN_FRAMES = 3


@dataclass(frozen=True)
class Check:
    title: str
    passed: bool
    message: str | None = None
    output: str = ""
    stop: str = ""
    """Why its code was cut short, if it was."""
    hit_a_limit: bool = False


@dataclass(frozen=True)
class Verdict:
    gap: Gap
    status: Status
    line: int
    checks: tuple[Check, ...]
    diagnosis: Diagnosis | None = None
    blame: Gap | None = None
    damage: Damage | None = None
    """What kept the gap from being judged. It then counts as failing."""

    @classmethod
    def from_dict(cls, fields: Mapping[str, Any]) -> Verdict:
        """The reverse of `dataclasses.asdict`."""
        return cls(
            Gap(**fields["gap"]),
            fields["status"],
            fields["line"],
            tuple(Check(**check) for check in fields["checks"]),
            fields["diagnosis"] and Diagnosis(**fields["diagnosis"]),
            fields["blame"] and Gap(**fields["blame"]),
            fields["damage"] and Damage(**fields["damage"]),
        )

    @property
    def done(self) -> bool:
        return self.status in ("passed", "borrowed")

    @property
    def hit_a_limit(self) -> bool:
        return any(check.hit_a_limit for check in self.checks)

    @property
    def output(self) -> str:
        return "".join(check.output for check in self.checks)


def checks_of(run: RunResult, titles: Mapping[str, str], library: Snapshot) -> tuple[Check, ...]:
    """One sentence for each check, however many cases it has, and whether or not it was reached."""
    checks: list[Check] = []
    for name in dict.fromkeys([*run.planned, *titles]):
        cases = [case for case in run.checks if case.name == name]
        failures = [case.failure for case in cases if case.failure]
        output = "".join(case.output for case in cases)
        if run.failure and not checks:
            failures, output = [run.failure], run.output
        title, all_ran = titles.get(name, name), len(cases) == run.planned.count(name) > 0
        if failures:
            checks.append(_failed_check(title, failures[0], output, library))
        else:
            checks.append(Check(title, all_ran, None, output))
    return tuple(checks)


def _failed_check(title: str, failure: Failure, output: str, library: Snapshot) -> Check:
    stop = what_happened(failure) if failure.killed or failure.kind == "Interactive" else ""
    hit_a_limit = failure.kind in ("Timeout", "Memory")
    return Check(title, False, explain(failure, library), output, stop, hit_a_limit)


def explain(failure: Failure, library: Snapshot) -> str:
    """The call, what went wrong, and the student's own lines that led there."""
    lines = [
        f"{frame.file}:{frame.line}  {library.line(frame.file, frame.line)}"
        for frame in failure.frames[-SHOWN_FRAMES:]
        if frame.file in library.files
    ]
    return "\n".join(filter(None, [failure.call, what_happened(failure), *lines, failure.remark]))


def what_happened(failure: Failure) -> str:
    if failure.kind == "Interactive":
        return f"Stopped: it called {failure.text}."
    if failure.killed or failure.kind in ("Mismatch", "Refusal"):
        return failure.text
    return f"{failure.kind}: {failure.text}".removesuffix(": ")
