"""Walk backwards through a small graph, and watch each node hand its grad to its parents."""

import operator
from collections.abc import Sequence
from textwrap import wrap
from typing import NamedTuple

from ember.value import Value, topological_order
from ember_cli.kit.play import Frame
from exercises.support.scenes import ACROSS, State, credit, first_that_fits, fit
from exercises.support.sketch import Point, Sketch

SCENES = ["backward"]
GAPS = ["L11.topological_order", "L11.Value.backward"]
KEYS = {"→": "step", "←": "undo", "tab": "another graph"}
OPERATIONS = {"+": operator.add, "-": operator.sub, "*": operator.mul}
NUDGE = 0.001
ROOMY_WIDTH, ROOMY_HEIGHT = 64, 21
WIDEST_DRAWING, TALLEST_GAP = 90, 5


class Node(NamedTuple):
    recipe: float | str
    """A number, or two earlier names with an operation between them."""
    level: int
    """Counted from the top."""
    across: float
    """From 0 at the left to 1 at the right."""


class Handover(NamedTuple):
    child: str
    parent: str
    side: int
    """Which of the child's two parents this is: 0 or 1."""
    slope: float
    grad: float
    """The child's grad, which is complete by its turn."""

    @property
    def amount(self) -> float:
        return self.grad * self.slope


Graph = dict[str, Node]  # The root comes last.
GRAPHS: dict[str, Graph] = {
    "a chain": {
        "w": Node(2, 0, 0.12),
        "x": Node(3, 0, 0.44),
        "guess": Node("w * x", 1, 0.28),
        "y": Node(4, 1, 0.6),
        "miss": Node("guess - y", 2, 0.44),
        "scale": Node(5, 2, 0.82),
        "cost": Node("miss * scale", 3, 0.63),
    },
    "a shared node": {
        "price": Node(2, 0, 0.12),
        "km": Node(4, 0, 0.48),
        "fare": Node("price * km", 1, 0.3),
        "share": Node(0.25, 1, 0.86),
        "tip": Node("fare * share", 2, 0.64),
        "total": Node("fare + tip", 3, 0.3),
    },
    "a diamond": {
        "a": Node(1, 0, 0.1),
        "x": Node(3, 0, 0.5),
        "b": Node(8, 0, 0.9),
        "left": Node("a + x", 1, 0.3),
        "right": Node("x - b", 1, 0.7),
        "out": Node("left * right", 2, 0.5),
    },
    "one parent twice": {
        "y": Node(7, 0, 0.3),
        "guess": Node(4, 0, 0.7),
        "error": Node("y - guess", 1, 0.5),
        "loss": Node("error * error", 2, 0.5),
    },
}


def frame(
    scene: str | None, state: State | None, key: str, width: int, height: int, own: Sequence[str]
) -> Frame:
    titles = list(GRAPHS)
    state = state or begin(titles[0])
    if key == "tab":
        state = begin(titles[(titles.index(state["graph"]) + 1) % len(titles)])
    title, graph = state["graph"], GRAPHS[state["graph"]]
    values = build(graph)
    root = values[root_of(graph)]
    root.backward()
    walk = handovers(values, state["turns"])

    # Step 1 gives the root its grad, each handover is a step, and the last step checks the result.
    last = len(walk) + 2
    step = min(max(state["step"] + ACROSS.get(key, 0), 0), last)
    done = walk[: max(step - 1, 0)]
    latest = done[-1] if done and step < last else None
    grads = dict.fromkeys(graph, 0.0) | {root_of(graph): min(step, 1)}
    for handover in done:
        grads[handover.parent] += handover.amount
    if latest:
        story = tell_handover(latest, grads[latest.parent], walk[len(done) :])
    elif step == last:
        grads = {name: value.grad for name, value in values.items()}
        story = tell_check(graph, grads)
    else:
        story = tell_start(root_of(graph), step)

    heading = first_that_fits(
        width,
        f"Graph {titles.index(title) + 1} of {len(titles)}: {title}   step {step} of {last}",
        f"{title} {step}/{last}",
    )
    rows = [heading, credit(GAPS, own, width)]
    if width >= ROOMY_WIDTH and height >= ROOMY_HEIGHT:
        told = wrap(story.what, width) + wrap(story.why, width)
        rows += [*draw(graph, values, grads, walk, latest, width, height - 6), "", *told]
    else:
        told = wrap(story.what, width)
        rows += told if len(told) <= height - 2 else wrap(story.in_brief, width)
        rows += ["", *tabulate(graph, values, grads, width)]
    return Frame(state | {"step": step}, fit(rows, width, height), KEYS)


def begin(title: str) -> State:
    """The order of the turns is kept, as `topological_order` need not give the same one twice."""
    values = build(GRAPHS[title])
    names = {value: name for name, value in values.items()}
    order = topological_order(values[root_of(GRAPHS[title])])
    return {"graph": title, "step": 0, "turns": [names[value] for value in reversed(order)]}


def root_of(graph: Graph) -> str:
    return list(graph)[-1]


