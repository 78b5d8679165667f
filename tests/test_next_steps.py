"""Every message is true, and every next step that it offers works."""

import json
import re
import shutil
import subprocess

import pytest

from ember_cli.course.targets import find
from tests.harness import COURSE, EMBER, LINE, ROOT, Folder, Terminal, copy_tree, needs_unix


@pytest.mark.parametrize("kilobytes", [120_000, 200_000])
@needs_unix
def test_a_worker_that_cannot_start_is_a_clear_error(student, kilobytes):
    student.put(predict_line=LINE)
    command = ["sh", "-c", f'ulimit -v {kilobytes} && exec "$0" check L01', EMBER]
    done = subprocess.run(command, cwd=student.root, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0 or (done.returncode, "could not start" in done.stderr) == (2, True)
    assert kilobytes > 120_000 or done.returncode == 2


@pytest.mark.thorough
def test_git_takes_only_the_students_own_files_and_a_readme_says_how_to_go_on(student):
    student.put(predict_line=LINE)
    for command in (["list"], ["hint"], ["reset", "L01"], ["run", "ember/value.py"]):
        student.run(*command)
    student.git("init")
    student.git("add", "-A")
    tracked = set(student.git("ls-files").split())
    assert tracked == {*COURSE.handout.files, "README.md", ".gitignore"}
    assert "\n    ember\n" in (student.root / "README.md").read_text()


def test_init_leaves_a_readme_that_is_there(tmp_path):
    (tmp_path / "README.md").write_text("mine")
    Folder(tmp_path).run("init")
    assert (tmp_path / "README.md").read_text() == "mine"


@pytest.mark.thorough
def test_a_place_as_printed_is_a_target(student):
    student.put(predict_line="\n" * 40 + LINE)
    place = re.search(r"ember/basics.py:\d+", student.run("check", status=1).stdout)[0]
    for target in (place, place.replace("/", "\\"), student.root / place, place[6:] + ":5"):
        assert student.check(target)["id"] == "L02.mse"


@pytest.mark.parametrize(
    ("target", "first", "count"),
    [
        ("ember/basics.py", "L01.predict_line", 22),
        ("ember/basics.py:1", "L01.predict_line", 1),
        ("ember/basics.py:9999", "L08.sgd", 1),
        ("L01-L03", "L01.predict_line", 7),
        ("2-mae", "L02.mse", 2),
    ],
)
def test_files_and_ranges_are_targets(target, first, count):
    gaps = find(COURSE, target)
    assert (gaps[0].id, len(gaps)) == (first, count)


def test_a_file_of_the_library_can_be_run(student):
    with (student.root / "ember/value.py").open("a") as file:
        file.write('if __name__ == "__main__":\n    print(-Value(2))\n')
    for folder, path in ((student.root, "ember/value.py"), (student.root / "ember", "value.py")):
        assert student.run("run", path, cwd=folder).stdout == "Value(data=-2, grad=0)\n"


@pytest.mark.thorough
def test_train_names_the_real_cause_and_counts_what_is_borrowed(student):
    student.put(predict_line=LINE)
    student.run("start", "L09")
    assert "22 borrowed gaps, of 23" in student.run("train", "penguins").stdout
    assert json.loads(student.run("train", "penguins", "--json").stdout)["borrowed"] == 22
    assert "does not write" in student.run("train", "penguins", "--prompt", "x", status=2).stderr
    assert "Add `--prompt" in student.run("train", "gpt", "--model", "x", status=2).stderr


@pytest.mark.thorough
@pytest.mark.parametrize("newer", [False, True])
@pytest.mark.parametrize("accident", ["moved", "copied alone"])
def test_a_teachers_course_is_found_again(teacher, tmp_path, accident, newer):
    pupil = Folder(tmp_path / "pupil")
    teacher.run("init", pupil.root, "--course", ".")
    pupil.put(**{"L01.double": "return x + x"})
    if newer:
        teacher.run("dev", "new", "--lesson", "Third")
    if accident == "moved":
        teacher.root = teacher.root.rename(tmp_path / "moved")
    else:
        shutil.rmtree(pupil.root / ".ember")
    for command in ("list", "update"):
        assert "`ember update --course PATH`" in pupil.run(command, status=None).stderr
    pupil.run("update", "--course", ROOT, status=2)
    pupil.run("update", "--course", teacher.root)
    assert not pupil.run("check", "L01").stderr
    assert len(pupil.library().gaps) == (3 if newer else 2)


@pytest.mark.thorough
def test_the_library_alone_updates_to_a_later_version_of_our_course(student, tmp_path):
    later = Folder(tmp_path / "later")
    for name in ("exercises", "solutions", "versions"):
        copy_tree(ROOT / name, later.root / name)
    shutil.copy(ROOT / "info.toml", later.root)
    later.replace("solutions/basics.py", "Return what a straight line", "Give what a straight line")
    later.run("dev", "sync")
    student.put(predict_line=LINE)
    shutil.rmtree(student.root / ".ember")
    student.run("update", "--course", later.root)
    assert "Give what a straight line" in student.basics.read_text()
    assert student.check("L01")["status"] == "passed"


@pytest.mark.thorough
def test_a_space_after_a_fence_leaves_the_cell_alive_and_a_typo_is_caught(teacher):
    text = "exercises/01_first_steps/lesson.md"
    teacher.replace(text, "python cell\n", "python  cell \n")
    teacher.replace(text, "```output\n42", "``` output\t\n43")
    assert "prints something else" in teacher.run("dev", "check", "L01", status=1).stdout
    teacher.run("dev", "cells")
    teacher.run("dev", "check", "L01")
    teacher.replace(text, "python  cell", "pyhton cell")
    assert "mistyped" in teacher.run("dev", "check", "L01", status=1).stdout


PASTE = "\x1b[200~{}\x1b[201~"
WORDS = ["exit\r", "xy", "buy\r", "return w * x + b\n", "return total", PASTE.format("x"), "redo"]


@pytest.mark.slow
def test_typed_words_and_pasted_text_change_no_file(student, tmp_path):
    student.run("start", "L05")
    student.put(mean_and_spread="return 1, 2")
    (editor := tmp_path / "editor").write_text('#!/bin/sh\necho "# opened" >> "$2"')
    editor.chmod(0o755)
    before = student.library()
    with Terminal(student, EDITOR=str(editor)) as terminal:
        terminal.see("L05.mean_and_spread is failing")
        for words in WORDS:
            terminal.press(words, "that text did nothing")
            terminal.read(0.5)
            terminal.press("\x1b[A")
            terminal.until(lambda: "did nothing" not in terminal.text)
    assert student.library() == before


@pytest.mark.slow
def test_what_a_key_did_stays_on_screen_and_an_undo_is_taken_back(student):
    student.put(predict_line="return 700")
    with Terminal(student) as terminal:
        terminal.see("got 700")
        terminal.confirm("x", "Blank L01", "Reset L01.predict_line", "is still to do")
        terminal.press("hl", "go there", "Reset L01.predict_line")
        terminal.press("l", "Hint 1")
        terminal.confirm("u", "Undo reset", "Undid", "got 700")
        terminal.confirm("r", "again?", "Did reset L01.predict_line again", "is still to do")
        terminal.press("\x1b")
        terminal.until(lambda: "again" not in terminal.text)
