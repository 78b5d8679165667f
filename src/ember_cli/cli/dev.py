"""`ember dev`, the commands for course authors."""

from pathlib import Path

from ..authoring import lessons, prove, renaming, scaffold, sync
from ..course.course import Course
from ..course.targets import find
from ..errors import EmberError
from ..grading.pool import map_with_new_judges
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


def new(folder: Path | None, lesson: str | None, before: str | None, gap: str | None) -> None:
    if sum(map(bool, (folder, lesson, gap))) != 1 or (before and not lesson):
        raise EmberError(
            "Name a folder for a new course, or add to one with `--lesson TITLE [--before L02]` "
            "or `--gap L02.NAME`."
        )
    if folder:
        made = scaffold.new_course(folder)
    elif lesson:
        course = _course()
        following = course.lesson_of(find(course, before)[0]) if before else None
        made = scaffold.new_lesson(course, " ".join(lesson.split()), following)
        if following:
            show(say("The later lessons have new numbers. Mend any prose that names them."))
    else:
        course, (target, _, name) = _course(), str(gap).rpartition(".")
        owner = course.lesson_of(find(course, target)[0]) if target else course.lessons[-1]
        made = scaffold.new_gap(course, owner, name)
    show(say(f"Made {made}. Edit it, then run `ember dev sync` and `ember dev check`."))


def rename(target: str, name: str) -> None:
    gap, *others = find(course := _course(), target)
    if others:
        raise EmberError(f"{target} stands for several gaps. Name one, such as {gap.id}.")
    renamed = renaming.rename_gap(course, gap, name)
    show(say(f"{gap.id} is now {renamed.id}. Code that calls it by its old name still works."))


def regenerate() -> None:
    changed = sync.sync(_course())
    show(say(f"Wrote {', '.join(changed)}." if changed else "ember/ already matches solutions/."))


def cells(target: str | None) -> None:
    course = _course()
    chosen = list(
        dict.fromkeys(map(course.lesson_of, find(course, target) if target else course.gaps))
    )
    count = len(list(map_with_new_judges(course, lessons.write_outputs, chosen)))
    show(say(f"Ran the cells of {counted(count, 'lesson')}."))


def check(target: str | None, survivors: bool) -> int:
    course = _course()
    wanted = prove.proofs(course, find(course, target) if target else course.gaps)
    return int(not show_proofs(prove.prove(course, wanted), len(wanted), survivors))
