"""Pointing at a mistake, naming Python's traps, and showing the code running."""

import json
import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ember_cli.course.syntax_tree import Body
from ember_cli.course.targets import find
from ember_cli.execution.results import CheckResult, Failure, RunResult
from ember_cli.grading.pointing import suspect_of
from ember_cli.grading.tracing import trace_gap
from ember_cli.kit import checks
from ember_cli.kit.generated import Draw, generated
from ember_cli.kit.values import show
from ember_cli.tutor.edits import as_edit, edited
from ember_cli.tutor.slips import slips
from ember_cli.tutor.trace import moments
from ember_cli.tutor.traps import context_of, find_trap
from ember_cli.tutor.values import name_difference
from ember_cli.tutor.vocabulary import Vocabulary
from tests.harness import COURSE, GRID, LINE, MSE, ROOT, Terminal

LAST_ONLY = (
    "total = 0\nfor y, p in zip(ys, preds):\n    total = (y - p) ** 2\nreturn total / len(ys)"
)
ENDLESS = """i = total = 0
while i < len(ys):
    total += (ys[i] - preds[i]) ** 2
return total / len(ys)"""
LATER = [
    answer
    for name in (
        "answers_later.json",
        "answers_blind.json",
        "answers_part_six.json",
        "answers_unseen.json",
    )
    for answer in json.loads((ROOT / "tests/data" / name).read_text("utf-8"))
]


def library_with(name, body):
    gap = find(COURSE, name)[0]
    return COURSE.solutions.with_bodies({gap: body}), gap


@pytest.fixture
def suspect(judge):
    def of(name, body):
        library, gap = library_with(name, body)
        found = suspect_of(judge, library, judge.verdict(library, gap))
        assert not found or library.line(gap.file, found.line)[found.column :].startswith(
            found.text
        )
        return found

    return of


@pytest.fixture
def traced(judge):
    def of(name, body):
        library, gap = library_with(name, body)
        return trace_gap(judge, library, judge.verdict(library, gap)).trace

    return of


@pytest.mark.slow
@pytest.mark.parametrize(
    ("answer", "piece"),
    [
        ("ang-from-zero", "places = np.arange(len(positions))"),  # Not where it is used.
        ("stream-yields-end", "yield token"),  # What the missing guard would guard.
        ("turn-neighbours", "s = x[..., "),  # No edit mends it, but it looks like a known one.
    ],
)
def test_the_mark_goes_to_the_cause(suspect, answer, piece):
    (found,) = (each for each in LATER if each["id"] == answer)
    assert piece in suspect(found["gap"], found["body"]).text


@pytest.mark.slow
@pytest.mark.parametrize("answer", LATER, ids=lambda answer: answer["id"])
def test_every_later_answer_gets_the_right_verdict(verdict, answer):
    found = verdict(answer["gap"], answer["body"])
    assert found.status == ("passed" if answer["right"] else "failing")
    assert not found.diagnosis or re.fullmatch(r"[\w-]{2,50}", found.diagnosis.mistake)


def test_every_gap_ends_with_generated_inputs():
    assert {
        list(COURSE.titles(gap))[-1] for gap in COURSE.gaps if not COURSE.lab_of(gap).is_project
    } == {"test_generated"}


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("gap", "body", "piece", "words"),
    [
        ("mse", LAST_ONLY, "total = (y - p) ** 2", "this piece alone"),
        ("predict_line", "größe = 'é'; return w*x  -  b", "w*x  -  b", "this piece alone"),
        (
            "measure_slope",
            "return (f(x + nudge) - f(x - nudge)) / nudge",
            "nudge",
            "this piece alone",
        ),
        ("mse", ENDLESS, "total += (ys[i] - preds[i]) ** 2", "one more step"),
        ("predict_line", "a = w / x\nreturn a - b", "w / x", "among others"),
        (
            "Tensor.log",
            "return record(np.log(self.data),\n  (self, lambda g: g * self.data))",
            "g * self.data",
            "alone",
        ),
        ("mae", "n = 0\nreturn (1, n", "return (1, n", "Python stopped here"),
        ("mae", "n = {}\nm = n['a']['b']\nreturn 'x'", "m = n['a']['b']", "Python stopped here"),
        (
            "mae",
            "big = math.inf\nn = big - big\nm = n * 3\nreturn m + m",
            "n = big - big",
            "first `nan`",
        ),
    ],
)
def test_the_piece_is_pointed_at_as_it_was_written(suspect, gap, body, piece, words):
    found = suspect(gap, body)
    assert piece in found.text
    assert words in found.sentence


def test_a_repair_that_goes_round_the_students_work_points_nowhere(suspect):
    assert suspect("predict_line", "a = x**3 - b**5\nc = a**7 - w\nd = c**9 % 13\nreturn d") is None


