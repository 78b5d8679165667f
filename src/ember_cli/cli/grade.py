"""`ember grade`."""

from glob import glob
from pathlib import Path

from ..classroom.marking import mark_class
from ..course.course import Course, installed_course
from ..course.targets import find_all
from ..errors import EmberError
from ..output import marks as drawing
from ..output.items import BLANK, NOTE, line
from ..output.printing import show, show_json
from ..output.waiting import tracked
from ..workspace.documents import encoded, refuse_as_output
from ..workspace.files import write_whole


def _expanded(typed: str) -> list[str]:
    """The shells of Windows leave a `*` to the program."""
    return [typed] if Path(typed).exists() else sorted(glob(typed)) or [typed]


def grade(
    folders: list[str],
    lessons: str | None,
    root: Path | None,
    seed: int,
    csv: Path | None,
    json: bool,
) -> None:
    course = Course((root or installed_course()).resolve())
    folders = list(dict.fromkeys(folder for typed in folders for folder in _expanded(typed)))
    gaps = find_all(course, lessons.split(",")) if lessons else course.gaps
    if csv:
        refuse_as_output(csv, [])
        folders = [it for it in folders if Path(it).resolve() != csv.resolve()]  # From a `*`.
        for folder in (it for it in folders if csv.resolve().is_relative_to(Path(it).resolve())):
            raise EmberError(f"The sheet would be inside the hand-in {folder}. Put it elsewhere.")
    if not any(Path(folder).is_dir() for folder in folders):
        raise EmberError("None of those is a folder. Name one folder for each student.")
    found = tracked(mark_class(course, gaps, seed, folders), "Marking", len(folders))
    by_folder = {each.folder: each for each in found}
    marks = [by_folder[folder] for folder in folders]
    if json:
        show_json(students=list(map(drawing.marks_json, marks)))
    else:
        show(*drawing.report_lines(marks))
    if csv:
        write_whole(csv, encoded(drawing.sheet(course, gaps, marks)))
    if csv and not json:
        show(BLANK, line((f"Wrote {csv}.", NOTE)))
