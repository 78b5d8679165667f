"""Race plain descent, momentum and Adam down one narrow valley, all at the same learning rate."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from ember.module import Parameter
from ember.optim import SGD, Adam, Optimizer
from ember_cli.kit.play import TICK, Frame
from exercises.support.scenes import UPWARDS, State, credit, first_that_fits, fit, turned
from exercises.support.sketch import Sketch
from exercises.support.valley import loss

SCENES = ["race"]
GAPS = ["L27.SGD.update_velocity", "L27.Adam.update_averages", "L27.Adam.step"]
RATES = [0.001, 0.003, 0.01, 0.019, 0.021, 0.03, 0.1, 0.3, 1]
START = [1.0, 5.0]
LAST_STEP = 150
HOME, BLOWN_UP = 0.01, 1e4
"""The loss under which a racer has arrived, and that over which it is lost."""
FLOOR_VIEW, WALL_VIEW = (-1.5, 5.3), (-1.25, 1.25)
LOWEST_LANE = 3
LEGEND = "The valley from above: S is the start, X the lowest point, ░ the steep walls."


class Racer(NamedTuple):
    make: Callable[[list[Parameter], float], Optimizer]
    memories: list[str]
    """The attributes in which the optimiser keeps something from one step to the next."""


RACERS = {
    "plain SGD": Racer(SGD, []),
    "momentum": Racer(partial(SGD, momentum=0.8), ["velocities"]),
    "Adam": Racer(Adam, ["means", "squares", "counts"]),
}


def frame(
    scene: str | None, state: State | None, key: str, width: int, height: int, own: Sequence[str]
) -> Frame:
    state = press(state or begin(0.019), key)
    keys = {"↑↓": "learning rate", "space": "go on" if state["paused"] else "pause", "r": "restart"}
    rate, step = state["rate"], state["step"]
    note = "paused" if state["paused"] else "" if is_running(state) else "Try another rate."
    rows = [
        first_that_fits(
            width,
            f"learning rate {rate:g}   step {step} of {LAST_STEP}   {note}",
            f"rate {rate:g} step {step}",
        ),
        credit(GAPS, own, width),
    ]
    lane_height = (height - len(rows)) // len(RACERS) - 1
    if lane_height % 2 == 0:  # The floor needs a middle row.
        lane_height -= 1
    has_lanes = lane_height >= LOWEST_LANE
    if has_lanes and len(rows) + len(RACERS) * (lane_height + 1) < height:
        rows.append(first_that_fits(width, LEGEND, "S start  X goal"))
    for name, run in state["runs"].items():
        rows.append(label(name, run, width))
        if has_lanes:
            rows += draw_lane(run, width, lane_height)
    return Frame(state, fit(rows, width, height), keys, moving=is_running(state))


def begin(rate: float) -> State:
    run = {"place": START, "trail": [START], "memories": {}, "home": None}
    return {"rate": rate, "step": 0, "paused": False, "runs": dict.fromkeys(RACERS, run)}


def press(state: State, key: str) -> State:
    rate = turned(state["rate"], RATES, UPWARDS.get(key, 0))
    if key == "r" or rate != state["rate"]:
        return begin(rate)
    if key == " ":
        return state | {"paused": not state["paused"]}
    if key == TICK and is_running(state):
        runs = {
            name: run if has_blown_up(run) else advance(RACERS[name], run, rate)
            for name, run in state["runs"].items()
        }
        return state | {"step": state["step"] + 1, "runs": runs}
    return state


def is_running(state: State) -> bool:
    return not state["paused"] and state["step"] < LAST_STEP


def has_blown_up(run: State) -> bool:
    return not loss(*run["place"]) < BLOWN_UP


def advance(racer: Racer, run: State, rate: float) -> State:
    """One step, by a new optimiser that is told what the one before it remembered."""
    knobs = Parameter(np.array(run["place"]))
    optimizer = racer.make([knobs], rate)
    for name, kept in run["memories"].items():
        getattr(optimizer, name)[knobs] = np.array(kept) if isinstance(kept, list) else kept
    loss(knobs[0], knobs[1]).backward()
    optimizer.step()
    place = knobs.data.tolist()
    is_first_arrival = run["home"] is None and loss(*place) < HOME
    return {
        "place": place,
        "trail": [*run["trail"], [round(knob, 2) for knob in place]],
        "memories": {
            name: np.asarray(getattr(optimizer, name)[knobs]).tolist() for name in racer.memories
        },
        "home": len(run["trail"]) if is_first_arrival else run["home"],
    }


def label(name: str, run: State, width: int) -> str:
    if has_blown_up(run):
        reading, news = "blew up", f"at step {len(run['trail']) - 1}"
    else:
        height = loss(*run["place"])
        reading = f"loss {height:.3f}" if height < 100 else f"loss {height:.0f}"
        news = f"(first under {HOME} at step {run['home']})" if run["home"] else ""
    line = f"{name:<9} {reading}"
    return first_that_fits(
        width,
        (f"── {line} {news}".rstrip() + " ").ljust(width, "─"),
        line,
        f"{name:<9} {reading.removeprefix('loss ')}",
    )


def draw_lane(run: State, width: int, height: int) -> list[str]:
    """The valley from above, with b across and a upwards."""
    sketch = Sketch(width, height, FLOOR_VIEW, WALL_VIEW)
    sketch.line((b, a) for a, b in run["trail"])
    sketch.write((0, 0), "X")
    sketch.write((START[1], START[0]), "S")
    a, b = run["place"]
    sketch.write((b, a), "●")
    for wall in -1, 1:
        sketch.write((sum(FLOOR_VIEW) / 2, wall), "░" * (width + 1), behind=True)
    return sketch.rows()