def test_a_body_that_touches_files_is_never_edited(suspect, tmp_path):
    log = tmp_path / "log"
    for write in (
        f"open({str(log)!r}, 'a').write('x')",
        f"import io; io.FileIO({str(log)!r}, 'a')",
    ):
        found = suspect("predict_line", f"{write}\nreturn w * x * 3 + b")
        assert not found or "every check pass" not in found.sentence
    assert set(log.read_text()) == {"x"}
    assert [path.name for path in tmp_path.iterdir()] == ["log"]


def test_an_edit_cannot_wake_code_that_touches_files(suspect, tmp_path):
    sleeping = f"if x > 10**9:\n    import io; io.FileIO({str(tmp_path / 'made')!r}, 'w')"
    assert suspect("predict_line", f"{sleeping}\nreturn w * x - b").text == "w * x - b"
    assert not list(tmp_path.iterdir())


@pytest.mark.thorough
def test_json_has_the_suspect_only_for_the_gaps_asked_for_and_never_the_edit(student):
    student.put(predict_line="return w * x - b")
    found = student.check("L01.predict_line")
    assert found["suspect"] == {"line": found["line"], "text": "w * x - b"}
    assert student.check("--all")["suspect"] is None
    assert "x + b" not in student.run("check", status=1).stdout


def test_a_teachers_gap_is_pointed_at_and_traced_too(teacher):
    teacher.put(**{"L01.double": "y = x * 5\nreturn y"})
    assert teacher.check("L01")["suspect"]["text"] in ("5", "x * 5")
    trace = json.loads(teacher.run("trace", "--json").stdout)
    assert (trace["format"], trace["id"], trace["call"]) == (1, "L01.double", "double(3)")
    assert [step["values"] for step in trace["steps"]] == [
        {"x": "3", "y": "15"},
        {"x": "3", "y": "15", "return": "15"},
    ]


@settings(max_examples=60)
@given(st.sampled_from(COURSE.gaps), st.randoms(use_true_random=False))
def test_an_edit_changes_only_its_own_piece(gap, chance):
    body = Body(COURSE.solution(gap))
    changes = list(slips(body, Vocabulary(body, [], [body])))
    for edit in filter(None, (as_edit(body, it) for it in chance.sample(changes, 8))):
        ((start, stop, _),) = edit.splices
        above, below = body.source[:start].partition(b"\n")[2], body.source[stop:]
        assert edited(body, edit).startswith(above)
        assert edited(body, edit).endswith(below)


@pytest.mark.parametrize(
    ("gap", "body", "mistake"),
    [
        ("batch_cost", "e = batch_errors(xs, ys, ws, b)\nreturn (e * e).sum / 7", "not-called"),
        ("mae", "t = 7\nfor y in ys:\n    t + y\nreturn t", "result-thrown-away"),
        ("mae", "t = 7\nfor y in ys:\n    t == y\nreturn t", "comparison-for-assignment"),
        ("predict_line", "return int(x) ^ 5", "caret-for-power"),
        ("standardize", "for v in values:\n    v = v * 7\nreturn [7]", "rebound-loop-variable"),
        ("bigram_counts", "t = [[0] * 7] * 7\nreturn t", "repeated-object"),
        ("mae", "t = list(ys).sort()\nreturn t[7]", "none-kept"),
        ("Neuron.forward", "return bias", "forgotten-self"),
        ("predict_line", "return w * x * x + 17", "unused-argument"),
        ("accuracy", "return logits.sum(dim=1)", "torch-keyword"),
        ("mse_loss", "return (preds - targets).pow(2)", "torch-method"),
        ("mse_loss", "return (preds - targets).sum(axis=0)", "numpy-keyword"),
        ("accuracy", "return logits.size(0)", "field-called"),
    ],
)
def test_a_trap_is_named_wherever_it_is(verdict, gap, body, mistake):
    assert verdict(gap, body).diagnosis.mistake == mistake


def test_a_call_that_works_in_place_is_not_said_to_be_thrown_away(verdict):
    library, gap = library_with("keep_top_k", "logits.sort()\nreturn logits")
    assert find_trap(context_of(library, gap, [Body("return np.sort(logits)")])) is None


def test_no_trap_is_seen_in_any_right_body():
    bodies = [(it["gap"], it["body"]) for it in LATER if it["right"]]
    bodies += [(gap.id, body) for gap in COURSE.gaps for body in COURSE.guide(gap).right]
    for name, body in bodies:
        library, gap = library_with(name, body)
        assert find_trap(context_of(library, gap, [Body(COURSE.solution(gap))])) is None, name


def test_a_rule_about_values_must_agree_with_the_checks_that_pass():
    def result(what, got, expected):
        checks.seen.clear()
        try:
            checks.expect(what, got, expected)
        except checks.Mismatch:
            return CheckResult("", Failure("Mismatch", ""), tuple(checks.seen))
        return CheckResult("", None, tuple(checks.seen))

    halved = [result("x.grad", 1, 2), result("The gradient of x", 3, 6)]
    assert name_difference(RunResult(checks=halved)).text.startswith("The gradient is 0.5 times")
    assert name_difference(RunResult(checks=[*halved, result("the result", 4, 4)]))
    assert name_difference(RunResult(checks=[*halved, result("x.grad", 4, 4)])) is None


