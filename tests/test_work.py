"""A student's work is never lost."""

import codecs
import errno
import json
import os
import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from ember_cli.course.targets import find
from ember_cli.workspace import edits
from ember_cli.workspace.workspace import Workspace
from tests.harness import COURSE, LINE, MAE, MSE, needs_unix

STYLES = {
    "crlf": lambda source: source.replace(b"\n", b"\r\n"),
    "bom": lambda source: codecs.BOM_UTF8 + source,
    "tabs": lambda source: source.replace(b"    ", b"\t"),
    "two spaces": lambda source: source.replace(b"    ", b"  "),
    "no final newline, accents": lambda source: source + "# café".encode(),
    "respaced": lambda source: re.sub(rb" *# --- (.*) ---", rb"#---  \1---  ", source),
}
MARK, END = "    # --- gap L02.mse ---\n", f"{MSE}\n    # --- end ---\n"
DAMAGE = {
    "begin deleted": (MARK, ""),
    "end deleted": (END, f"{MSE}\n"),
    "begin doubled": (MARK, MARK * 2),
    "end doubled": (END, END + "    # --- end ---\n"),
    "nested": (MARK, MARK + "    # --- gap L02.inner ---\n"),
    "mistyped": ("gap L02.mse", "gap L02.mes"),
    "both deleted": (f"{MARK}    {END}", f"    {MSE}\n"),
    "dashes lost": (MARK, "    # --- gap L02.mse\n"),
    "def deleted": ("def mse(ys: Sequence[float], preds: Sequence[float]) -> float:\n", ""),
}


@pytest.mark.thorough
@pytest.mark.parametrize("style", STYLES)
def test_a_file_in_any_style_is_judged_alike_and_reset_in_one_place(student, style):
    student.put(predict_line=LINE)
    student.basics.write_bytes(blank := STYLES[style](student.basics.read_bytes()))
    student.put(mse=MSE)
    solved = student.basics.read_bytes()
    assert list(student.statuses().values())[:3] == ["passed", "passed", "todo"]
    student.run("reset", "mse")
    assert student.basics.read_bytes() == blank
    student.run("undo")
    assert student.basics.read_bytes() == solved


@pytest.mark.thorough
@pytest.mark.parametrize("damage", DAMAGE)
def test_damage_is_named_and_the_way_back_keeps_the_rest(student, damage):
    student.put(predict_line=LINE, mse=MSE, mae=MAE)
    student.basics.write_bytes(student.basics.read_bytes() + b"\nMINE = 1\n")
    expected = student.with_body("mse", COURSE.handout.text(student.gap("mse")))
    student.replace("ember/basics.py", *DAMAGE[damage])
    damaged = student.basics.read_bytes()
    error = student.check()
    assert error["line"] > 50
    assert "`ember reset L02.mse`" in error["message"]
    student.run("reset", "L02.mse")
    assert student.basics.read_bytes() == expected
    student.run("undo")
    assert student.basics.read_bytes() == damaged


@pytest.mark.thorough
def test_a_deleted_file_comes_back(student):
    student.put(predict_line=LINE)
    (student.root / "ember/value.py").unlink()
    assert "`ember reset`" in student.run("check", status=1).stderr
    assert "`ember reset`" in student.check("L12")["message"]
    student.run("reset")
    assert student.statuses()["predict_line"] == "passed"


@pytest.mark.parametrize(
    ("saved", "words"),
    [(lambda s: s.decode().encode("utf-16"), "UTF-8"), (lambda s: s + b"#" * 10**6, "1 MB")],
)
def test_a_file_that_cannot_be_used_is_refused_and_untouched(student, saved, words):
    student.basics.write_bytes(content := saved(student.basics.read_bytes()))
    assert words in student.check()["message"]
    student.run("reset", "mse", status=2)
    assert student.basics.read_bytes() == content


def test_reset_all_asks_and_can_be_undone(student):
    student.solve_all()
    solved = student.library()
    student.run("reset", "--all", status=2)
    assert student.library() == solved
    student.run("reset", "--all", typed="y\n")
    assert student.library() == COURSE.handout
    student.run("undo")
    assert student.library() == solved


def test_undo_keeps_what_was_typed_since(student):
    student.put(mse="return 'first'", mae="return 'other'")
    student.run("reset", "L02")
    student.put(mse="return 'second'")
    assert str(Path(".ember/kept/L02.mse-1.py")) in student.run("undo").stdout
    assert (student.body("mse"), student.body("mae")) == ("return 'second'", "return 'other'")
    assert "return 'first'" in student.kept()


@needs_unix
def test_a_link_and_its_mode_are_kept(student, tmp_path):
    student.put(mse=MSE)
    real = student.basics.rename(tmp_path / "real.py")
    real.chmod(0o640)
    student.basics.symlink_to(real)
    student.run("reset", "mse")
    assert student.basics.is_symlink()
    assert (real.stat().st_mode & 0o777, MSE in real.read_text()) == (0o640, False)


@pytest.mark.parametrize("writes", [0, 1])
@pytest.mark.parametrize("cause", [errno.ENOSPC, errno.EROFS])
def test_a_disk_that_fails_changes_nothing(student, monkeypatch, writes, cause):
    student.put(mse=MSE)
    workspace, before, allowed = Workspace.open(student.root), student.library(), [None] * writes

    def fsync(descriptor):
        if not allowed:
            raise OSError(cause, os.strerror(cause))
        allowed.pop()

    monkeypatch.setattr(os, "fsync", fsync)
    with pytest.raises(OSError, match=os.strerror(cause)):
        edits.reset(workspace, find(COURSE, "mse"))
    assert student.library() == before
    assert not [*student.root.rglob("*.tmp"), *student.root.glob(".ember/history/*")]


@pytest.mark.thorough
def test_a_corrupt_store_is_set_aside_and_a_missing_one_rebuilt(student):
    student.put(predict_line=LINE, mse=MSE)
    student.run("reset")
    student.run("reset", "mse")
    for path in (student.root / ".ember").rglob("*.json"):
        path.write_bytes(b"\xff{broken")
    assert "L02.mse" in student.run("hint").stdout
    assert "set aside" in student.run("undo", status=2).stderr
    assert len(list(student.root.glob(".ember/damaged/*"))) == 2
    shutil.rmtree(student.root / ".ember")
    assert student.statuses()["predict_line"] == "passed"


def test_a_newer_store_is_never_overwritten(student):
    state = student.root / ".ember/state.json"
    state.write_text(newer := json.dumps({"format": 2, "unknown": []}))
    student.put(mse=MSE)
    for command in (["hint"], ["reset", "mse"], ["undo"]):
        student.run(*command)
    assert (state.read_text(), student.body("mse")) == (newer, MSE)


@pytest.mark.thorough
def test_commands_side_by_side_lose_nothing(student):
    student.solve_all()
    solved, gaps = student.library(), [gap.id for gap in COURSE.gaps[:6]]
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda gap: student.run("reset", gap), gaps))
        assert all(student.body(gap).startswith("raise") for gap in gaps)
        list(pool.map(lambda gap: student.run("undo"), gaps))
    assert student.library() == solved
