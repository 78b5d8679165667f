"""A whole course, read from its folder."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from functools import cache, cached_property
from pathlib import Path

from ..errors import EmberError
from . import version
from .bodies import stub
from .given import with_imports
from .guide import Guide, read_guide, read_titles
from .lesson import Lab, Lesson, read_lesson
from .snapshot import Gap, Snapshot
from .summary import Term, read_summary
from .tables import Table

FORMAT = 1


class Course:
    def __init__(self, root: Path, within: Snapshot | None = None) -> None:
        """`within` leaves out the gaps that this older library does not have yet."""
        self.root = root
        if not (root / "info.toml").is_file():
            raise EmberError(
                f"{root} is not a course: it has no info.toml. Name a course's folder."
            )
        info = Table.read(root / "info.toml")
        if (found := info.get("format", int)) != FORMAT:
            raise info.error(f"This ember reads format {FORMAT}, not {found}. Upgrade ember.")
        self.title = info.only("format", "title", "parts").get("title", str)
        self.solutions = Snapshot.read(root / "solutions")
        self.version = version.version_of(self.solutions)
        self.lessons = self._read_lessons(info)
        self._validate(info)
        if within:
            self.lessons = [cut for lesson in self.lessons if (cut := _cut(lesson, within)).labs]
        self._lessons = {gap: lesson for lesson in self.lessons for gap in lesson.gaps}
        self.gaps = list(self._lessons)
        files = [file for file in self.solutions.files if not within or file in within.files]
        self.gaps_by_file: dict[str, list[Gap]] = {file: [] for file in files}
        for gap in self.gaps:
            self.gaps_by_file[gap.file].append(gap)
        self.guide = cache(self._guide)
        self.titles = cache(self._titles)
        self.solution = cache(self.solutions.text)

    def _read_lessons(self, info: Table) -> list[Lesson]:
        for name, reason in self.solutions.unreadable.items():
            raise EmberError(reason, str(self.solution_path(name)))
        for name in self.solutions.files:
            for problem in self.solutions.layout(name).problems:
                raise EmberError(problem.message, str(self.solution_path(name)), problem.line)
        gaps = {gap.id: gap for gap in self.solutions.gaps}
        lessons = []
        for part in info.tables("parts", "title", "lessons"):
            for name in part.each("lessons", str):
                if not re.fullmatch(r"\d{2,}_\w+", name):
                    raise info.error(f"A lesson is named like 01_first_steps, not {name!r}.")
                folder = self.root / "exercises" / name
                lessons.append(read_lesson(folder, part.get("title", str), gaps))
        return lessons

    def _validate(self, info: Table) -> None:
        listed = [gap for lesson in self.lessons for gap in lesson.gaps]
        if not listed:
            raise info.error("A course needs one or more [[parts]] with lessons.")
        if version.FILE not in self.solutions.files:
            raise EmberError("This file is missing. Add it.", str(self.solution_path(version.FILE)))
        for things in (self.lessons, listed, self.solutions.gaps):
            for name, count in Counter(thing.id for thing in things).items():
                if count > 1:
                    raise info.error(f"The course has {name} more than once.")
        for gap in set(self.solutions.gaps).difference(listed):
            path, line = self.solution_path(gap.file), self.solutions.region(gap).line - 1
            raise EmberError(f"No lesson's [[labs]] list the gap {gap.id}.", str(path), line)

    def solution_path(self, file: str) -> Path:
        return self.root / "solutions" / file.partition("/")[2]

    def lesson_of(self, gap: Gap) -> Lesson:
        return self._lessons[gap]

    def lab_of(self, gap: Gap) -> Lab:
        return self.lesson_of(gap).lab_of(gap)

    def before(self, gap: Gap) -> list[Gap]:
        return self.gaps[: self.gaps.index(gap)]

    def after(self, gap: Gap) -> list[Gap]:
        return self.gaps[self.gaps.index(gap) + 1 :]

    def _guide(self, gap: Gap) -> Guide:
        return read_guide(self.lesson_of(gap).guide_path(gap))

    def _titles(self, gap: Gap) -> dict[str, str]:
        return read_titles(self.lesson_of(gap).checks_path(gap))

    def stubs(self, gaps: Iterable[Gap]) -> dict[Gap, str]:
        return {gap: stub(self.guide(gap).what) for gap in gaps}

    @cached_property
    def handout(self) -> Snapshot:
        """The library as a student gets it."""
        return self.solutions.with_bodies(self.stubs(self.gaps))

    def through(self, lesson: Lesson) -> list[Gap]:
        """The gaps from the first to the lesson's last."""
        return [*self.before(lesson.gaps[0]), *lesson.gaps]

    def lendable(self, library: Snapshot, gap: Gap) -> str:
        """The gap's solution, made to work in this library."""
        return with_imports(self.solution(gap), library, self.solutions, gap.file)

    @cached_property
    def playgrounds(self) -> list[Path]:
        return [path for lesson in self.lessons if (path := lesson.folder / "play.py").is_file()]

    @cached_property
    def terms(self) -> list[Term]:
        return [term for lesson in self.lessons for term in read_summary(lesson).terms]

    def chat_lesson(self) -> Lesson:
        for lesson in self.lessons:
            if lesson.chat:
                return lesson
        raise EmberError("This course has no chat. If there is a newer one, run `ember update`.")

    def find_milestone(self, name: str) -> Lesson:
        lessons = {lesson.milestone.name: lesson for lesson in self.lessons if lesson.milestone}
        for known, lesson in lessons.items():
            if known.lower() == name.lower():
                return lesson
        if name.lower() == "chat" and any(lesson.chat for lesson in self.lessons):
            raise EmberError("The chat has nothing to train. Run `ember chat`.")
        raise EmberError(
            f"There is no milestone {name}. This course has: {', '.join(lessons) or 'none'}."
        )


def _cut(lesson: Lesson, library: Snapshot) -> Lesson:
    labs = (replace(lab, gaps=tuple(filter(library.has, lab.gaps))) for lab in lesson.labs)
    return replace(lesson, labs=tuple(lab for lab in labs if lab.gaps))


def installed_course() -> Path:
    """The course that came with ember: inside the wheel, or at the top of a checkout."""
    package = Path(__file__).parent.parent
    return package / "bundled" if (package / "bundled").is_dir() else package.parent.parent
