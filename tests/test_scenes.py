"""The scenes of `ember play`: each fits any screen, and shows what it means to show."""

import json
import re
from itertools import pairwise
from random import Random

import numpy as np
import pytest
from rich.cells import cell_len

from ember_cli.execution.actions import RunScript
from ember_cli.grading.scenes import PlayLibrary, find_scene, next_frame
from ember_cli.kit.play import TICK
from tests.harness import COURSE, ROOT

LESSONS = {
    "taxi": "L01",
    "overfit": "L07",
    "backward": "L11",
    "boundary": "L16",
    "race": "L27",
    "attention": "L40",
    "threshold": "L41",
    "tokens": "L43",
    "turning": "L45",
    "top-p": "L47",
}
SIZES = [(20, 5), (21, 40), (45, 14), (63, 21), (64, 16), (64, 21), (80, 23), (100, 50), (200, 6)]
KEYS = ["up", "down", "left", "right", "right", "tab", "backspace", "enter", "home", "", TICK, TICK]
KEYS += [" ", "r", "a", "Z", "7", "猫", "İ"]


class Player:
    """Someone at a scene, with the reference library unless some bodies are given."""

    def __init__(self, judge, name, bodies=None):
        bodies = bodies or {}
        self.judge, self.scene = judge, find_scene(judge, name)
        self.on = PlayLibrary(COURSE.solutions.with_bodies(bodies), list(bodies))
        self.state = None
        self.press("")

    def press(self, *keys, size=(80, 23)):
        for key in keys:
            self.frame = next_frame(self.judge, self.scene, self.on, self.state, key, size)
            self.state, self.picture = self.frame.state, self.frame.picture
        return self.picture

    def numbers(self, pattern):
        """The number that the pattern has # in place of, wherever it matches the picture."""
        number = r" *(-?\d+(?:\.\d+)?)"
        return [float(found) for found in re.findall(pattern.replace("#", number), self.picture)]


def gaps_of(name):
    return [gap for gap in COURSE.gaps if gap.id.startswith(LESSONS[name])]


@pytest.mark.thorough
@pytest.mark.parametrize("name", LESSONS)
def test_any_keys_at_any_size_give_a_picture_that_fits(judge, name):
    player, rng = Player(judge, name), Random(0)
    for width, height in SIZES * 6:
        rows = player.press(rng.choice(KEYS), size=(width, height)).split("\n")
        assert len(rows) <= height
        assert max(map(cell_len, rows)) <= width
        assert len(json.dumps(player.state)) < 10_000
        if name != "taxi":
            keys = player.frame.keys | {"esc": "back", "q": "quit"}
            assert cell_len("  ".join(f"{key} {does}" for key, does in keys.items())) <= 80


@pytest.mark.thorough
@pytest.mark.parametrize("name", LESSONS)
def test_a_scene_runs_on_other_right_bodies_and_says_whose_they_are(judge, name):
    assert "On loan" in Player(judge, name).picture
    rights = {gap: COURSE.guide(gap).right for gap in gaps_of(name)}
    for place in range(max(map(len, rights.values()))):
        bodies = {gap: right[place % len(right)] for gap, right in rights.items() if right}
        assert "Your own" in Player(judge, name, bodies).press("right", TICK, TICK, "tab", "up")


def test_a_higher_degree_overfits_and_ridge_holds_it_back(judge):
    player = Player(judge, "overfit")

    def errors(*keys):
        player.press(*keys)
        return player.numbers("MSE: training#")[0], player.numbers(r"\d   held out#")[0]

    line, curve, held_back = errors(), errors(*["right"] * 5), errors(*["up"] * 4)
    assert curve[0] < held_back[0] < line[0]
    assert curve[1] > 5 * line[1] > 5 * held_back[1]
    assert max(errors(*["right"] * 5, *["up"] * 5)) < 1


def test_the_curve_is_the_one_that_descent_reaches(judge):
    script = b"""
from functools import partial
from ember.basics import fit_linear, ridge_gradient
from exercises.support.overfitting import TRAINING, VALIDATION, curve_rows, score
gradient = partial(ridge_gradient, penalty=0.001)
print(score(VALIDATION, *fit_linear(curve_rows(TRAINING[0], 6), TRAINING[1], 0.25, 5000, gradient)))
"""
    descended = float(judge.runner.run(COURSE.solutions, RunScript(script), 60).output)
    assert f"held out {descended:.2f}" in Player(judge, "overfit").press(*["right"] * 5, "up")


