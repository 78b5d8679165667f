"""`ember train` and `run`, which put the student's library to work."""

from pathlib import Path

from ..errors import EmberError
from ..grading.progress import judging
from ..grading.training import Training, read_text
from ..output.items import line
from ..output.printing import show, show_json
from .common import open_workspace

INTERRUPTED = 130


def train(
    name: str, seed: int, text: Path | None, prompt: str | None, model: Path | None, json: bool
) -> int:
    from ..output.milestones import result_json, train_in_place

    workspace = open_workspace()
    lesson = workspace.course.find_milestone(name)
    assert lesson.milestone
    if text and not lesson.milestone.takes_text:
        raise EmberError(f"The milestone {name} has its own data. Leave out `--text`.")
    if text and prompt is not None:
        raise EmberError(
            "`--text` is for training, and `--prompt` for a saved model. Give only one."
        )
    if model and prompt is None:
        raise EmberError(
            '`--model` names the model that continues a prompt. Add `--prompt "TEXT"`.'
        )
    own_text = read_text(text) if text else None
    training = Training(workspace, lesson, lesson.milestone, seed, own_text)
    with judging(workspace) as judge:
        if prompt is not None:
            written = training.write(judge, prompt, model)
            if json:
                show_json(name=name, text=written)
            else:
                show(line(written))
            return 0
        result = train_in_place(training, judge, quiet=json)
    if json:
        show_json(**result_json(training, result))
    return INTERRUPTED if training.stopping else int(not result.reached)


def run(file: Path, args: list[str]) -> int:
    from ..execution.foreground import run_script

    workspace = open_workspace()
    if failure := run_script(workspace.course, workspace.read(), workspace.root, file, args):
        show(line(failure), error=True)
    return int(bool(failure))
