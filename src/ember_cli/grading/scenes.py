"""Find a scene among the lessons' play.py files, and draw its frames on the student's library."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..course.course import Course
from ..course.lesson import DEFAULT_SECONDS, Lesson
from ..course.snapshot import Gap, Snapshot
from ..errors import EmberError
from ..execution.actions import CallFunction
from ..kit.play import Frame
from .attempts import with_solutions
from .healing import run_healed
from .judge import Judge
from .verdict import explain


@dataclass(frozen=True)
class Scene:
    path: Path
    name: str | None
    """None leaves the choice to the play.py."""


@dataclass(frozen=True)
class PlayLibrary:
    """The gaps that pass, with the solutions of the others."""

    library: Snapshot
    own: list[Gap]


def scenes(judge: Judge, first: Lesson | None = None) -> Iterator[Scene]:
    """All that the course has, beginning with those of that lesson."""
    folder = first and first.folder
    for path in sorted(judge.course.playgrounds, key=lambda path: path.parent != folder):
        for name in _call(judge, judge.course.solutions, CallFunction(path, "SCENES")):
            yield Scene(path, name)


def find_scene(judge: Judge, name: str, near: Lesson | None = None) -> Scene | None:
    return next((scene for scene in scenes(judge, near) if scene.name == name), None)


def play_library(course: Course, library: Snapshot, passed: list[Gap]) -> PlayLibrary:
    others = (gap for gap in course.gaps if gap not in passed)
    return PlayLibrary(
        with_solutions(library, course, others) if passed else course.solutions, passed
    )


def next_frame(
    judge: Judge, scene: Scene, on: PlayLibrary, state: Any, key: str, size: tuple[int, int]
) -> Frame:
    args = (scene.name, state, key, *size, [gap.id for gap in on.own])
    return Frame(*_call(judge, on.library, CallFunction(scene.path, "frame", args)))


def _call(judge: Judge, library: Snapshot, action: CallFunction) -> Any:
    run = run_healed(judge.runner, library, action, DEFAULT_SECONDS)
    if run.failure:
        raise EmberError(f"The playground stopped. {explain(run.failure, library)}")
    return run.value
