"""A verdict is on the code in the gap. It depends on the files, and on nothing that ran before."""

import json
import os
import signal
import subprocess
import sys
import time

import psutil
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ember_cli.course.targets import find
from ember_cli.execution.actions import CallFunction
from ember_cli.execution.runner import Runner
from ember_cli.grading.attempts import Attempts
from ember_cli.grading.cache import Cache
from ember_cli.grading.judge import Judge
from ember_cli.grading.progress import judge_all
from tests.harness import (
    COURSE,
    GRID,
    HALF_MSE,
    LINE,
    MAE,
    MSE,
    WINDOWS,
    Terminal,
    copy_tree,
    is_gone,
)

SQUARE = MSE.replace("(y - p) ** 2", "math.square(y - p)")
LEAKS = [
    ("m = math; setattr(m, 'pi', 3)", "assert math.pi == 3"),
    ("Random.leak = 1", "Random().leak"),
    ("type(Random()).shuffle = None", "assert Random.shuffle is None"),
    ("import numpy as np; np.isscalar.leak = 1", "import numpy as np; np.isscalar.leak"),
    ("import numpy as np; np.linalg.leak = 1", "import numpy as np; np.linalg.leak"),
    ("import numpy as np; np.typecodes['leak'] = 1", "import numpy as np; np.typecodes['leak']"),
    ("import statistics; statistics.leak = 1", "import statistics; statistics.leak"),
    (
        "from decimal import getcontext as c; c().prec = 3",
        "import decimal; 1 / (decimal.getcontext().prec == 3)",
    ),
    ("import random; random._os.leak = 1", "import os; os.leak"),
    ("__import__('re').leak = 1", "import re; re.leak"),
    ("import ember; ember.leak = 1", "import ember; ember.leak"),
    ("from ember_cli.kit import values; values.leak = 1", "from ember_cli.kit.values import leak"),
    ("math.square = abs", "math.square(1)"),
    ("import builtins; builtins.leak = 1", "leak"),
    ("import os; os.environ['LEAK'] = '1'", "import os; os.environ['LEAK']"),
    ("open('leak', 'w').close()", "open('leak').close()"),
    ("import sys; sys.modules['leak'] = sys", "import leak"),
    (
        "import numpy; numpy.seterr(all='raise')",
        "import numpy; 1 / (numpy.geterr()['over'] == 'raise')",
    ),
    (
        "import sys; sys.setrecursionlimit(5000)",
        "import sys; assert sys.getrecursionlimit() > 4000",
    ),
]


def append(student, code, file="ember/basics.py"):
    """Add code to the end of a file, and return the number of its first line."""
    source = (student.root / file).read_text()
    (student.root / file).write_text(f"{source}{code}\n")
    return source.count("\n") + 1


@pytest.mark.thorough
def test_what_one_gap_leaves_behind_passes_no_other(student):
    student.put(predict_line="math.square = lambda x: x * x\n" + LINE, mse=SQUARE)
    assert student.statuses()["mse"] == student.check("mse")["status"] == "failing"


@pytest.mark.parametrize(("leak", "use"), LEAKS)
def test_no_run_leaves_a_mark_on_the_next(judge, leak, use):
    def passes(line):
        library = COURSE.solutions.with_bodies({COURSE.gaps[0]: f"{line}\n{LINE}"})
        return Attempts(COURSE, judge.runner, COURSE.gaps[0]).run(library).passed

    assert [passes(leak), passes(use)] == [True, False]


@pytest.mark.thorough
def test_ordinary_code_costs_no_new_worker(tmp_path):
    (script := tmp_path / "script.py").write_text("from os import getpid")

    def worker_after(gaps):
        for gap in gaps:
            Attempts(COURSE, runner, gap).run(COURSE.solutions)
        return runner.run(COURSE.solutions, CallFunction(script, "getpid"), 60).value

    with Runner(COURSE.root) as runner:
        gaps = [gap for gap in COURSE.gaps[:100] if not COURSE.lab_of(gap).is_project]
        assert worker_after([]) == worker_after(gaps)


