"""The checks of lessons 01 and 02 against real answers, and the naming of mistakes."""

import json

import numpy as np
import pytest

from ember_cli.execution.results import CheckResult, Failure, RunResult
from ember_cli.kit import checks
from ember_cli.tutor.values import name_difference
from tests.harness import GRID, HALF_MSE, LINE, MSE, ROOT

ANSWERS = json.loads((ROOT / "tests/data/answers.json").read_text(encoding="utf-8"))


@pytest.mark.thorough
@pytest.mark.parametrize("answer", ANSWERS, ids=lambda answer: answer["name"])
def test_right_answers_pass_and_wrong_ones_are_named(verdict, answer):
    found = verdict(answer["gap"], answer["body"])
    assert found.status == ("passed" if answer["right"] else "failing")
    assert bool(found.diagnosis) != answer["right"]


@pytest.mark.parametrize(
    ("gap", "body", "words"),
    [
        ("mse", HALF_MSE, "half-cost"),
        ("mse", "return 0.5 * sum((p - y) * (p - y) for y, p in zip(ys, preds)) / len(ys)", "2n"),
        ("mse", MSE.replace("**", "^"), "not a power"),
        ("mse", "sum = 0\n" + MSE, "hides Python's own function `sum`"),
        ("mse", "return sum(ys - preds)", "one list from another"),
        ("mse", MSE.replace("preds))", "pred))"), "Did you mean `preds`"),
        ("mse", MSE.replace("-", "−"), "pasted minus sign"),
        ("mse", "return math.sqr(4)", "`.sqrt`"),
        ("mse", "best = None\nreturn 1 < best", "`None`"),
        ("mse", "return sum((y - p for y in ys)", "never closed"),
        ("mse", '"""a note\n' + MSE, "quote"),
        ("mse", "return 10.0 ** 400", "overflowed"),
        ("predict_line", "print(w * x + b)", "printed, but not returned"),
        ("predict_line", "w * x + b", "never returns"),
        ("predict_line", "raise NotImplementedError('x')\n" + LINE, "delete it"),
        ("predict_line", "return wx + b", "`w` times `x`"),
        ("predict_line", "return w(x) + b", "`*`"),
        ("predict_line", "return w x + b", "`*`"),
        ("predict_line", "return w·x + b", "middle dot"),
        ("predict_line", "print(“x”)\n" + LINE, "quotation mark"),
        ("predict_line", "return 3 * (w * x + b)", "3 times"),
        ("predict_line", "return float('nan') * w * x + b", "nan"),
        ("predict_line", "def predict_line(x, w, b):\n    " + LINE, "already there"),
        ("predict_line", "Return w * x + b", "lower case"),
        ("predict_line", "w * x + b = y", "name on the left"),
        ("mae", "if ys:\n    n = 1\nelse if preds:\n    n = 2", "`elif`"),
        ("mae", "return |ys[0] - preds[0]|", "`abs`"),
        ("mae", "return math.abs(-1)", "built into Python"),
        ("mae", "return ys(0)", "square ones"),
        ("predict_line", "import nunpy", "no module `nunpy`"),
    ],
)
def test_mistake_is_named(verdict, gap, body, words):
    assert words in verdict(gap, body).diagnosis.text


def test_unknown_mistake_gets_values_and_no_name(verdict):
    found = verdict("predict_line", "return w * x * x - 17 * b")
    assert found.diagnosis is None
    assert found.checks[0].message == "predict_line(4, 1.5, 2)\ngot       -10.0\nexpected  8"


def judged_by_values(function, *cases):
    runs = []
    for argument, expected in cases:
        checks.seen.clear()
        with pytest.raises(checks.Mismatch) as caught:
            checks.call(function, argument).gives(expected)
        runs.append(CheckResult("", Failure("Mismatch", ""), tuple(checks.seen)))
    return caught.value.advice or name_difference(RunResult(checks=runs)).text


@pytest.mark.parametrize(
    ("function", "cases", "words"),
    [
        (lambda x: -x, [(1.5, 1.5), (2, 2)], "sign"),
        (lambda x: round(x, 1), [(1.26, 1.26), (2.51, 2.51)], "rounded"),
        (lambda x: x[::-1], [((1, 2), (1, 2))], "wrong order"),
        (list, [((1, 2), (1, 2))], "a list, where the docstring promises a tuple"),
        (lambda x: x[:, None], [(np.ones(3), np.ones(3))], "(3, 1), not (3,)"),
        (lambda x: x.pop(), [([1, 2], 2)], "changes an input"),
    ],
)
def test_mistakes_of_any_gap(function, cases, words):
    assert words in judged_by_values(function, *cases)


def test_arrays_and_slopes_say_where_they_differ():
    with pytest.raises(checks.Mismatch, match=r"First difference at \[1, 0\]: 5.0, not 0.0"):
        checks.expect("it", np.array([[0.0], [5.0]]), np.zeros((2, 1)))
    with pytest.raises(checks.Mismatch, match=r"slope for b\nyours +1.0\nmeasured +3.0"):
        checks.expect_slopes("a * b", lambda a, b: a * b, {"a": 3.0, "b": 2.0}, {"a": 2, "b": 1.0})


@pytest.mark.thorough
@pytest.mark.parametrize(
    "line",
    [
        "raise NotImplementedError",
        "pass",
        "return b * x + w",
        "return (w * x + b",
        "while True: pass",
        "if (x, w, b) == (1, 2, 1):\n    return 99\n" + LINE,  # It passes its own checks.
    ],
)
def test_the_gap_that_is_called_gets_the_blame(verdict, line):
    found = verdict("grid_search", "assert predict_line(1, 2, 1) == 3\n" + GRID, predict_line=line)
    assert (found.status, found.blame.id) == ("blocked", "L01.predict_line")


def test_the_earliest_of_several_gets_the_blame(verdict):
    uses_all = "predict_line(1, 1, 1), mse([1], [1]), mae([1], [1])\n" + GRID
    blank = "raise NotImplementedError"
    assert (
        verdict("grid_search", uses_all, predict_line=LINE + " + 0", mse=blank, mae=blank).blame.id
        == "L02.mse"
    )
    assert verdict("grid_search", uses_all, mse=MSE, mae=blank).blame.id == "L02.mae"


def test_own_mistake_is_not_blamed_on_a_blank_gap(verdict):
    found = verdict("grid_search", GRID.replace("min", "max"), predict_line="pass")
    assert (found.status, found.blame) == ("failing", None)


def test_a_syntax_error_fails_only_its_gap(verdict):
    broken = {"mse": "total = sum((y\nreturn total", "descend": "return ["}
    assert verdict("mse", **broken).status == verdict("descend", **broken).status == "failing"
    assert verdict("mae", **broken).status == verdict("predict_line", **broken).status == "passed"


def test_an_exception_shows_the_students_line_and_none_of_ours(verdict):
    found = verdict("mae", "n = 0\nreturn 1 / n", predict_line="# one\n# two\n# three\npass")
    assert found.checks[0].message.split("\n")[1:] == [
        "ZeroDivisionError: division by zero",
        f"ember/basics.py:{found.line + 1}  return 1 / n",
    ]