@pytest.mark.parametrize(
    ("tabs", "slopes"),
    [
        (0, {"w": 15, "x": 10, "guess": 5, "y": -5, "miss": 5, "scale": 2, "cost": 1}),
        (1, {"price": 5, "km": 2.5, "fare": 1.25, "share": 8, "tip": 1, "total": 1}),
        (2, {"a": -5, "x": -1, "b": -4, "left": -5, "right": 4, "out": 1}),
        (3, {"y": 6, "guess": -6, "error": 6, "loss": 1}),
    ],
)
def test_what_is_handed_back_adds_up_to_the_slopes(judge, tabs, slopes):
    player = Player(judge, "backward")
    start = player.press(*["tab"] * tabs)
    steps = int(player.numbers(r"step 0 of#")[0])
    player.press("right")
    handed = dict.fromkeys(slopes, 0.0) | {list(slopes)[-1]: 1}
    for _ in range(steps - 2):
        child, amount, parent = re.search(
            r"(\w+) hands (\S+) to (\w+)", player.press("right")
        ).groups()
        assert handed[child] == slopes[child]
        handed[parent] += float(amount)
        assert sorted(player.numbers(r"(?<!its )grad#")) == sorted(handed.values())
    assert handed == slopes
    player.press("right", "right")
    assert sorted(player.numbers("grad#")) == sorted(slopes.values())
    assert player.numbers("moves by#")[0] == pytest.approx(player.numbers(" is#")[0] / 1000)
    assert player.press(*["left"] * steps) == start


@pytest.mark.thorough
def test_the_boundary_learns_what_no_line_can(judge):
    player = Player(judge, "boundary")
    assert player.numbers("right#")[0] < 80
    player.press(*[TICK] * 200, size=(30, 5))
    assert player.numbers("right#")[0] >= 95
    paused = player.press(" ")
    assert not player.frame.moving
    assert player.press(TICK) == paused
    assert "step 0" in player.press("r")


def test_a_network_that_blows_up_says_so_and_can_start_again(judge):
    player = Player(judge, "boundary")
    assert "blew up" in player.press("up", "up", *[TICK] * 15)
    assert not player.frame.moving
    assert "step 0" in player.press("down")
    assert player.frame.moving


def test_the_race_is_that_of_optimisers_that_were_never_interrupted(judge):
    script = b"""
from ember.optim import SGD, Adam
from exercises.support.valley import loss, walk
for kind, settings in (SGD, {}), (SGD, {"momentum": 0.8}), (Adam, {}):
    print(loss(*walk(kind, 30, lr=0.019, **settings)[-1]))
"""
    walked = judge.runner.run(COURSE.solutions, RunScript(script), 60).output.split()
    player = Player(judge, "race")
    player.press(*[TICK] * 30)
    plain, momentum, _ = losses = player.numbers("loss#")
    assert losses == pytest.approx([float(loss) for loss in walked], abs=0.001)
    assert momentum < plain / 10


def test_only_adam_survives_a_high_rate(judge):
    player = Player(judge, "race")
    assert player.press(*["up"] * 5, *[TICK] * 60).count("blew up") == 2
    assert player.numbers("Adam +loss#")[0] < 0.1


def test_the_gpt_looks_back_and_knows_names(judge):
    player = Player(judge, "attention")
    assert "Next: i" in player.press(*"jenn")
    looks = []
    for _ in range(4):
        rows = player.press("right").split("\n")
        above_text = next(row for row, below in pairwise(rows) if ".   j   e   n   n" in below)
        looks.append(tuple(map(int, above_text.split())))
        assert sum(looks[-1]) == pytest.approx(100, abs=3)
    assert len(set(looks)) == 4
    chances = [player.numbers("Next: i#")[0]]
    for keys in ["up"] * 2, ["down"] * 6:
        player.press(*keys)
        chances += player.numbers("Next: i#")
    usual, hot, greedy = chances
    assert hot < usual < greedy == 100
    assert ".jenni_" in player.press("tab")


def test_the_gpt_takes_any_typing_kindly(judge):
    player = Player(judge, "attention")
    assert "Only a to z" in player.press("backspace", "A", "猫")
    assert "text .a.b_" in player.press(" ", "b", "c", "backspace")
    assert "only the last 16" in player.press(*"abcdefghijklm")


def test_the_gpt_is_small_and_holds_only_numbers():
    path = ROOT / "exercises/data/name_writer.npz"
    assert path.stat().st_size < 200_000
    with np.load(path, allow_pickle=False) as archive:
        assert all(archive[name].dtype == np.float16 for name in archive)