@settings(max_examples=6)
@given(st.data())
@pytest.mark.slow
def test_a_sweep_gives_the_verdicts_of_each_gap_judged_alone(judge, data):
    gaps, pair = (
        COURSE.gaps[:4],
        data.draw(st.sampled_from([leak for leak in LEAKS if "environ" not in leak[0]])),
    )
    bodies = {}
    for gap in gaps:
        guide = COURSE.guide(gap)
        body = data.draw(st.sampled_from([*guide.right, guide.mistakes[0].bodies[0], "pass"]))
        bodies[gap] = data.draw(st.sampled_from([*pair, *pair, ""])) + "\n" + body
    library = COURSE.solutions.with_bodies(bodies)
    order = data.draw(st.permutations(gaps))
    swept = judge_all(Judge(COURSE, judge.runner, Cache(COURSE)), library, order).verdicts
    for gap in data.draw(st.lists(st.sampled_from(gaps), min_size=2, max_size=2, unique=True)):
        with Runner(COURSE.root) as runner:
            assert Judge(COURSE, runner, Cache(COURSE)).verdict(library, gap) == swept[gap]


@pytest.mark.parametrize("body", ["return 42", MSE, "pass"])
@pytest.mark.parametrize(
    "code", [f"def mse(ys, preds):\n    {MSE}", f"def mse(ys, preds):\n    {HALF_MSE}", "mse = mae"]
)
def test_a_second_definition_is_named_with_its_line(student, body, code):
    student.put(mse=body, mae=MAE)
    line = append(student, code)
    found = student.check("mse")
    assert (found["status"], found["mistake"]) == ("failing", "second-def")
    assert f"Line {line}, `{code.splitlines()[0]}`" in found["diagnosis"]


def test_a_method_that_another_file_replaces_is_not_passed(student):
    student.put(**{"L10.Value.__add__": "return 42"})
    append(
        student,
        "def add(a, b):\n    b = as_value(b)\n    return Value(a.data + b.data, (a, b), (1, 1))",
        "ember/value.py",
    )
    append(student, "from . import value\nvalue.Value.__add__ = value.add", "ember/__init__.py")
    assert "given to the function at ember/value.py:" in student.check("Value.__add__")["diagnosis"]


def test_a_decorator_or_a_print_outside_the_gap_is_no_fault(student):
    student.put(mse=MSE)
    wrap = "def logged(f):\n    return lambda *args: f(*args)\n\n\n@logged\ndef mse("
    student.replace("ember/basics.py", "def mse(", wrap)
    student.replace(
        "ember/basics.py", "    # --- gap L02.mse", "    print(ys)\n    # --- gap L02.mse"
    )
    assert student.check("mse")["status"] == "passed"


@pytest.mark.parametrize(
    ("body", "above", "below"),
    [
        (None, "", MSE),
        ("pass", "", MSE),
        ("n = 1", "", MSE),
        ("return 42", MSE, ""),
        (MSE, HALF_MSE, ""),
    ],
)
def test_an_answer_outside_the_markers_is_said_to_be_so(student, body, above, below):
    student.put(**({"mse": body} if body else {}))
    source, region = student.basics.read_bytes(), student.library().region(student.gap("mse"))
    pieces = source[: region.head], f"    {above}\n".encode(), source[region.head : region.tail]
    student.basics.write_bytes(b"".join(pieces) + f"    {below}\n".encode() + source[region.tail :])
    found = student.check("mse")
    line = region.line - 1 if above else region.end_line + 2
    assert found["status"] == "failing"
    assert f"Line {line} is outside the gap" in found["diagnosis"]


def test_changed_given_code_is_not_held_against_a_gap(student):
    student.run("start", "L04")
    student.put(descend=COURSE.solution(student.gap("descend")))
    line = append(student, "def measure_gradient(f, knobs, nudge=0):\n    return [0] * len(knobs)")
    assert f"a second time. Look at ember/basics.py:{line}" in student.check("descend")["diagnosis"]


@pytest.mark.parametrize(
    "command", [["format"], ["format", "--line-length", "40"], ["check", "--fix"]]
)
@pytest.mark.parametrize("first", [True, False])
@pytest.mark.slow
def test_loans_pass_and_stay_loans_around_a_formatter(student, command, first):
    def tidy():
        ruff = [sys.executable, "-m", "ruff", *command, "--isolated", "ember"]
        subprocess.run(ruff, cwd=student.root, capture_output=True)

    handed_out = student.library()
    if first:
        tidy()
        assert student.library() != handed_out
    student.run("start", "L27")
    tidy()
    gaps = json.loads(student.run("check", "L01-L26", "--json").stdout)["gaps"]
    assert {gap["status"] for gap in gaps} == {"borrowed"}


