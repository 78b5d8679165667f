"""`ember train` and `run`, which put the student's library to work."""

from contextlib import suppress
from pathlib import Path

from ..errors import EmberError
from ..grading.programs import raise_if_unfinished
from ..grading.progress import judging
from ..grading.training import Training
from ..output.items import line
from ..output.printing import show, show_json
from ..workspace.documents import read_document
from .common import INTERRUPTED, open_workspace
from .train_options import chosen_options, resumed_file, split


def train_help(words: list[str]) -> None:
    from ..output.train_help import milestone_help, milestones_help

    if (name := split(words).name) is None:
        course = None
        with suppress(EmberError):
            course = open_workspace().course
        return show(*milestones_help(course), prose=True)
    training = _training(name)
    with judging(training.workspace) as judge:
        show(*milestone_help(training.milestone, training.writes_text(judge)), prose=True)


def _training(name: str) -> Training:
    workspace = open_workspace()
    lesson = workspace.course.find_milestone(name)
    assert lesson.milestone
    return Training(workspace, lesson, lesson.milestone)


def train(
    typed: list[str],
    seed: int,
    text: Path | None,
    prompt: str | None,
    named: str | None,
    json: bool,
) -> int:
    words = split(typed)
    if (name := words.name) is None:
        raise EmberError("Name a milestone. `ember train --help` lists them.")
    training, resuming = _training(name), "resume" in words.values
    is_pretrained = training.milestone.pretrained
    model = Path(named) if named and not is_pretrained else None
    training.chosen = chosen_options(training.milestone, words, prompting=prompt is not None)
    if text and not training.milestone.takes_text:
        raise EmberError(f"The milestone {name} has its own data. Leave out `--text`.")
    if prompt is not None and (text or resuming):
        option = "--text" if text else "--resume"
        raise EmberError(
            f"`{option}` is for training, and `--prompt` for a saved model. Give only one."
        )
    if model and prompt is None and not resuming:
        raise EmberError(
            '`--model` names the model that continues a prompt. Add `--prompt "TEXT"`.'
        )
    if resuming:
        training.resume = training.saved_model(resumed_file(words) or model)
    training.seed, training.text = seed, read_document(text) if text else None
    with judging(training.workspace) as judge:
        judge.runner.start()
        from ..output.milestones import result_json, train_in_place  # While the runner starts.

        if prompt is not None:
            written = training.write(judge, prompt, model)
            if json:
                show_json(name=name, text=written)
            else:
                show(line(written))
            return 0
        if is_pretrained:
            from .chat import published_model

            raise_if_unfinished(training.workspace.read(), training.lesson, "This milestone")
            training.pretrained = published_model(judge, named, yes="yes" in words.values)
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
