"""What a milestone is given, and what it gives back."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

REPORT_SECONDS = 0.1


class Refusal(Exception):
    """The student's text, prompt or model cannot be used. The message says why, and what to do."""


class File(NamedTuple):
    """The value of an option of the kind "file"."""

    name: str
    text: str


Value = float | str | File


@dataclass(frozen=True)
class Outcome:
    """How training went, judged on data that it never saw."""

    value: float
    target: float
    picture: str
    save: Callable[[str], None] | None = None
    """Writes the model to the .npz path that it is given, and perhaps NAME.*.npz beside it."""
    metric: str | None = None
    higher_is_better: bool | None = None
    """These two take the place of those in lesson.toml, where they depend on the data."""
    baseline: float | None = None
    outputs: dict[str, str] = field(default_factory=dict)
    """The text for each option of the kind "output" that was given."""


@dataclass
class Run:
    """One training run: the student's choices, and the way to their screen."""

    seed: int = 0
    text: str | None = None
    tell: Callable[[dict[str, Any]], bool] = lambda progress: True
    """Passes progress on, and answers whether to go on."""
    defaults: dict[str, Any] = field(default_factory=dict)
    chosen: dict[str, Any] = field(default_factory=dict)
    """The options that the student typed."""
    resume: str | None = None
    """The saved model to go on from."""
    memory: float = float("inf")
    """The most bytes that the run may take."""
    pretrained: str | None = None
    """The folder of the published model, for a milestone that asks for one."""
    _losses: list[float] = field(default_factory=list)
    _sample: str = ""

    @property
    def options(self) -> dict[str, Any]:
        """Each declared option's value. It is None if there is neither a choice nor a default."""
        return self.defaults | self.chosen

    def steps(self, total: int, start: int = 0) -> Iterator[int]:
        """Like range(start, total), with a progress bar. It ends early on Ctrl-C."""
        told = 0.0
        for step in range(start, total):
            yield step
            if time.monotonic() - told > REPORT_SECONDS or step == total - 1:
                told = time.monotonic()
                losses, self._losses = self._losses, []
                news = {"step": step + 1, "total": total, "losses": losses, "sample": self._sample}
                if not self.tell(news):
                    return

    def loss(self, value: float) -> None:
        """Add this step's loss to the curve."""
        self._losses.append(float(value))

    def sample(self, text: str) -> None:
        """Show a few lines under the curve, in place of the last ones."""
        self._sample = text
