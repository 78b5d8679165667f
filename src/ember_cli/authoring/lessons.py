"""Prove a lesson's text: its cells print what it shows, and its answers are computed."""

import re
from collections.abc import Iterator
from difflib import unified_diff

from ..course.bodies import BLANK
from ..course.lesson import Lesson
from ..course.questions import NumberQuestion
from ..course.summary import read_summary
from ..course.tables import read_text
from ..course.text import (
    Cell,
    LabLink,
    MilestoneLink,
    PlayLink,
    Prose,
    cells_with_gaps_ahead,
    read_blocks,
    with_outputs,
)
from ..errors import EmberError
from ..execution.actions import RunScript
from ..grading.healing import run_healed
from ..grading.judge import Judge
from ..grading.scenes import find_scene
from ..workspace.files import write_whole
from .gaps import why

MISTYPED = re.compile(r"[`~]{3}(.*\bcell\b| *output\b)|<details>")
"""What was meant to be a cell, its output or a question's answer."""
LATEX = re.compile(r"\$\$|\\(frac|sum|cdot|partial|sqrt)\b")


def prove_lesson(judge: Judge, lesson: Lesson) -> Iterator[str]:
    """What is wrong with the lesson's text."""
    blocks = read_blocks(lesson)
    read_summary(lesson)
    if tuple(block.lab for block in blocks if isinstance(block, LabLink)) != lesson.labs:
        yield "lesson.md needs one `### Lab N: Title` heading for each lab, in order."
    if lesson.milestone and not any(isinstance(block, MilestoneLink) for block in blocks):
        yield f"lesson.md needs the heading `### Milestone: {lesson.milestone.name}`."
    if lesson.milestone and not (lesson.folder / "milestone.py").is_file():
        yield "milestone.py is missing."
    if lesson.chat and not lesson.chat_path.is_file():
        yield "chat.py is missing."
    for block in blocks:
        if isinstance(block, NumberQuestion):
            yield from _prove_answer(judge, lesson, block)
        elif isinstance(block, PlayLink):
            if not find_scene(judge, block.scene, lesson):
                yield f"No play.py has the scene {block.scene}."
        elif isinstance(block, Prose) and MISTYPED.match(block.text):
            yield f"This is shown as plain text. Is it mistyped? {block.text.splitlines()[0]}"
        elif isinstance(block, Prose) and LATEX.search(block.text):
            yield f"A terminal cannot show LaTeX: {block.text}"
    for cell, output in _run_cells(judge, lesson):
        if output != _tidy(cell.output):
            changes = list(unified_diff(cell.output.split("\n"), output.split("\n"), n=0))[3:]
            yield "\n".join([f"The cell on line {cell.line} prints something else.", *changes])


def _prove_answer(judge: Judge, lesson: Lesson, question: NumberQuestion) -> Iterator[str]:
    script = RunScript(f"import math\nprint(float({question.expression}))".encode())
    run = run_healed(judge.runner, judge.course.solutions, script, lesson.seconds)
    if run.failure or not question.accepts(float(run.output)):
        computed = run.failure.text if run.failure else run.output.strip()
        yield f"The answer on line {question.line} is {question.answer}; its code gives {computed}."


def _run_cells(judge: Judge, lesson: Lesson) -> Iterator[tuple[Cell, str]]:
    course = judge.course
    for cell, ahead in cells_with_gaps_ahead(lesson):
        blank = dict.fromkeys([*ahead, *course.after(lesson.gaps[-1])], BLANK)
        library = course.solutions.with_bodies(blank)
        run = run_healed(judge.runner, library, RunScript(cell.code.encode()), lesson.seconds)
        if run.failure:
            path = str(lesson.folder / "lesson.md")
            raise EmberError(f"This cell fails: {why(run, library)}", path, cell.line)
        yield cell, _tidy(run.output)


def _tidy(output: str) -> str:
    """Without the spaces at line ends, which editors drop."""
    return "".join(line.rstrip() + "\n" for line in output.rstrip().split("\n"))


def write_outputs(judge: Judge, lesson: Lesson) -> None:
    path = lesson.folder / "lesson.md"
    outputs = dict(_run_cells(judge, lesson))
    write_whole(path, with_outputs(read_text(path), outputs).encode())
