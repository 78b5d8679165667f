"""Run a milestone on the student's library, and keep the model that it makes."""

import tempfile
import time
import unicodedata
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from ..course.bodies import is_loan
from ..course.lesson import Lesson, Milestone
from ..course.snapshot import Snapshot
from ..errors import EmberError
from ..execution.actions import CallFunction, Train
from ..execution.limits import MOST_MEMORY
from ..execution.messages import News, Position, Progress
from ..execution.runner import Listener
from ..kit.milestone import Outcome, Value
from ..workspace.documents import write_document
from ..workspace.models import newest_model, save_model
from ..workspace.workspace import Workspace
from .chatting import Model
from .judge import Judge
from .programs import STEP_SECONDS, finished_part, progress_through, run_program


@dataclass(frozen=True)
class Result:
    outcome: Outcome
    seconds: float
    model: Path | None
    written: dict[Path, Path | None]
    """Each output, with where its earlier content is kept."""
    borrowed: int
    """How many of the gaps up to the milestone's lesson are borrowed."""

    @property
    def reached(self) -> bool:
        value, target = self.outcome.value, self.outcome.target
        return value >= target if self.outcome.higher_is_better else value <= target


@dataclass
class Training:
    """One run of a milestone. Another thread may read it, and set `stopping`."""

    workspace: Workspace
    lesson: Lesson
    milestone: Milestone
    seed: int = 0
    text: str | None = None
    chosen: dict[str, Value] = field(default_factory=dict)
    resume: Path | None = None
    pretrained: Model | None = None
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
        task = Train(self._path, self.seed, str(model.resolve()), defaults, self.chosen, self.text)
        pretrained = str(self.pretrained.folder) if self.pretrained else None
        return task._replace(resume=resume, pretrained=pretrained)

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
        def follow(news: News) -> bool:
            if not isinstance(news, Progress):
                return True
            self.step, self.total, self.sample = news.step, news.total, news.sample
            self.losses = self.losses + news.losses
            return not self.stopping

        whole, course = self.workspace.read(), judge.course
        progress = progress_through(judge, whole, self.lesson, self._path.read_bytes())
        library = finished_part(whole, progress)
        with tempfile.TemporaryDirectory(prefix="ember-") as scratch:
            draft = Path(scratch, "model.npz")
            task = self._task(draft)
            if not progress.is_done(*progress.verdicts):
                # One step finds a gap that is only needed at the end, ahead of the wait.
                self._perform(judge, library, task, lambda news: isinstance(news, Position))
            began = time.monotonic()
            outcome: Outcome = self._perform(judge, library, task, follow)
            seconds = time.monotonic() - began
            name = self.milestone.name
            model = save_model(self.workspace, name, draft) if draft.exists() else None
        if outcome.metric is None:
            outcome = replace(outcome, metric=self.milestone.metric)
        if outcome.higher_is_better is None:
            outcome = replace(outcome, higher_is_better=self.milestone.higher_is_better)
        outputs = {Path(str(self.chosen[name])): text for name, text in outcome.outputs.items()}
        written = {path: write_document(self.workspace, path, outputs[path]) for path in outputs}
        loans = (is_loan(whole.text(it), course.solution(it)) for it in course.through(self.lesson))
        return Result(outcome, seconds, model, written, sum(loans))

    def write(self, judge: Judge, prompt: str, model: Path | None = None) -> str:
        """Continue the prompt with a saved model: by default the newest."""
        name = self.milestone.name
        if not self.writes_text(judge):
            raise EmberError(
                f"The model of the milestone {name} does not write text. Leave out `--prompt`."
            )
        model = self.saved_model(model)
        whole = self.workspace.read()
        progress = progress_through(judge, whole, self.lesson, self._path.read_bytes())
        library = finished_part(whole, progress)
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
        memory = self.pretrained.memory if self.pretrained else MOST_MEMORY
        return run_program(judge, library, task, "This milestone", follow, memory).value