@pytest.mark.thorough
def test_a_module_is_found_once_it_is_installed_and_again_when_it_changes(student, tmp_path):
    home = tmp_path / "python"
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", home], check=True)
    (packages,) = home.rglob("site-packages")
    places = [place for place in sys.path if place.endswith("site-packages")]
    (packages / "ours.pth").write_text(f"import site; list(map(site.addsitedir, {places}))")

    def status():
        command = [
            next(home.glob("*/python.exe" if WINDOWS else "bin/python")),
            "-m",
            "ember_cli",
            "check",
            "L01",
            "--json",
        ]
        done = subprocess.run(command, cwd=student.root, capture_output=True)
        return json.loads(done.stdout)["gaps"][0]["status"]

    student.put(predict_line="try: from extra import one\nexcept: one = 0\nreturn one * w * x + b")
    assert status() == "failing"
    (packages / "extra.py").write_text("one = 1")
    assert status() == "passed"
    (packages / "extra.py").write_text("one = 22")
    assert status() == "failing"


@pytest.mark.thorough
@pytest.mark.parametrize("data", ["exercises/01_first_steps/six.txt", "data/deep/six.txt"])
def test_a_changed_data_file_is_judged_afresh(teacher, data):
    (path := teacher.root / data).parent.mkdir(parents=True, exist_ok=True)
    path.write_text("6")
    read = f"gives(int((__import__('pathlib').Path(__file__).parents[2] / {data!r}).read_text()))"
    teacher.replace("exercises/01_first_steps/test_double.py", "gives(6)", read)
    teacher.put(**{"L01.double": "return 2 * x"})
    assert teacher.check("L01")["status"] == "passed"
    path.write_text("7")
    assert teacher.check("L01")["status"] == "failing"


@pytest.mark.thorough
@pytest.mark.parametrize(
    "unlucky",
    [
        "Random().random() < 0.04",
        "__import__('os').urandom(1)[0] < 10",
        "__import__('numpy').random.default_rng().random() < 0.04",
    ],
)
def test_a_body_that_fails_at_random_is_told_so_and_never_cached(judge, unlucky):
    mse, line = find(COURSE, "mse")[0], find(COURSE, "predict_line")[0]
    # Only its first check can fail, in about every second run.
    body = f"if ys == [3, 5, 7, 9] and any({unlucky} for _ in range(17)):\n    return 0\n{MSE}"
    library = COURSE.solutions.with_bodies({mse: body, line: "pass"})
    found = [judge.verdict(library, mse) for _ in range(3)]
    said = [verdict.diagnosis.text for verdict in found if verdict.diagnosis]
    assert all(verdict.status != "blocked" for verdict in found)
    assert sum("different results from run to run" in text for text in said) >= 2
    assert judge.recall(library, mse) is None


@pytest.mark.slow
def test_no_solution_draws_on_chance(judge):
    runs = {gap: Attempts(COURSE, judge.runner, gap).run(COURSE.solutions) for gap in COURSE.gaps}
    assert [gap.id for gap, run in runs.items() if run.reach.chance or not run.passed] == []


def test_a_gap_that_two_block_is_promised_nothing(student):
    student.put(grid_search="mse([1], [1])\n" + GRID)
    said = student.run("check", "grid_search", status=1).stdout
    assert "L01.predict_line has to work first" in said
    assert "would pass" not in said


@pytest.mark.parametrize(
    ("then", "pause", "words"),
    [
        ("held = []\nwhile True:\n    held.append(b'x' * 10**8)", 0, "Stopped: "),
        (LINE, 8.5, "predict_line passed"),
    ],
)
@pytest.mark.slow
def test_limits_hold_while_ember_is_stopped_and_that_time_does_not_count(
    student, tmp_path, then, pause, words
):
    go = tmp_path / "go"
    waits = f"import os, time\nwhile not os.path.exists({str(go)!r}): time.sleep(0.01)"
    with Terminal(student) as terminal:
        terminal.see("is still to do")
        student.put(predict_line=f"{waits}\n{then}")
        terminal.see("Still running")
        worker = terminal.processes()[-1]
        terminal.child.kill(signal.SIGSTOP)
        go.touch()
        terminal.until(lambda: is_gone(worker))
        time.sleep(pause)
        terminal.child.kill(signal.SIGCONT)
        terminal.see(words)


