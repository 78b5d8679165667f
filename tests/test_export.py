"""`ember export`."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.harness import COURSE, HALF_MSE, LINE


def run_python(*args, cwd, python=sys.executable):
    return subprocess.run(
        [python, *args], cwd=cwd, check=True, capture_output=True, text=True
    ).stdout


def test_it_holds_the_students_code_and_says_what_is_borrowed_or_unfinished(student, tmp_path):
    student.run("start", "L02")
    student.put(mse=f"# my own, café\n{HALF_MSE} * 2", mae="return 'wrong' +")
    (student.root / "ember/mine.py").write_text("import rich\n")
    before, out = student.library(), tmp_path / "new" / "my library"
    said = student.run("export", out).stdout
    assert "Borrowed: L01.predict_line" in said
    assert f"Unfinished: {len(COURSE.gaps) - 2} gaps" in said
    assert student.library() == before
    code = "".join(path.read_text("utf-8") for path in out.rglob("*.py"))
    assert "# my own, café" in code
    assert "# return 'wrong' +" in code
    assert not any(words in code for words in ("# --- ", "Course version", "Reset this gap"))
    borrowed, unfinished = (out / "README.md").read_text().split("## Borrowed")[1].split("## Unf")
    assert "`predict_line`" in borrowed
    assert "`mae`" in unfinished
    assert '["numpy>=2", "rich>=' in (out / "pyproject.toml").read_text()
    assert "13" in run_python("example.py", cwd=out)
    assert run_python("-c", "from ember.basics import *; print(mse([3], [5]))", cwd=out) == "4.0\n"


@pytest.mark.thorough
def test_it_overwrites_nothing_and_refuses_a_damaged_library(student, tmp_path):
    (out := tmp_path / "out").mkdir()
    student.run("export", out)
    assert "basics" in run_python("example.py", cwd=out)
    (out / "README.md").write_text("mine")
    for taken in (out, out / "README.md", "."):
        assert "already exists" in student.run("export", taken, status=2).stderr
    assert (out / "README.md").read_text() == "mine"
    assert "inside your library" in student.run("export", "ember/copy", status=2).stderr
    student.put(predict_line=LINE)
    student.replace("ember/basics.py", "# --- gap L02.mse ---", "")
    assert "basics.py" in student.run("export", tmp_path / "other", status=2).stderr
    assert not (tmp_path / "other").exists()


@pytest.mark.slow
def test_pip_installs_it_and_it_imports_from_anywhere(student, tmp_path):
    student.solve_all()
    assert "Unfinished" not in student.run("export", tmp_path / "out").stdout
    run_python("-m", "venv", "venv", cwd=tmp_path)
    python = Path(tmp_path, "venv/bin/python")
    run_python("-m", "pip", "install", "./out", cwd=tmp_path, python=python)
    (tmp_path / "out/example.py").rename(tmp_path / "example.py")
    assert "one small step downhill" in run_python("example.py", cwd=tmp_path, python=python)
