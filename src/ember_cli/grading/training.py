"""Run a milestone on the student's library, and keep the model that it makes."""

import tempfile
import time
import unicodedata
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ..course.lesson import Lesson, Milestone
from ..course.snapshot import Snapshot
from ..errors import EmberError, Unfinished
from ..execution.actions import CallFunction, Train
from ..execution.messages import Position, Progress
from ..execution.runner import Listener
from ..workspace.models import newest_model, save_model
from ..workspace.workspace import Workspace
from .healing import run_healed
from .judge import Judge
from .outside import import_damage
from .programs import finished_part, gap_needed, progress_through
from .verdict import explain

LARGEST_TEXT = 20_000_000
STEP_SECONDS = 60.0
"""The time limit from one report of progress to the next."""


@dataclass(frozen=True)
class Result:
    value: float
    target: float
    reached: bool
    seconds: float
    picture: str
    model: Path | None
    borrowed: int
    """How many of the gaps up to the milestone's lesson are borrowed."""


@dataclass
class Training:
    """One run of a milestone. Another thread may read it, and set `stopping`."""

    workspace: Workspace
    lesson: Lesson
    milestone: Milestone
    seed: int = 0
    text: str | None = None
    chosen: dict[str, float] = field(default_factory=dict)
    resume: Path | None = None
    stopping: bool = False
    step: int = 0
    total: int = 0
    losses: list[float] = field(default_factory=list)
    sample: str = ""

    @property
    def _path(self) -> Path:
        return self.lesson.folder / "milestone.py"

    def _task(self, model: Path) -> Train:
        defaults = {option.name: option.default for option in self.milestone.options}
        resume = str(self.resume.resolve()) if self.resume else None
        return Train(
            self._path, self.seed, str(model.resolve()), defaults, self.chosen, self.text, resume
        )

    def saved_model(self, named: Path | None) -> Path:
        """The one named, or else the newest."""
        name = self.milestone.name
        if not (model := named or newest_model(self.workspace, name)):
            raise EmberError(f"`ember train {name}` has saved no model. Run it first.")
        if not model.is_file():
            message = "There is no such file. Name a model that `ember train` saved."
            raise EmberError(message, str(model))
        return model

    def run(self, judge: Judge) -> Result:
        def follow(news: Progress | Position) -> bool:
            if isinstance(news, Position):
                return True
            self.step, self.total, self.sample = news.step, news.total, news.sample
            self.losses = self.losses + news.losses
            return not self.stopping

        progress = progress_through(judge, whole := self.workspace.read(), self.lesson)
        library = finished_part(whole, progress)
        with tempfile.TemporaryDirectory(prefix="ember-") as scratch:
            draft = Path(scratch, "model.npz")
            task = self._task(draft)
            if not progress.is_done(*progress.verdicts):
                # One step finds a gap that is only needed at the end, ahead of the wait.
                self._perform(judge, library, task, lambda news: isinstance(news, Position))
            began = time.monotonic()
            value, target, picture = self._perform(judge, library, task, follow)
            seconds = time.monotonic() - began
            name = self.milestone.name
            model = save_model(self.workspace, name, draft) if draft.exists() else None
        reached = value >= target if self.milestone.higher_is_better else value <= target
        return Result(
            value, target, reached, seconds, picture, model, progress.counts()["borrowed"]
        )

    def write(self, judge: Judge, prompt: str, model: Path | None = None) -> str:
        """Continue the prompt with a saved model: by default the newest."""
        name = self.milestone.name
        if not self.writes_text(judge):
            raise EmberError(
                f"The model of the milestone {name} does not write text. Leave out `--prompt`."
            )
        model = self.saved_model(model)
        whole = self.workspace.read()
        library = finished_part(whole, progress_through(judge, whole, self.lesson))
        prompt = unicodedata.normalize("NFC", prompt)
        task = self._task(model)._replace(prompt=prompt)
        return str(self._perform(judge, library, task, None))

    def writes_text(self, judge: Judge) -> bool:
        names = CallFunction(self._path, "__dir__")
        run = judge.runner.run(judge.course.solutions, names, STEP_SECONDS)
        return bool(run.failure) or "prompt" in run.value

    def _perform(
        self, judge: Judge, library: Snapshot, task: Train, follow: Listener | None
    ) -> Any:
        run = run_healed(judge.runner, library, task, STEP_SECONDS, follow)
        if damage := import_damage(run, library, judge.course):
            raise damage.as_error()
        if gap := gap_needed(run, library):
            raise Unfinished(
                f"This milestone needs {gap.id}, which does not pass yet. Finish it in "
                "`ember watch`, or borrow it with `ember start` at a later gap.",
                gap.file,
                library.region(gap).line,
            )
        if run.failure and run.failure.kind == "Refusal":
            raise EmberError(run.failure.text)
        if run.failure:
            raise Unfinished(f"The milestone stopped. {explain(run.failure, library)}")
        return run.value


def read_text(path: Path) -> str:
    """A student's own text to train on."""
    if not path.is_file():
        raise EmberError("There is no such file. Name a text file.", str(path))
    if path.stat().st_size > LARGEST_TEXT:
        message = f"This is over the limit of {LARGEST_TEXT // 10**6} MB. Use a part."
        raise EmberError(message, str(path))
    not_text = EmberError("This is not UTF-8 text. Save it as UTF-8, and try again.", str(path))
    try:
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        raise not_text from error
    if "\0" in text:
        raise not_text
    if not text.strip():
        raise EmberError("This file is empty. Name one that holds some pages of text.", str(path))
    return unicodedata.normalize("NFC", text)
