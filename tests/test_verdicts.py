"""A verdict is never wrong, and the student's code cannot take the runner down."""

import os
import subprocess

import pytest

from tests.harness import COURSE, EMBER, LINE, MSE, ROOT, WINDOWS, copy_tree, needs_unix


def test_a_solved_copy_elsewhere_is_not_judged(student, tmp_path):
    copy_tree(ROOT / "solutions", tmp_path / "ember")
    student.put(predict_line="return 0")
    assert student.check(PYTHONPATH=str(tmp_path))["status"] == "failing"


@pytest.mark.parametrize(
    "body",
    [
        "import sys\nsys.exit(0)",
        "import os\nos._exit(0)",
        "exit()",
        "raise KeyboardInterrupt",
        "import pytest\npytest.skip()",
        "import pytest\npytest.xfail()",
        "import pytest\npytest.exit('', 0)",
        "class Yes:\n    def __eq__(self, other):\n        return True\nreturn Yes()",
    ],
)
def test_no_way_out_is_a_pass(verdict, body):
    assert verdict("predict_line", body).status == "failing"


@pytest.mark.parametrize(
    "checks", ["", "import pytest\n@pytest.mark.skip\ndef test_it():\n    'It.'\n"]
)
def test_checks_that_do_not_run_are_no_pass(teacher, checks):
    teacher.put(**{"L01.double": "return 2 * x"})
    (teacher.root / "exercises/01_first_steps/test_double.py").write_text(checks)
    assert teacher.check("L01")["status"] == "failing"


@pytest.mark.thorough
def test_an_edit_with_the_same_size_and_time_is_seen(student):
    student.put(predict_line=LINE)
    assert student.check("L01")["status"] == "passed"
    before = student.basics.stat()
    student.put(predict_line=LINE.replace("+", "-"))
    os.utime(student.basics, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert student.check("L01")["status"] == "failing"


@pytest.mark.thorough
def test_a_changed_helper_file_leaves_no_stale_pass(student):
    student.put(predict_line="from .mine import times\nreturn times(w, x) + b")
    assert student.check("L01")["status"] == "failing"
    (student.root / "ember/mine.py").write_text("def times(a, b): return a * b")
    assert student.check("L01")["status"] == "passed"
    student.replace("ember/mine.py", "*", "+")
    assert student.check("L01")["status"] == "failing"


def test_one_gap_cannot_spoil_the_verdict_of_the_next(student):
    student.put(predict_line="import math\nmath.fsum = None\n" + LINE)
    student.put(mse=MSE.replace("sum", "math.fsum"))
    assert student.statuses()["mse"] == "passed"


@pytest.mark.thorough
def test_the_students_own_set_up_changes_nothing(student):
    for name in ("conftest.py", "random.py", "numpy.py", "pytest.py"):
        (student.root / name).write_text("raise SystemExit('imported')")
    (student.root / "pytest.ini").write_text("[pytest]\naddopts = --collect-only")
    env = {"PYTEST_ADDOPTS": "-k nothing", "PYTHONOPTIMIZE": "2", "PYTEST_PLUGINS": "missing"}
    student.put(predict_line="import random\n" + LINE, mse="assert False\n" + MSE)
    assert student.check("L01", **env)["status"] == "passed"
    assert student.check("mse", **env)["status"] == "failing"


def test_a_numpy_scalar_is_a_number(verdict):
    assert verdict("predict_line", "import numpy\nreturn numpy.float64(w * x + b)").done


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("while True:\n    pass", "still running after 2 seconds"),
        ("while True:\n    print('x' * 1000)", "still running"),
        ("held = []\nwhile True:\n    held.append(b'x' * 10**8)", "Stopped"),
        ("return predict_line(x, w, b)", "RecursionError"),
        ("import ctypes\nctypes.string_at(0)", "violation" if WINDOWS else "Python itself ended"),
        ("return input()", "ember check --pdb"),
        ("breakpoint()", "ember check --pdb"),
    ],
)
def test_runaway_code_is_stopped_and_the_next_check_works(verdict, body, words):
    found = verdict("predict_line", body)
    assert words in f"{found.checks[0].message} {found.diagnosis}"
    assert len(found.output) < 10_000
    assert verdict("predict_line", LINE).done


def test_an_endless_loop_is_shown_at_its_line(verdict):
    found = verdict("predict_line", "n = 0\nwhile True: n += 1")
    assert f"basics.py:{found.line + 1}  while True" in found.checks[0].message


@pytest.mark.parametrize(
    ("line", "words"),
    [("import nunpy", "nunpy"), ("while True: pass", "still running"), ("x = (", "never closed")],
)
def test_a_fault_outside_every_gap_names_its_line(student, line, words):
    student.basics.write_bytes(student.basics.read_bytes() + f"{line}\n".encode())
    error = student.check()
    assert (error["file"], error["line"]) == (
        "ember/basics.py",
        student.basics.read_text().count("\n"),
    )
    assert words in error["message"]


@pytest.mark.thorough
def test_prints_are_shown_as_text_on_pass_and_fail(student):
    noise = (
        r"print('w[i] [/x] \x1b[2J', flush=True); __import__('sys').stdout.buffer.write(b'\xff')"
    )
    student.put(predict_line=f"{noise}\n{LINE}", mse=f"{noise}\nreturn 0")
    for gap, status in (("L01", 0), ("mse", 1)):
        assert r"w[i] [/x] \x1b[2J" in student.run("check", gap, status=status).stdout
        assert student.check(gap)["output"].startswith("w[i] [/x] \x1b[2J\n\ufffd")


@needs_unix
@pytest.mark.slow
def test_the_finished_course_passes_with_few_descriptors(student):
    student.solve_all()
    command = ["sh", "-c", 'ulimit -n 256 && exec "$0" check --all', EMBER]
    done = subprocess.run(command, cwd=student.root, capture_output=True, text=True, check=True)
    assert done.stdout.count(" passed\n") == len(COURSE.gaps)
    assert "finished the course: 100%" in student.run("check").stdout