def build(graph: Graph, nudged: str | None = None) -> dict[str, Value]:
    values: dict[str, Value] = {}
    for name, node in graph.items():
        if isinstance(node.recipe, str):
            left, sign, right = node.recipe.split()
            values[name] = OPERATIONS[sign](values[left], values[right])
        else:
            values[name] = Value(node.recipe + (NUDGE if name == nudged else 0.0))
    return values


def handovers(values: dict[str, Value], turns: list[str]) -> list[Handover]:
    """All that was handed back when `backward` filled in these Values' grads."""
    names = {value: name for name, value in values.items()}
    return [
        Handover(child, names[parent], side, values[child].local_slopes[side], values[child].grad)
        for child in turns
        for side, parent in enumerate(values[child].parents)
    ]


class Story(NamedTuple):
    what: str
    why: str
    in_brief: str


def tell_start(root: str, step: int) -> Story:
    if step == 0:
        return Story(
            "Every grad starts at 0. Press → to walk back from the bottom.",
            "Parents are above their children. The local slopes are in brackets.",
            "Every grad is 0. Press → to begin.",
        )
    return Story(
        f"{root} is the root, so its grad is 1.",
        f"Raise {root} by 1, and {root} rises by 1.",
        f"{root} gets grad 1.",
    )


def tell_handover(handover: Handover, total: float, to_come: list[Handover]) -> Story:
    child, parent, amount = handover.child, handover.parent, spell(handover.amount)
    grad, slope = spell(handover.grad), spell(handover.slope)
    why = f"{parent} had {spell(total - handover.amount)}, adds {amount}, and has {spell(total)}."
    if owing := [later.child for later in to_come if later.parent == parent]:
        why += f" More is to come from {owing[0]}."
    else:
        why += " Its grad is complete."
    return Story(
        f"{child} hands {amount} to {parent}: its grad {grad} * the local slope {slope}.",
        why,
        f"{child} hands {parent} {grad} * {slope} = {amount}",
    )


def tell_check(graph: Graph, grads: dict[str, float]) -> Story:
    """Nudge the input that is used most often, and compare."""
    root = root_of(graph)
    used = " ".join(str(node.recipe) for node in graph.values()).split()
    name = max((name for name, node in graph.items() if node.level == 0), key=used.count)
    moved = build(graph, nudged=name)[root].data - build(graph)[root].data
    return Story(
        f"Done. backward says that the grad of {name} is {spell(grads[name])}.",
        f"Check: raise {name} by {NUDGE}, and {root} moves by {spell(round(moved, 5))}.",
        f"Done. {name} has grad {spell(grads[name])}.",
    )


def spell(number: float) -> str:
    return f"{number + 0.0:g}"


def descale(name: str, node: Node, value: Value) -> str:
    formula = f" = {node.recipe}" if isinstance(node.recipe, str) else ""
    return f"{name}{formula} = {spell(value.data)}"


def draw(
    graph: Graph,
    values: dict[str, Value],
    grads: dict[str, float],
    walk: list[Handover],
    latest: Handover | None,
    width: int,
    height: int,
) -> list[str]:
    """Each node takes two rows. Points are counted in characters from the top left."""
    width, levels = min(width, WIDEST_DRAWING), graph[root_of(graph)].level
    stride = min((height - 2) // levels, TALLEST_GAP + 2)
    rows = stride * levels + 2
    sketch = Sketch(width, rows, (0, width), (rows, 0))

    def spot(name: str, right: float, down: float) -> Point:
        return int(graph[name].across * width) + 0.5 + right, graph[name].level * stride + down

    for handover in walk:
        is_twin = len(set(values[handover.child].parents)) == 1
        aside = 8 * handover.side - 4 if is_twin else 0
        start, end = spot(handover.parent, aside, 2.1), spot(handover.child, aside, -0.1)
        lean = min(max(end[0] - start[0], -3), 3)
        sketch.line([(start[0] + lean, start[1]), (end[0] - lean, end[1])])
        middle = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2 + 0.01
        sketch.write(middle, f"({spell(handover.slope)})")
        if handover == latest:
            sketch.write((middle[0], middle[1] - 1), f" ●↑ {spell(handover.amount)} ")
    for name, node in graph.items():
        grad = f"grad {spell(grads[name])}"
        is_busy = latest is not None and name in (latest.child, latest.parent)
        sketch.write(spot(name, 0, 0.5), descale(name, node, values[name]))
        sketch.write(spot(name, 0, 1.5), f"● {grad} ●" if is_busy else grad)
    return sketch.rows()


def tabulate(
    graph: Graph, values: dict[str, Value], grads: dict[str, float], width: int
) -> list[str]:
    """For a screen too small for the drawing: a row for each node, parents first."""
    labels = {name: descale(name, node, values[name]) for name, node in graph.items()}
    if max(map(len, labels.values())) + len("  grad -0.25") > width:
        labels = {name: name for name in graph}
    indent = max(map(len, labels.values()))
    return [f"{label:<{indent}}  grad {spell(grads[name])}" for name, label in labels.items()]
