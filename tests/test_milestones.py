"""A milestone's own options, and resuming a run."""

import json
import signal

import numpy as np
import pytest

from tests.harness import COURSE, Terminal

TEXT = "".join(f"The cat {n % 7} sat on mat {n % 13}.\n" for n in range(400))
TINY = ["--text", "text", "--width", "8", "--heads=2", "--layers", "1", "--context", "8"]


@pytest.fixture
def student(graduate):
    (graduate.root / "text").write_text(TEXT)
    return graduate


def train(student, *args):
    return json.loads(student.run("train", *args, "--json", status=None).stdout)


def same_models(student, *numbers):
    first, *others = (dict(np.load(student.root / f"models/gpt-{n}.npz")) for n in numbers)
    return all(np.array_equal(first[name], it[name]) for it in others for name in first)


@pytest.mark.thorough
def test_help_lists_the_milestones_and_each_ones_options(student):
    assert "digits-cnn" in student.run("train", "--help").stdout
    said = student.run("train", "gpt", "--help").stdout
    names = "steps width layers heads context rate resume temperature top-k max-tokens merges"
    assert all(f"--{name} " in said for name in names.split())
    said = student.run("train", "moons", "-h").stdout
    assert "--rate" in said
    assert "--prompt" not in said


@pytest.mark.parametrize(
    ("args", "words"),
    [
        ("", "Name a milestone"),
        ("gpt --steps 0", "whole number from 1"),
        ("gpt --steps 1.5", "whole number"),
        ("gpt --steps", "whole number"),
        ("gpt --rate nan", "a number from"),
        ("gpt --rate -1", "not '-1'"),
        ("gpt --stesp 5", "no option `--stesp`"),
        ("gpt 5", "belongs to no option"),
        ("gpt --width 10", "among 4 heads"),
        ("gpt --width 4096 --layers 100", "GB of memory"),
        ("gpt --context 4096", "GB of memory"),
        ("gpt --text text --context 1500 --heads 1 --batch-size 1", "too few for a context"),
        ("gpt --temperature 1", "needs `--prompt`"),
        ("gpt --prompt a --steps 5", "cannot go with"),
        ("gpt --resume", "saved no model"),
        ("moons --resume", "no option"),
        ("penguins --rate 50", "smaller `--rate`"),
        ("curve --rate 50", "smaller `--rate`"),
    ],
)
def test_a_bad_value_is_refused(student, args, words):
    assert words in student.run("train", *args.split(), status=2).stderr
    assert not (student.root / "models").exists()


@pytest.mark.parametrize(
    "lesson", [it for it in COURSE.lessons[:39] if it.milestone], ids=lambda it: it.id
)
def test_a_small_milestone_follows_each_of_its_options(student, lesson):
    name, options = lesson.milestone.name, lesson.milestone.options
    least = [f"--{it.name}={it.least}" for it in options if it.name != "batch-size"]
    result = train(student, *least, name)
    assert result["reached"] is False
    if name == "names":
        assert student.run("train", name, "--prompt", "ma").stdout.startswith("Ma")


@pytest.mark.slow
def test_a_run_that_is_made_longer_equals_one_that_was_long_from_the_start(student):
    whole = train(student, "gpt", *TINY, "--merges", 9, "--steps", 60, "--seed", 3)
    train(student, "gpt", *TINY, "--merges", 9, "--steps", 20, "--seed", 3)
    for wrong, words in (("--width=16", "--width 8"), ("--steps=20", "has had 20 steps")):
        assert words in train(student, "gpt", "--resume", "--text=text", wrong)["error"]["message"]
    assert "another text" in train(student, "gpt", "--resume", "--steps=60")["error"]["message"]
    resumed = train(student, "gpt", "--resume", "models/gpt-2.npz", "--text=text", "--steps=60")
    assert resumed["value"] == whole["value"]
    assert same_models(student, 1, 3)
    assert not same_models(student, 1, 2)

    def written(*args):
        return train(student, "gpt", "--prompt", "The", *args)["text"]

    assert written("--temperature=0", "--seed=1") == written("--top-k=1", "--seed=2")
    assert 3 < len(written("--max-tokens=2")) < 40 < len(written())

    (student.root / "models/gpt-3.resume.npz").write_text("damaged")
    assert "is damaged" in train(student, "gpt", "--resume", "--text=text")["error"]["message"]
    (student.root / "models/gpt-3.resume.npz").unlink()
    assert train(student, "gpt", "--resume", "--text=text", "--steps=200")["value"] < whole["value"]


@pytest.mark.slow
def test_a_run_that_is_stopped_and_resumed_equals_an_unbroken_one(student):
    args = ["gpt", *TINY, "--steps", "1500"]
    with Terminal(student, "train", *args) as terminal:
        terminal.see("of 1500")
        terminal.child.kill(signal.SIGINT)
        assert terminal.ended() == 130
        terminal.see("--resume")
    train(student, "gpt", "--resume", "--text", "text")
    train(student, *args)
    assert same_models(student, 2, 3)
