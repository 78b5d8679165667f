"""What a student may type to name gaps: an id, a name, a lesson, a range, or a place in a file."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import PureWindowsPath

from ..errors import EmberError
from .course import Course
from .functions import find_definition
from .snapshot import Gap, Snapshot

PLACE = re.compile(r"(.+\.py)(?::(\d+))?(?::\d+)?:?")


def find(course: Course, target: str, library: Snapshot | None = None) -> list[Gap]:
    """The gaps that are meant, in course order. A place's line is one of `library`."""
    target = target.strip()
    if place := PLACE.fullmatch(target):
        gaps = _in_file(course, place[1])
        return [_nearest(library or course.solutions, gaps, int(place[2]))] if place[2] else gaps
    if ends := re.fullmatch(r"([^-–]+)[-–]([^-–]+)", target):
        first = course.gaps.index(_named(course, ends[1].strip())[0])
        last = course.gaps.index(_named(course, ends[2].strip())[-1])
        if first > last:
            raise EmberError(f"The range {target} runs backwards. Write {ends[2]}-{ends[1]}.")
        return course.gaps[first : last + 1]
    return _named(course, target)


def find_all(course: Course, targets: Iterable[str], library: Snapshot | None = None) -> list[Gap]:
    """All that the targets stand for, in course order."""
    named = {gap for target in targets for gap in find(course, target, library)}
    return [gap for gap in course.gaps if gap in named]


def _named(course: Course, target: str) -> list[Gap]:
    wanted = re.sub(r"^l?(\d+)(?=\.|$)", lambda n: f"l{int(n[1]):02}", target.lower())
    for lesson in course.lessons:
        if lesson.id.lower() == wanted:
            return lesson.gaps
    for cuts in (0, 1, -1):  # The id, the name, and last a method's name without its class.
        found = [gap for gap in course.gaps if gap.id.lower().split(".", cuts)[-1] == wanted]
        if len(found) > 1:
            raise EmberError(f"{target} could be {' or '.join(gap.id for gap in found)}. Name one.")
        if found:
            return found
    names = {name.lower(): gap.id for gap in course.gaps for name in (gap.id, gap.name)}
    names |= {lesson.id.lower(): lesson.id for lesson in course.lessons}
    near = "".join(f" Did you mean {names[n]}?" for n in get_close_matches(wanted, names, 1))
    raise EmberError(
        f"There is no gap or lesson called {target}.{near} `ember list` shows them all."
    )


def _in_file(course: Course, path: str) -> list[Gap]:
    typed = "/" + PureWindowsPath(path).as_posix().lower()  # It reads both kinds of slash.
    for file, gaps in course.gaps_by_file.items():
        name = f"/{file.lower()}"
        if gaps and (typed.endswith(name) or name.endswith(typed)):
            return gaps
    raise EmberError(f"The course has no gaps in {path}. `ember list` shows them all.")


def _nearest(library: Snapshot, gaps: list[Gap], line: int) -> Gap:
    """The gap whose function holds the line, or else is the closest to it."""
    source = library.files.get(gaps[0].file, b"")
    offset = sum(map(len, source.splitlines(keepends=True)[: max(line - 1, 0)]))

    def distance(gap: Gap) -> float:
        if library.has(gap) and library.region(gap).holds(line):
            return -1
        function = find_definition(source, gap.name, offset)
        if function is None:
            return float("inf")
        return max(function.start - offset, offset - function.stop + 1, 0)

    return min(gaps, key=distance)
