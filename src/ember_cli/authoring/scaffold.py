"""Start a course or a lesson from a small one that already passes `ember dev check`."""

import json
import re
from pathlib import Path

from ..course.course import FORMAT, Course
from ..course.lesson import slug
from ..course.tables import read_text
from ..errors import EmberError
from ..workspace.files import write_whole
from .sync import refuse_edits, sync

TEMPLATES = Path(__file__).parent / "templates"
LAST_LESSON = re.compile(r"""(?sm).*^\s*lessons\s*=\s*\[(?:[^\]]*["']\d+_\w+["'])?""")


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
    return _add_lesson(root, 1, "First steps")


def new_lesson(course: Course, title: str) -> Path:
    refuse_edits(course.root)
    return _add_lesson(course.root, max(int(old.number) for old in course.lessons) + 1, title)


def _add_lesson(root: Path, number: int, title: str) -> Path:
    folder = root / "exercises" / f"{number:02}_{slug(title) or 'lesson'}"
    module = root / "solutions" / f"lesson_{number:02}.py"
    info = read_text(root / "info.toml")
    if not (last := LAST_LESSON.match(info)):
        raise EmberError("Write each part's lessons as `lessons = [...]`.", str(root / "info.toml"))
    for path in filter(Path.exists, (folder, module)):
        raise EmberError(
            f"{path} already exists, and is left alone. Move it, or add it to info.toml."
        )
    words = {"NN": f"{number:02}", "QUOTED": json.dumps(title, ensure_ascii=False), "TITLE": title}
    for template in TEMPLATES.glob("*.txt"):
        text = re.sub(r"@(\w+)@", lambda found: words[found[1]], read_text(template))
        write_whole(
            module if template.stem == "module.py" else folder / template.stem, text.encode()
        )
    entry = f'{"" if last[0].endswith("[") else ","}\n    "{folder.name}"'
    write_whole(root / "info.toml", (last[0] + entry + info[last.end() :]).encode())
    sync(Course(root))
    return folder
