"""Draw a milestone: its progress while it trains, and its result."""

import math
import signal
import sys
from contextlib import nullcontext
from typing import Any

from rich.live import Live
from rich.text import Text

from ..grading.judge import Judge
from ..grading.training import Result, Training
from ..kit.draw import plot
from .items import BAD, BLANK, GOOD, NOTE, Item, bar, counted, line, picture, say
from .printing import WIDEST, console, is_terminal, lay_out, show

CURVE_POINTS = 100


def _figure(number: float) -> str:
    return f"{number:,.0f}" if 1e3 <= abs(number) < 1e12 else f"{number:.4g}"


def progress_lines(training: Training, width: int, height: int) -> list[Item]:
    title = line((training.milestone.title, "bold"), wrap=False)
    if not (losses := training.losses):
        return [title, line("Checking your gaps, and getting ready…")]
    size = math.ceil(len(losses) / CURVE_POINTS)
    groups = (losses[first : first + size] for first in range(0, len(losses), size))
    curve = [(n * size + 1, sum(group) / len(group)) for n, group in enumerate(groups)]
    status = f" step {training.step} of {training.total}, loss {_figure(curve[-1][1])}"
    sample = picture(training.sample)[:8] if training.sample else []
    rows = max(2, min(8, height - len(sample) - 5))
    drawn = plot(lines=[curve], x=(0, training.total), x_label="step", width=width - 2, height=rows)
    steps = line(*bar(training.step, training.total, 24), status, wrap=False)
    return [title, steps, *picture(drawn), *sample]


def result_lines(training: Training, result: Result) -> list[Item]:
    milestone, outcome = training.milestone, result.outcome
    side = "at least" if outcome.higher_is_better else "at most"
    score = f"{outcome.metric} {_figure(outcome.value)}, target {side} {_figure(outcome.target)}"
    said, mark = ("Reached", ("✓ ", GOOD)) if result.reached else ("Missed", ("✗ ", BAD))
    early = f", stopped at step {training.step}" if training.stopping else ""
    items = [BLANK, *picture(outcome.picture), BLANK]
    items.append(
        line((f"{said}: {score}", "bold"), f" ({result.seconds:.1f} s{early}).", lead=mark)
    )
    if result.borrowed:
        total = len(training.workspace.course.before(training.lesson.gaps[-1])) + 1
        items.append(
            say(f"It ran with {counted(result.borrowed, 'borrowed gap')}, of {total} so far.", NOTE)
        )
    for path, kept in result.written.items():
        earlier = f" What it held before is now in {kept}." if kept else ""
        items.append(line((f"Wrote {path}.{earlier}", NOTE)))
    if result.model:
        use = f'`ember train {milestone.name} --prompt "TEXT"` continues your words'
        if milestone.pretrained:
            use = f"`ember chat --adapter {result.model}` talks with it"
        items.append(say(f"Saved as {result.model}. {use}.", NOTE))
    return items


def result_json(training: Training, result: Result) -> dict[str, Any]:
    outcome = result.outcome
    return {
        "name": training.milestone.name,
        "metric": outcome.metric,
        "value": outcome.value if math.isfinite(outcome.value) else None,
        "target": outcome.target,
        "reached": result.reached,
        "seconds": round(result.seconds, 2),
        "borrowed": result.borrowed,
    } | ({} if outcome.baseline is None else {"baseline": outcome.baseline})


def train_in_place(training: Training, judge: Judge, quiet: bool) -> Result:
    """Train, and redraw the progress in place. The first Ctrl-C ends it early and in order."""

    def stop(*_: object) -> None:
        if training.stopping or not training.step:
            raise KeyboardInterrupt
        training.stopping = True

    def frame() -> Text:
        width, height = min(screen.width, WIDEST), screen.height - 1
        return Text.from_ansi("\n".join(lay_out(progress_lines(training, width, height), width)))

    signal.signal(signal.SIGINT, stop)
    screen = console(True)
    live = Live(console=screen, get_renderable=frame, transient=True)
    with live if is_terminal(sys.stdout) and not quiet else nullcontext():
        result = training.run(judge)
    if not quiet:
        training.sample = ""
        show(*progress_lines(training, min(screen.width, 80), 11), *result_lines(training, result))
    return result
