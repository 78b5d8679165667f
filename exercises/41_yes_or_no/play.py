"""Slide a threshold across the jars, and watch precision, recall and accuracy."""

from collections.abc import Sequence

import numpy as np

from ember.arrays import Array
from ember.binary import precision_and_recall, stable_sigmoid
from ember_cli.kit.play import Frame
from exercises.support.jars import COUNT, best_logits, jars
from exercises.support.scenes import (
    ACROSS,
    UPWARDS,
    State,
    bar,
    credit,
    first_that_fits,
    fit,
    turned,
)

SCENES = ["threshold"]
GAPS = ["L41.stable_sigmoid", "L41.precision_and_recall"]
KEYS = {"←→": "threshold", "↑↓": "cracked jars"}
THRESHOLDS = [0, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 0.9, 1]
CRACKED = [10, 50, 250, 1000, 2500]
EIGHTHS_UP = " ▁▂▃▄▅▆▇█"
MARGIN, CELL = 8, 5
ROOMY_WIDTH, ROOMY_HEIGHT = 72, 16
ROWS_OF_TEXT = 14


def frame(
    scene: str | None, state: State | None, key: str, width: int, height: int, own: Sequence[str]
) -> Frame:
    state = state or {"threshold": 0.5, "cracked": 50}
    threshold = turned(state["threshold"], THRESHOLDS, ACROSS.get(key, 0))
    cracked = int(turned(state["cracked"], CRACKED, UPWARDS.get(key, 0)))
    readings, targets = jars(1, cracked)
    chances = stable_sigmoid(best_logits(readings.data[:, 0], cracked))
    precision, recall = precision_and_recall(chances, targets, threshold)
    misses = int(np.sum(chances[targets == 1] < threshold))
    alarms = int(np.sum(chances[targets == 0] >= threshold))
    metrics = {"precision": precision, "recall": recall, "accuracy": 1 - (misses + alarms) / COUNT}

    title = first_that_fits(
        width,
        f"threshold {threshold:g}   {cracked:,} of {COUNT:,} jars are cracked",
        f"at {threshold:g}, 1 in {COUNT // cracked}",
    )
    tally = first_that_fits(
        width,
        f"hits {cracked - misses:,}   misses {misses:,}   false alarms {alarms:,}",
        f"missed {misses} false {alarms}",
    )
    gauges = [gauge(name, share, width) for name, share in metrics.items()]
    if width >= ROOMY_WIDTH and height >= ROOMY_HEIGHT:
        picture = heaps(chances, targets, threshold, min((height - ROWS_OF_TEXT) // 2, 6))
        rows = [title, credit(GAPS, own, width), "", *picture, "", tally, *gauges]
    else:
        rows = [title, *gauges, tally, credit(GAPS, own, width)]
    return Frame({"threshold": threshold, "cracked": cracked}, fit(rows, width, height), KEYS)


def gauge(name: str, share: float, width: int) -> str:
    label = f"{name:9} {share:6.1%} "
    return label + (bar(share, min(width - len(label), 50)) if width > len(label) else "")


def heaps(chances: Array, targets: Array, threshold: float, height: int) -> list[str]:
    """How many jars of each kind lie between one threshold and the next."""
    cut = THRESHOLDS.index(threshold)

    def row(label: str, cells: Sequence[str]) -> str:
        line = "".join(f" {cell:>{CELL - 1}}" for cell in cells) + " "
        return label.ljust(MARGIN) + line[: cut * CELL] + "┃" + line[cut * CELL + 1 :]

    before = "passed ".rjust(MARGIN + cut * CELL)
    rows = [before + ("┃ stopped" if threshold < 1 else "┃")]
    for target, label in enumerate(["whole", "cracked"]):
        counts = np.histogram(chances[targets == target], THRESHOLDS)[0]
        eighths = np.ceil(8 * height * counts / max(counts.max(), 1)).astype(int)
        for level in reversed(range(height)):
            blocks = np.clip(eighths - 8 * level, 0, 8)
            rows.append(row("", [EIGHTHS_UP[block] * (CELL - 1) for block in blocks]))
        rows.append(row(label, [str(count) for count in counts]))
    ticks = "".join(f"{tick:g}".replace("0.", ".").center(CELL) for tick in THRESHOLDS)
    caption = "the model's probability of a crack (each heap has its own scale)"
    return [*rows, " " * (MARGIN - CELL // 2) + ticks, " " * MARGIN + caption]
