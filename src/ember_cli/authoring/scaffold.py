"""Start a course, a lesson or a gap from a small one that already passes `ember dev check`."""

import itertools
import json
import re
from pathlib import Path

from ..course.course import FORMAT, Course
from ..course.lesson import Lesson, slug
from ..course.snapshot import Gap, module_name
from ..course.tables import read_text
from ..errors import EmberError
from ..workspace.files import write_whole
from .renaming import make_room, refuse_unless_new
from .sync import refuse_edits, sync

TEMPLATES = Path(__file__).parent / "templates"
LAST_LESSON = re.compile(r"""(?sm).*^\s*lessons\s*=\s*\[(?:[^\]]*["']\d+_\w+["'])?""")
LAST_GAP = re.compile(r"""(?sm).*^\s*gaps\s*=\s*\[[^\]]*["'][\w.]+["']""")


def new_course(root: Path) -> Path:
    if root.exists() and (root.is_file() or any(root.iterdir())):
        raise EmberError(f"{root} already exists, and is left alone. Name a new folder.")
    title = json.dumps(root.resolve().name, ensure_ascii=False)
    info = (
        f'format = {FORMAT}\ntitle = {title}\n\n[[parts]]\ntitle = "Beginnings"\nlessons = [\n]\n'
    )
    write_whole(root / "info.toml", info.encode())
    write_whole(root / "solutions/__init__.py", b'"""The library that you are building."""\n')
    write_whole(root / ".gitignore", b".ember/\n__pycache__/\n")
    return _add_lesson(root, 1, "First steps", None)


def new_lesson(course: Course, title: str, following: Lesson | None) -> Path:
    """At the end, or else in the place of `following`."""
    refuse_edits(course.root)
    if following is None:
        number = max(int(old.number) for old in course.lessons) + 1
        return _add_lesson(course.root, number, title, None)
    make_room(course, number := int(following.number))
    return _add_lesson(course.root, number, title, f"{number + 1:02}_")


def _filled(template: str, words: dict[str, str]) -> str:
    return re.sub(r"@(\w+)@", lambda found: words[found[1]], read_text(TEMPLATES / template))


def _add_lesson(root: Path, number: int, title: str, ahead_of: str | None) -> Path:
    folder = root / "exercises" / f"{number:02}_{slug(title) or 'lesson'}"
    names = (
        f"lesson_{number:02}{'' if count == 1 else f'_{count}'}" for count in itertools.count(1)
    )
    name = next(name for name in names if not (root / "solutions" / f"{name}.py").exists())
    info = read_text(root / "info.toml")
    place = (
        re.search(rf"""(?=["']{ahead_of}\w+["'])""", info) if ahead_of else LAST_LESSON.match(info)
    )
    if not place:
        raise EmberError("Write each part's lessons as `lessons = [...]`.", str(root / "info.toml"))
    if folder.exists():
        raise EmberError(
            f"{folder} already exists, and is left alone. Move it, or add it to info.toml."
        )
    words = {"NN": f"{number:02}", "MODULE": name, "NAME": "double", "TITLE": title}
    words["QUOTED"] = json.dumps(title, ensure_ascii=False)
    for file in ("lesson.md", "lesson.toml", "double.toml", "test_double.py"):
        write_whole(folder / file, _filled(f"{file}.txt", words).encode())
    module = f'"""Lesson {number:02}."""\n\n\n{_filled("function.py.txt", words)}'
    write_whole(root / "solutions" / f"{name}.py", module.encode())
    if ahead_of:
        entry = f'"{folder.name}",\n    '
    else:
        entry = f'{"" if place[0].endswith("[") else ","}\n    "{folder.name}"'
    write_whole(root / "info.toml", (info[: place.end()] + entry + info[place.end() :]).encode())
    sync(Course(root))
    return folder


def new_gap(course: Course, lesson: Lesson, name: str) -> Path:
    """A new function at the end of the lesson's last file, as the last gap of its last lab."""
    refuse_edits(course.root)
    gap = Gap(f"{lesson.id}.{name}", lesson.gaps[-1].file)
    refuse_unless_new(course, gap)
    source, path = course.solutions.files[gap.file], course.solution_path(gap.file)
    if re.search(rf"(?m)^(def |class )?{name}\b|import .*\b{name}\b", source.decode()):
        raise EmberError(f"The name `{name}` is taken in this file. Choose another.", str(path))
    outline = read_text(lesson.folder / "lesson.toml")
    if not (last := LAST_GAP.match(outline)):
        raise EmberError("Write each lab's gaps as `gaps = [...]`.", str(lesson.folder))
    module = module_name(gap.file).partition(".")[2]
    words = {"NN": lesson.number, "MODULE": module, "NAME": name}
    write_whole(lesson.guide_path(gap), _filled("double.toml.txt", words).encode())
    write_whole(lesson.checks_path(gap), _filled("test_double.py.txt", words).encode())
    write_whole(path, source.rstrip() + f"\n\n\n{_filled('function.py.txt', words)}".encode())
    outline = f'{last[0]}, "{name}"{outline[last.end() :]}'
    write_whole(lesson.folder / "lesson.toml", outline.encode())
    sync(Course(course.root))
    return path
