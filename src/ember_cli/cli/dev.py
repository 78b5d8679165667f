"""`ember dev`, the commands for course authors."""

from pathlib import Path

from ..authoring import lessons, prove, scaffold, sync
from ..course.course import Course
from ..course.targets import find
from ..errors import EmberError
from ..grading.cache import Cache
from ..grading.pool import parallel_map
from ..output.items import counted, say
from ..output.printing import show
from ..output.proofs import show_proofs


def _course() -> Course:
    for folder in (Path.cwd(), *Path.cwd().parents):
        if (folder / "info.toml").is_file():
            return Course(folder)
    raise EmberError(
        "There is no info.toml here or above. Go to a course, or run `ember dev new DIR`."
    )


def new(folder: Path | None, lesson: str | None) -> None:
    if folder and not lesson:
        made = scaffold.new_course(folder)
    elif lesson and not folder:
        made = scaffold.new_lesson(_course(), " ".join(lesson.split()))
    else:
        raise EmberError("Name a folder for a new course, or add a lesson with `--lesson TITLE`.")
    show(say(f"Made {made}. Edit it, then run `ember dev sync` and `ember dev check`."))


def regenerate() -> None:
    changed = sync.sync(_course())
    show(say(f"Wrote {', '.join(changed)}." if changed else "ember/ already matches solutions/."))


def cells(target: str | None) -> None:
    course = _course()
    chosen = list(
        dict.fromkeys(map(course.lesson_of, find(course, target) if target else course.gaps))
    )
    count = len(list(parallel_map(course, Cache(course), lessons.write_outputs, chosen)))
    show(say(f"Ran the cells of {counted(count, 'lesson')}."))


def check(target: str | None, survivors: bool) -> int:
    course = _course()
    wanted = prove.proofs(course, find(course, target) if target else course.gaps)
    return int(not show_proofs(prove.prove(course, wanted), len(wanted), survivors))