def test_dozens_of_numbers_are_shown_as_numbers():
    assert show(np.arange(13, dtype=np.float32) / 10).endswith("1.1, 1.2])")
    assert show(np.ones((1, 1, 2, 1))) == "array([[[[1.0], [1.0]]]])"


def test_generated_cases_repeat_grow_and_fail_small():
    drawn = []

    @generated(cases=60)
    def check(draw):
        drawn.append(numbers := draw.numbers(draw.count()))
        checks.call(max, numbers).gives(max(numbers, key=abs) if fails else max(numbers))

    fails = False
    check(), check()
    assert drawn[:60] == drawn[60:]
    assert max(map(len, drawn[:10])) < max(map(len, drawn[50:60]))
    assert any(0 in it for it in drawn) and any(len(set(it)) < len(it) for it in drawn)
    fails = True
    with pytest.raises(checks.Mismatch, match=r"^max\(\[[^,]+, [^,]+\]\)\ngot"):
        check()


@given(st.integers(0, 10**6), st.integers(1, 6))
def test_a_drawn_graph_has_each_nodes_parents_before_it(seed, size):
    graph = Draw(seed, size, ROOT).graph(leaves=2)
    assert all(max(parents) < place for place, parents in enumerate(graph, 2))


def test_the_trace_is_of_the_call_that_fails(traced):
    trace = traced("mse", "if len(ys) == 300:\n    return 0\n" + MSE)
    assert (trace.call[:13], trace.steps[-1].values["return"]) == ("mse((1, 1, 1,", "0")


@pytest.mark.thorough
def test_the_trace_follows_into_backward_rules_and_shows_gradients(traced):
    rule = "def rule(g):\n    share = g * self.data\n    return share\n"
    trace = traced("Tensor.log", rule + "return record(np.log(self.data), (self, rule))")
    assert [step.function for step in trace.steps][-3:] == ["log", "rule", "rule"]
    assert trace.steps[-1].values["share"].startswith("array([")
    backward = traced(
        "Tensor.backward",
        COURSE.solution(find(COURSE, "Tensor.backward")[0]).replace("node.grad = None", "pass"),
    )
    assert "<lambda>" in {step.function for step in backward.steps}
    assert ", grad=" in backward.steps[-1].values["parent"]


@pytest.mark.slow
def test_an_endless_loop_is_traced_as_far_as_is_useful_and_folded(traced):
    trace = traced("mse", ENDLESS)
    folded = moments(trace.steps)
    assert trace.cut_short and len(folded) < 15
    assert sum(it.skipped + 1 for it in folded) == len(trace.steps)


@pytest.mark.slow
def test_a_gap_that_never_ends_costs_the_limit_once_for_all_its_callers(judge, monkeypatch):
    library, line = library_with("predict_line", "while True: pass")
    library = library.with_bodies({(grid := COURSE.gaps[3]): GRID})
    full_waits, run = [], judge.runner.run

    def counting(library, action, seconds, *rest):
        result = run(library, action, seconds, *rest)
        full_waits.extend(it for it in result.failures if it.kind == "Timeout" and seconds >= 2)
        return result

    monkeypatch.setattr(judge.runner, "run", counting)
    assert [judge.verdict(library, gap).status for gap in (grid, line)] == ["blocked", "failing"]
    assert len(full_waits) == 1


@pytest.mark.thorough
def test_on_screen_a_piece_is_marked_the_trace_steps_and_all_prints_scroll(student):
    student.put(predict_line=LINE, mse=LAST_ONLY)
    with Terminal(student) as terminal:
        terminal.see("│ total = (y - p) ** 2 ^^^^^^^^^^^^^^^^^^^^ Look closely")
        terminal.press("t", "step 1 of", "mse([3, 5, 7, 9], [6, 6, 6, 6])")
        terminal.press("\x1b[C" * 3, "step 4 of", "total = 9")
        terminal.press("\x1b[D", "step 3 of")
        terminal.press("\x1b[F", "gives 2.25", "expected 5")
        student.put(mse=ENDLESS)
        terminal.see("Still running, at ember/basics.py:", "i = 0")
        student.put(mse="for n in range(60):\n    print('row', n)\nreturn 0")
        terminal.see("row 0")
        terminal.until(lambda: "row 59" in terminal.text or terminal.press("\x1b[6~"))


def test_a_long_search_shows_the_line_of_an_exception_meanwhile(judge):
    (gap,) = find(COURSE, "L02.mse")
    library, told = COURSE.solutions.with_bodies({gap: "n = 3\nreturn {}['loss']"}), []
    suspect_of(judge, library, judge.verdict(library, gap), told.append)
    assert [suspect.text for suspect in told] == ["return {}['loss']"]
