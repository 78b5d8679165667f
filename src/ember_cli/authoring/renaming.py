"""Give a gap a new name, or lessons new numbers, in every file of a course that has them."""

import keyword
import re
from collections.abc import Callable, Iterable
from pathlib import Path

from ..course.course import Course
from ..course.functions import definitions, find_definition
from ..course.lesson import slug
from ..course.snapshot import Gap
from ..course.tables import read_text
from ..errors import EmberError
from ..workspace.files import write_whole
from .sync import refuse_edits, sync

CODE = re.compile(r"```.*?```|`[^`\n]+`", re.DOTALL)
ALIAS = "{indent}{old} = {new}  # Its earlier name, which other code may still use."


def rewrite(paths: Iterable[Path], change: Callable[[str], str]) -> None:
    for path in paths:
        if (new := change(old := read_text(path))) != old:
            write_whole(path, new.encode())


def texts_of(course: Course) -> list[Path]:
    folders = (course.root / name for name in ("exercises", "solutions"))
    kinds = (".py", ".toml", ".md")
    return [path for folder in folders for path in folder.rglob("*") if path.suffix in kinds]


def refuse_unless_new(course: Course, gap: Gap) -> None:
    """Its name must serve in Python, and as the name of its files."""
    name = gap.name.rpartition(".")[2]
    if (
        not name.isidentifier()
        or keyword.iskeyword(name)
        or slug(gap.name) in ("", "lesson", "summary")
    ):
        raise EmberError(f"{name!r} cannot be a gap's name. Choose one like `count_socks`.")
    lesson = next(it for it in course.lessons if it.id == gap.lesson_id)
    for path in filter(Path.exists, (lesson.guide_path(gap), lesson.checks_path(gap))):
        raise EmberError(f"{path} already exists, and is left alone. Choose another name.")


def rename_gap(course: Course, gap: Gap, name: str) -> Gap:
    """The old name stays as an alias, so that the bodies which students wrote can still call it."""
    refuse_edits(course.root)
    owner, dot, old = gap.name.rpartition(".")
    name, lesson = name.removeprefix(owner + dot), course.lesson_of(gap)
    renamed, source = (
        Gap(f"{lesson.id}.{owner}{dot}{name}", gap.file),
        course.solutions.files[gap.file],
    )
    if "." in name:
        raise EmberError("Give the new name alone. A gap stays in its lesson and its class.")
    refuse_unless_new(course, renamed)
    if any(each.name == renamed.name for each in definitions(source)):
        raise EmberError(f"{gap.file} already has a `{renamed.name}`. Choose another name.")
    function = find_definition(source, gap.name, course.solutions.region(gap).head)
    assert function
    indent, own = function.indent.decode(), source[function.start : function.stop].decode()
    own = re.sub(rf"\bdef +{old}\b", f"def {name}", own, count=1).rstrip()
    own += "\n" * (2 if indent else 3) + ALIAS.format(indent=indent, old=old, new=name) + "\n"
    earlier_alias = rf"\n+{re.escape(ALIAS.format(indent=indent, old=name, new=old))}"
    rest = re.sub(earlier_alias, "", source[function.stop :].decode())
    write_whole(course.solution_path(gap.file), source[: function.start] + (own + rest).encode())

    def in_code(text: str) -> str:
        return re.sub(rf"(?<![\w.]){re.escape(gap.name)}\b", renamed.name, text)

    def in_prose(text: str) -> str:
        return CODE.sub(lambda found: in_code(found[0]), text)

    def in_labs(text: str) -> str:
        quoted = rf"""(["']){re.escape(gap.name)}\1"""
        labs = r"(?m)^\s*gaps\s*=\s*\[[^\]]*\]"
        return re.sub(labs, lambda found: re.sub(quoted, f'"{renamed.name}"', found[0]), text)

    rewrite(texts_of(course), lambda text: re.sub(rf"\b{re.escape(gap.id)}\b", renamed.id, text))
    rewrite([lesson.checks_path(gap)], in_code)
    rewrite([*lesson.folder.glob("*.md"), *lesson.folder.glob("*.toml")], in_prose)
    rewrite([lesson.folder / "lesson.toml"], in_labs)
    lesson.guide_path(gap).rename(lesson.guide_path(renamed))
    lesson.checks_path(gap).rename(lesson.checks_path(renamed))
    sync(Course(course.root))
    return renamed


def make_room(course: Course, number: int) -> None:
    """Move each lesson from that number on up by one."""
    later = [lesson for lesson in course.lessons if int(lesson.number) >= number]
    numbers = {lesson.number: f"{int(lesson.number) + 1:02}" for lesson in later}
    folders = {
        it.folder.name: numbers[it.number] + it.folder.name.removeprefix(it.number) for it in later
    }
    ids = {gap.id: f"L{numbers[it.number]}.{gap.name}" for it in later for gap in it.gaps}
    exercises = course.root / "exercises"
    for name in set(folders.values()) - folders.keys():
        if (exercises / name).exists():
            raise EmberError(f"{exercises / name} is in the way, and is left alone. Move it.")

    def swapped(names: dict[str, str]) -> Callable[[str], str]:
        pattern = re.compile(rf"\b({'|'.join(map(re.escape, names))})\b")
        return lambda text: pattern.sub(lambda found: names[found[0]], text)

    def builds_on(text: str) -> str:
        plain = swapped({str(int(old)): str(int(new)) for old, new in numbers.items()})
        return re.sub(r"(?m)^\s*builds_on\s*=\s*\[[^\]]*\]", lambda found: plain(found[0]), text)

    rewrite(texts_of(course), swapped(ids))
    rewrite((lesson.folder / "lesson.toml" for lesson in course.lessons), builds_on)
    for lesson in sorted(later, key=lambda lesson: -int(lesson.number)):
        lesson.folder.rename(exercises / folders[lesson.folder.name])
    rewrite([course.root / "info.toml"], swapped(folders))
