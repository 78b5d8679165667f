"""The commands, their exit statuses and their JSON."""

import json
import sys
from pathlib import Path

import pytest

from ember_cli import __version__
from ember_cli.course.targets import find
from tests.harness import COURSE, GRID, HALF_MSE, LINE, MSE, Folder, Terminal, copy_tree


def test_a_new_workspace_opens_on_the_first_gap_from_any_subfolder(student):
    gap = json.loads(student.run("check", "--json", status=1, cwd=student.root / "ember").stdout)
    (gap,) = gap["gaps"]
    assert " ".join(gap) == "id status file line checks diagnosis blame output mistake suspect"
    assert (gap["id"], gap["status"]) == ("L01.predict_line", "todo")
    assert list(gap["checks"][0]) == ["title", "passed", "message"]
    assert "raise NotImplementedError" in student.basics.read_text().split("\n")[gap["line"] - 1]


def test_init_never_overwrites(student):
    student.put(predict_line=LINE)
    assert "left alone" in student.run("init", status=2).stderr
    assert student.body("predict_line") == LINE


def test_outside_a_workspace(tmp_path):
    assert "ember init" in Folder(tmp_path).check()["message"]
    assert __version__ in Folder(tmp_path).run("--version").stdout


@pytest.mark.parametrize("target", ["L02.mse", "l02.MSE", "L2.mse"])
def test_targets(target):
    assert [gap.id for gap in find(COURSE, target)] == ["L02.mse"]


def test_a_near_miss_gets_a_suggestion(student):
    assert "Did you mean L02.grid_search?" in student.run("hint", "gridserch", status=2).stderr
    assert "could be" in student.run("hint", "__add__", status=2).stderr


def test_completion_offers_gaps(student):
    words = {
        "_EMBER_COMPLETE": "complete_bash",
        "COMP_WORDS": "ember hint L02.m",
        "COMP_CWORD": "2",
    }
    assert student.run(**words).stdout.split() == ["L02.mse", "L02.mae"]


@pytest.mark.parametrize(
    "words", ["check mse mae --json", "hint", "reset L02.mse --yes", "list", "chat", "train moons"]
)
def test_everyday_commands_do_not_wait_for_pydantic(student, words):
    imported = student.run(*words.split(), status=None, PYTHONPROFILEIMPORTTIME="1").stderr
    assert "typer" in imported and "pydantic" not in imported


def test_help_offers_a_value_only_for_options_that_take_one(student):
    said = " ".join(student.run("check", "--help").stdout.split())
    assert "--all Every gap" in said and "--course <path>" in said
    assert "<bool>" not in said + student.run("dev", "check", "--help").stdout


@pytest.mark.thorough
@pytest.mark.skipif(sys.version_info < (3, 15), reason="It has no lazy imports.")
def test_cached_verdicts_need_none_of_what_runs_code(student):
    def imported():
        return student.run("list", PYTHONPROFILEIMPORTTIME="1").stderr

    student.put(mse="return 0")
    names = ["execution.actions", "execution.messages", "execution.results", "grading.attempts"]
    cold, warm = imported(), imported()
    assert [(name in cold, name in warm) for name in names] == [(True, False)] * len(names)


def test_hints_come_one_at_a_time(student):
    assert [student.run("hint", "L02.mse").stdout.count("Hint ") for _ in range(4)] == [1, 2, 3, 3]


@pytest.mark.thorough
def test_solution_asks_first_unless_the_gap_passed(student):
    assert "return" not in student.run("solution", status=2, typed="n\n").stdout
    assert "return w * x + b" in student.run("solution", typed="y\n").stdout
    student.put(predict_line="return b + x * w")
    assert "return b + x * w" in student.run("solution", "L01.predict_line").stdout


@pytest.mark.thorough
def test_start_lends_only_what_is_needed(student):
    student.put(mse=HALF_MSE, grid_search=GRID)
    student.run("start", "L03")
    statuses = student.statuses()
    assert list(statuses.values())[:5] == ["borrowed"] * 3 + ["passed", "todo"]
    assert "3 borrowed" in student.run("list").stdout
    student.put(mae=student.body("mae") + "  # mine now")
    assert student.check("mae")["status"] == "passed"
    student.run("undo")
    assert student.body("mse") == HALF_MSE
    assert student.body("mae").endswith("# mine now")


@pytest.mark.thorough
def test_progress_follows_from_the_library_alone(student, tmp_path):
    student.put(mse=MSE)
    student.run("start", "mae")
    copy_tree(student.root / "ember", tmp_path / "other" / "ember")
    assert Folder(tmp_path / "other").statuses() == student.statuses()


def test_run_gives_a_script_the_library(student):
    (student.root / "mine.py").write_text(
        "import sys, numpy\nfrom ember.basics import *\n"
        "print(predict_line(1, 2, 3), sys.argv[1:], input())\nmse([], [])"
    )
    student.put(predict_line=LINE)
    done = student.run("run", "mine.py", "--flag", status=1, typed="hello\n")
    assert done.stdout == "5 ['--flag'] hello\n"
    assert "needs L02.mse" in done.stderr


@pytest.mark.thorough
def test_a_report_has_no_home_paths(student):
    student.put(
        predict_line=f"raise ValueError({str(student.root / 'x')!r}, {str(Path.home() / 'y')!r})"
    )
    report = student.run("report").stdout
    assert "L01.predict_line" in report
    assert str(student.root) not in report
    assert str(Path.home() / "y") not in report


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("body", "x"),
    [
        ("breakpoint()\n" + LINE, 4),
        ("return w * abs(x) + b", -2.5),
        ("import statistics\nreturn statistics.mean([])", 4),
    ],
)
def test_pdb_stops_in_the_students_code_on_the_call_that_fails(student, body, x):
    student.put(predict_line=body)
    with Terminal(student, "check", "--pdb") as terminal:
        terminal.see("(Pdb)", "predict_line()")
        terminal.child.sendline("p x * 1000 + 321")
        terminal.see(str(x * 1000 + 321))
        terminal.child.sendline("q")
        assert terminal.ended() == 1
