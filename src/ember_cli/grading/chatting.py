"""Run the course's chat.py, with a published model on the student's library."""

from dataclasses import dataclass
from pathlib import Path

from ..course.lesson import Lesson
from ..course.reachable import reachable
from ..course.snapshot import Snapshot
from ..errors import EmberError
from ..execution.actions import CallFunction, Talk
from ..execution.limits import MOST_MEMORY
from ..execution.runner import Listener
from .judge import Judge
from .programs import finished_part, run_program
from .progress import judge_all


@dataclass(frozen=True)
class Model:
    folder: Path
    memory: float
    """The limit of a run with it, in bytes."""
    programs: list[Path]
    """The course's files that run it: chat.py, and those that it imports."""


def inspect_model(judge: Judge, lesson: Lesson, folder: Path) -> Model:
    """Refuse a model that the course has no code for, or the computer no room."""
    import psutil  # Slow to import.

    task = CallFunction(lesson.chat_path, "inspect", (str(folder.resolve()),))
    run = run_program(judge, judge.course.solutions, task, "The chat")
    if run.value > (free := psutil.virtual_memory().available):
        raise EmberError(
            f"This model needs about {run.value / 1e9:.1f} GB of memory, and {free / 1e9:.1f} GB "
            "is free. Close other programs, or choose a smaller model."
        )
    read = (Path(file) for file in run.reach.files if file.endswith(".py"))
    programs = [path for path in read if path.is_relative_to(judge.course.root)]
    return Model(folder.resolve(), MOST_MEMORY + run.value, programs)


def library_for(judge: Judge, whole: Snapshot, model: Model) -> Snapshot:
    """With its wrong gaps blank. Those that the chat cannot reach are not waited for."""
    gaps = reachable(judge.course.gaps, whole, map(Path.read_bytes, model.programs))
    return finished_part(whole, judge_all(judge, whole, gaps))


def talk(judge: Judge, library: Snapshot, model: Model, task: Talk, listener: Listener) -> None:
    run_program(judge, library, task, "The chat", listener, model.memory)
