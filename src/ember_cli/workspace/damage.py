"""What keeps a gap from being judged: a file that is lost or unreadable, or broken markers."""

__lazy_modules__ = ["ember_cli.workspace.mending"]

from dataclasses import dataclass

from ..course.course import Course
from ..course.placement import misplacement
from ..course.snapshot import Gap, Snapshot
from ..errors import EmberError
from .mending import mended


@dataclass(frozen=True)
class Damage:
    """Something wrong outside the gaps."""

    file: str
    line: int | None
    message: str
    way_back: str = ""
    """A command that would mend it, which only the student can run."""

    @property
    def place(self) -> str:
        return f"{self.file}:{self.line}" if self.line else self.file

    def as_error(self) -> DamageError:
        return DamageError(self)


class DamageError(EmberError):
    def __init__(self, damage: Damage) -> None:
        super().__init__(f"{damage.message} {damage.way_back}".strip(), damage.file, damage.line)
        self.damage = damage


def is_lost(library: Snapshot, course: Course, file: str) -> bool:
    """Whether a file of the course has been deleted, or saved with nothing in it."""
    if file not in course.gaps_by_file or file in library.unreadable:
        return False
    if file not in library.files:
        return True
    return not library.files[file].strip() and bool(course.solutions.files[file].strip())


def file_damage(library: Snapshot, course: Course, file: str) -> Damage | None:
    if file in library.unreadable:
        return Damage(file, None, library.unreadable[file])
    if is_lost(library, course, file):
        state = "empty" if file in library.files else "missing"
        way_back = "Put it back, or run `ember reset` for a blank one."
        return Damage(file, None, f"This file is {state}.", way_back)
    source = library.files.get(file, b"")
    if b"\0" in source:
        return Damage(file, 1, "This file is not UTF-8 text: is it UTF-16? Save it as UTF-8.")
    if course.gaps_by_file.get(file) and b"\n" not in source and b"\r" in source:
        return Damage(file, 1, "This file has old Mac line ends (CR). Save it with LF or CRLF.")
    return None


def gap_damage(library: Snapshot, course: Course, gap: Gap) -> Damage | None:
    if damage := file_damage(library, course, gap.file):
        return damage
    if not (misplaced := misplacement(library, course.solutions, gap)):
        return None
    reset = f"Or run `ember reset {gap.id}` for a blank gap; it keeps the rest of the file."
    way_back = reset if mended(library, course, gap) else ""
    return Damage(gap.file, misplaced.line, misplaced.message, way_back)


def first_damage(library: Snapshot, course: Course) -> Damage | None:
    for file, gaps in course.gaps_by_file.items():
        if damage := file_damage(library, course, file):
            return damage
        for gap in gaps:
            if damage := gap_damage(library, course, gap):
                return damage
    return None