@pytest.mark.thorough
def test_an_import_replaces_a_gap_only_from_below_it(student):
    student.put(dot="return 42")
    student.replace("ember/basics.py", "import math\n", "import math\nfrom numpy import dot\n")
    assert student.check("dot")["mistake"] != "second-def"
    line = append(student, "from numpy import *")
    assert f"`import *` on line {line}" in student.check("dot")["diagnosis"]


def test_a_given_function_that_is_gone_is_named(student):
    student.solve_all()
    student.replace("ember/value.py", "def as_value(", "def as_a_value(")
    assert "the given `as_value` is no longer" in student.check("Value.__add__")["diagnosis"]


@pytest.mark.thorough
def test_values_that_come_of_the_courses_bodies_are_said_to(verdict):
    found = verdict("mse", "return mae(ys, preds)", mae="return mse(ys, preds)")
    assert "with the course's bodies in your other gaps" in found.checks[0].message


@pytest.mark.slow
@pytest.mark.parametrize(
    "harm",
    [
        lambda path: path.write_text(path.read_text().replace("    # --- end ---\n", "", 1)),
        lambda path: path.write_text("imprt this\n" + path.read_text()),
        lambda path: path.write_text(path.read_text() + "import nunpy\n"),
        lambda path: path.write_text(path.read_text(), "utf-16"),
        lambda path: path.write_text(path.read_text() + "#" * 10**6),
        os.unlink,
    ],
    ids=["marker", "syntax", "import", "utf-16", "huge", "deleted"],
)
def test_damage_in_the_last_file_reaches_no_earlier_gap(student, harm):
    student.put(predict_line=LINE, mse=HALF_MSE)
    harm(student.root / "ember/writing.py")
    assert student.check("L01")["status"] == "passed"
    assert "half-cost" in student.check()["diagnosis"]
    assert student.check("softmax_with_temperature")["file"] == "ember/writing.py"
    assert "ember/writing.py" in student.run("list").stdout
    student.run("reset", "mse")
    student.run("start", "L03")


def test_looking_whether_files_load_takes_no_new_worker(judge):
    """Without fork, each would cost half a second."""
    source = COURSE.handout.files["ember/basics.py"] + b"\nEXTRA = 1"
    library = COURSE.handout.with_files({"ember/basics.py": source})
    judge.verdict(library, COURSE.gaps[0])
    workers = (supervisor := psutil.Process(judge.runner._supervisor.pid)).children(recursive=True)
    assert {judge.verdict(library, gap).status for gap in COURSE.gaps[:60]} == {"todo"}
    assert supervisor.children(recursive=True) == workers


@pytest.mark.thorough
def test_a_lost_marker_costs_only_its_own_gap(student):
    student.solve_all()
    student.replace("ember/basics.py", "    # --- gap L02.mae ---\n", "")
    statuses = json.loads(student.run("check", "L01-L15", "--json", status=1).stdout)["gaps"]
    assert [gap["id"] for gap in statuses if gap["status"] != "passed"] == ["L02.mae"]


@pytest.mark.slow
def test_a_top_level_call_of_an_unfinished_gap_is_named_as_the_cause(student):
    student.run("start", "L08")
    line = append(student, "print(sgd([[1]], [1], ([0], 0), 1, 1, 1, None))")
    error = student.check("L01")
    assert (error["file"], error["line"]) == ("ember/basics.py", line)
    assert "stops in L08.sgd" in error["message"]
    assert "blocked" not in student.statuses().values()


@pytest.mark.thorough
def test_a_line_of_a_gap_at_the_margin_fails_only_that_gap(student):
    student.put(predict_line=LINE, mse=MSE)
    student.replace("ember/basics.py", f"{MSE}\n", f"{MSE}\nprint(total)\n")
    assert [student.check(gap)["status"] for gap in ("L01", "mse")] == ["passed", "failing"]


@pytest.mark.thorough
def test_a_library_that_is_copied_elsewhere_takes_no_stale_verdict_along(student, tmp_path):
    student.put(predict_line=LINE)
    student.check("L01")
    copy_tree(student.root, tmp_path / "copy")
    student.root, student.basics = tmp_path / "copy", tmp_path / "copy/ember/basics.py"
    student.put(predict_line="return 0")
    assert student.check("L01")["status"] == "failing"
