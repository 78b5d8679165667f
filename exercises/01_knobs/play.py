"""Turn a line's two knobs by hand, and watch the line or the loss respond."""

from collections.abc import Sequence
from dataclasses import dataclass

from ember.basics import descend, mae, mse, predict_line
from ember_cli.kit.draw import MARGIN, SHADES, plot
from exercises.support.lines import AREAS, FARES, KM, POPULATIONS, draw_misses
from exercises.support.scenes import State, credit, fit


@dataclass(frozen=True)
class Knob:
    start: float
    low: float
    high: float
    step: float

    def limit(self, setting: float) -> float:
        """The nearest setting that the knob can reach, without float dust such as 0.3000...04."""
        return round(min(max(setting, self.low), self.high), 12) + 0.0

    def place(self, setting: float, places: int) -> int:
        """Which of this many evenly spaced places is nearest to the setting."""
        return round((setting - self.low) / (self.high - self.low) * (places - 1))

    def settings(self, places: int) -> list[float]:
        return [self.low + (self.high - self.low) * i / max(places - 1, 1) for i in range(places)]


@dataclass(frozen=True)
class Scene:
    xs: Sequence[float]
    ys: Sequence[float]
    label: str
    w: Knob
    b: Knob
    rate: float

    def predictions(self, knobs: Sequence[float]) -> list[float]:
        return [predict_line(x, knobs[0], knobs[1]) for x in self.xs]

    def loss(self, knobs: Sequence[float]) -> float:
        return float(mse(self.ys, self.predictions(knobs)))


BY_NAME = {
    "taxi": Scene(KM, FARES, "fare against km", Knob(1, 0, 5, 0.1), Knob(1, -4, 10, 0.2), 0.01),
    "cities": Scene(
        POPULATIONS,
        AREAS,
        "area against population",
        Knob(0.0006, -0.0002, 0.001, 0.00005),
        Knob(0, -1000, 2000, 50),
        5e-14,
    ),
}
SCENES = list(BY_NAME)
TURNS = {"left": (-1, 0), "right": (1, 0), "down": (0, -1), "up": (0, 1)}
SCORING_GAPS = ["L01.predict_line", "L02.mse", "L02.mae"]
STEPPING_GAPS = ["L03.measure_slope", "L03.step_downhill", "L03.descend"]
ROOMY_WIDTH, ROOMY_HEIGHT = 60, 10


def frame(
    scene: str | None, state: State | None, key: str, width: int, height: int, own: Sequence[str]
) -> tuple[State, str, dict[str, str]]:
    state = press(state or begin(scene or SCENES[0]), key)
    roomy = width >= ROOMY_WIDTH and height >= ROOMY_HEIGHT
    status = long_status(state, own, width) if roomy else short_status(state, own, width)
    draw = draw_loss if state["map"] else draw_line
    if roomy:
        picture = draw(state, width, height - len(status) - 2)
    else:  # The axes are drawn outside the screen, and cut off.
        picture = [row[MARGIN:] for row in draw(state, width + MARGIN, height - len(status))[:-2]]
    keys = {
        "←→": "w",
        "↑↓": "b",
        "f": "coarse" if state["fine"] else "fine",
        "tab": "line" if state["map"] else "loss map",
        "d": "downhill",
        "s": "scene",
    }
    return state, fit(status + picture, width, height), keys


def begin(name: str) -> State:
    starts = {each: [scene.w.start, scene.b.start] for each, scene in BY_NAME.items()}
    modes = {"fine": False, "map": False, "stepped": False}
    return {"scene": name, "knobs": starts, "best": starts, **modes}


def press(state: State, key: str) -> State:
    """The state after a key. Each scene keeps its own knobs and its own best."""
    name = state["scene"]
    scene, (w, b) = BY_NAME[name], state["knobs"][name]
    if key == "s":
        return state | {"scene": SCENES[(SCENES.index(name) + 1) % len(SCENES)]}
    if key == "f":
        return state | {"fine": not state["fine"]}
    if key == "tab":
        return state | {"map": not state["map"]}
    if key == "d":
        w, b = descend(scene.loss, [w, b], scene.rate, 1)
    elif key in TURNS:
        across, up = TURNS[key]
        size = 0.1 if state["fine"] else 1
        w, b = w + across * size * scene.w.step, b + up * size * scene.b.step
    else:
        return state
    knobs = [scene.w.limit(float(w)), scene.b.limit(float(b))]
    best = min(state["best"][name], knobs, key=scene.loss)
    return state | {
        "knobs": state["knobs"] | {name: knobs},
        "best": state["best"] | {name: best},
        "stepped": key == "d",
    }


def readings(state: State) -> tuple[str, str, str]:
    """The present MSE, the present MAE and the best MSE so far, as text."""
    name = state["scene"]
    scene, knobs = BY_NAME[name], state["knobs"][name]
    size = float(mae(scene.ys, scene.predictions(knobs)))
    return spell(scene.loss(knobs)), spell(size), spell(scene.loss(state["best"][name]))


def spell(score: float) -> str:
    return f"{score:.0f}" if score >= 100 else f"{score:.2f}" if score >= 1 else f"{score:.4f}"


def gaps_in_use(state: State) -> list[str]:
    return STEPPING_GAPS if state["stepped"] else SCORING_GAPS


def long_status(state: State, own: Sequence[str], width: int) -> list[str]:
    name = state["scene"]
    (w, b), (best_w, best_b) = state["knobs"][name], state["best"][name]
    squared, size, best = readings(state)
    return [
        f"{name}   w = {w:<9.4g} b = {b:<7.4g} MSE {squared:<8} MAE {size}",
        f"best so far: MSE {best}, at w = {best_w:.4g}, b = {best_b:.4g}",
        credit(gaps_in_use(state), own, width),
    ]


def short_status(state: State, own: Sequence[str], width: int) -> list[str]:
    w, b = state["knobs"][state["scene"]]
    squared, size, best = readings(state)
    record = f"best {best} "
    whose = credit(gaps_in_use(state), own, width - len(record))
    return [f"w {w:.3g} b {b:.4g}", f"MSE {squared} MAE {size}", record + whose]


def draw_line(state: State, width: int, height: int) -> list[str]:
    scene, (w, b) = BY_NAME[state["scene"]], state["knobs"][state["scene"]]
    style = {"x_label": scene.label, "width": width, "height": height}
    return draw_misses(scene.xs, scene.ys, w, b, **style).split("\n")


def draw_loss(state: State, width: int, height: int) -> list[str]:
    """The MSE as shades, with w across and b up."""
    name, columns = state["scene"], width - MARGIN
    scene = BY_NAME[name]
    ws, bs = scene.w.settings(columns), scene.b.settings(height)
    losses = [[scene.loss([w, b]) for w in ws] for b in bs]
    low, high = min(map(min, losses)), max(map(max, losses))

    def shade(loss: float) -> str:
        share = ((loss - low) / (high - low)) ** 0.4  # the root spreads the shades over the floor
        return SHADES[min(int(share * len(SHADES)), len(SHADES) - 1)]

    cells = [[shade(loss) for loss in row] for row in losses]
    for mark, (w, b) in (("+", state["best"][name]), ("@", state["knobs"][name])):
        cells[scene.b.place(b, height)][scene.w.place(w, columns)] = mark
    axes = plot(
        x=(scene.w.low, scene.w.high),
        y=(scene.b.low, scene.b.high),
        x_label="w →  b ↑  @ you  + best  blank: low",
        width=width,
        height=height,
    ).split("\n")
    return [axis[:MARGIN] + "".join(row) for axis, row in zip(axes, reversed(cells))] + axes[-2:]
