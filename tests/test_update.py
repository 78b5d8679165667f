"""`ember update`, between two real versions of a course."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.harness import EMBER, ROOT, Folder, Terminal, environment

FIRST, SECOND = "ember/lesson_01.py", "ember/lesson_02.py"
BODY = "# mine, with é\nreturn helper(x)"
HELPER = "\n\ndef helper(x):   # odd  spacing\n    return x+x"


@pytest.fixture
def pupil(teacher, tmp_path):
    pupil = Folder(tmp_path / "pupil")
    teacher.run("init", pupil.root, "--course", teacher.root)
    pupil.put(**{"L01.double": BODY, "L02.double": "return 'unfinished'"})
    pupil.replace(FIRST, '01."""\n', '01."""\nimport os\n')
    (pupil.root / FIRST).write_bytes((pupil.root / FIRST).read_bytes() + HELPER.encode())
    return pupil


def release(teacher):
    """Version two: corrected words, new given code, a stricter check, a gap gone and a gap new."""
    teacher.run("dev", "new", "--lesson", "Third")
    teacher.replace("solutions/lesson_01.py", "Return twice x.", "Return twice x, as a float.")
    teacher.replace("solutions/lesson_01.py", "Lesson 01.", "The first lesson.")
    teacher.replace("solutions/lesson_01.py", "end ---\n", "end ---\n\n\nGIVEN = 2\n")
    teacher.replace(
        "exercises/01_first_steps/test_double.py", "import double", "import GIVEN, double"
    )
    teacher.replace("info.toml", '    "02_twice_more",\n', "")
    (teacher.root / "solutions/lesson_02.py").unlink()
    teacher.run("dev", "sync")


@pytest.mark.parametrize("newline", [b"\n", b"\r\n"])
def test_update_keeps_all_the_student_wrote_and_undo_takes_it_back(teacher, pupil, newline):
    path = pupil.root / FIRST
    path.write_bytes(path.read_bytes().replace(b"\n", newline))
    before = pupil.library()
    release(teacher)
    assert pupil.run("check", "L01").stderr.count("ember update") == 1
    assert str(Path(".ember/kept/L02.double-1.py")) in pupil.run("update").stdout
    source = path.read_bytes()
    assert source.count(b"\n") == source.count(newline)
    for text in (BODY.replace("\n", "\n    "), HELPER, "import os", "as a float", "GIVEN = 2"):
        assert text.encode().replace(b"\n", newline) in source
    assert "return 'unfinished'" in pupil.kept()
    assert [pupil.check(lesson)["status"] for lesson in ("L01", "L03")] == ["passed", "todo"]
    assert "newest" in pupil.run("update").stdout
    pupil.run("undo")
    assert pupil.library() == before


def test_undoing_an_update_keeps_what_was_typed_since(teacher, pupil):
    release(teacher)
    pupil.run("update")
    pupil.put(**{"L01.double": "return 'since'", "L03.double": "return 'in the new gap'"})
    pupil.run("undo")
    assert pupil.body("L01.double") == "return 'since'"
    assert "as a float" not in (pupil.root / FIRST).read_text()
    assert "return 'in the new gap'" in pupil.kept()


def test_a_conflict_changes_nothing_and_is_shown(teacher, pupil):
    pupil.replace(FIRST, "Return twice x.", "My own words.")
    before = pupil.library()
    release(teacher)
    said = pupil.run("update", status=2).stderr
    assert all(words in said for words in (f"{FIRST}:", "My own words.", "as a float"))
    assert pupil.library() == before


@pytest.mark.thorough
def test_without_a_record_nothing_changes(teacher, pupil):
    shutil.rmtree(pupil.root / ".ember/courses")
    before = pupil.library()
    teacher.run("dev", "new", "--lesson", "Third")
    shutil.rmtree(teacher.root / "versions")
    assert pupil.check("L01")["status"] == "passed"
    assert "no record" in pupil.run("update", status=2).stderr
    assert pupil.library() == before


@pytest.mark.thorough
def test_watch_follows_an_update(teacher, pupil):
    release(teacher)
    with Terminal(pupil) as terminal:
        terminal.see("L02.double is failing", "A newer course")
        pupil.run("update")
        terminal.see("L03.double is still to do")


@pytest.mark.thorough
@pytest.mark.parametrize("committed", [False, True])
def test_the_documented_way_for_a_clone_loses_nothing(teacher, tmp_path, committed):
    clone = Folder(tmp_path / "clone")
    for args in (["init"], ["add", "."], ["commit", "-m", "1"], ["clone", ".", clone.root]):
        teacher.git(*args)
    clone.git("config", "user.name", "s")
    clone.git("config", "user.email", "s@example.com")
    clone.put(**{"L01.double": "return x + x", "L02.double": "return 'gone'"})
    clone.replace("exercises/01_first_steps/lesson.md", "Socks come", "My note. Socks come")
    (clone.root / "notes.txt").write_text("mine")
    clone.run("list")
    if committed:
        clone.git("commit", "-am", "My own commit")
    release(teacher)
    teacher.git("add", ".")
    teacher.git("commit", "-m", "2")
    (script,) = re.findall(r"```sh\n(.*?)```", (ROOT / "docs/commands.md").read_text("utf-8"), re.S)
    env = environment(PATH=f"{Path(EMBER).parent}:{environment()['PATH']}")
    subprocess.run(["sh", "-c", script], cwd=clone.root, env=env, check=True, capture_output=True)
    assert [clone.check(lesson)["status"] for lesson in ("L01", "L03")] == ["passed", "todo"]
    assert "return 'gone'" in clone.kept()
    assert "My note." in (clone.root / "exercises/01_first_steps/lesson.md").read_text()
    assert (clone.root / "notes.txt").read_text() == "mine"
    assert ("My own commit" in clone.git("log")) == committed


@pytest.mark.thorough
@pytest.mark.parametrize("file", [FIRST, "ember/__init__.py"])
def test_an_old_buffer_saved_after_an_update_is_noticed_and_updated_again(teacher, pupil, file):
    buffer = (pupil.root / file).read_bytes()
    release(teacher)
    pupil.run("update")
    updated = pupil.library().files[file]
    assert not pupil.run("list").stderr
    (pupil.root / file).write_bytes(buffer.replace(b"# mine", b"# still mine"))
    assert "`ember update`" in pupil.run("list").stderr
    pupil.run("update")
    assert pupil.library().files[file] == updated.replace(b"# mine", b"# still mine")
    assert not pupil.run("check", "L01").stderr


def test_an_undo_that_conflicts_changes_nothing_and_keeps_the_old_files(teacher, pupil):
    release(teacher)
    pupil.run("update")
    pupil.replace(FIRST, "as a float", "in my words")
    before = pupil.library()
    assert str(Path(".ember/kept/lesson_01-1.py")) in pupil.run("undo", status=2).stderr
    assert pupil.library() == before
    assert "Return twice x." in pupil.kept()


def test_a_body_follows_its_gap_to_another_file(teacher, pupil):
    moved = (teacher.root / "solutions/lesson_02.py").rename(teacher.root / "solutions/moved.py")
    teacher.run("dev", "sync")
    pupil.run("update")
    assert "return 'unfinished'" in (pupil.root / "ember" / moved.name).read_text()
    assert not (pupil.root / SECOND).exists()


def test_bodies_follow_even_when_every_file_is_renamed(teacher, pupil):
    for path in list(teacher.root.glob("solutions/lesson_*.py")):
        path.rename(path.with_name(f"new_{path.name}"))
    teacher.run("dev", "sync")
    pupil.run("update")
    assert "return 'unfinished'" in (pupil.root / "ember/new_lesson_02.py").read_text()


def test_a_new_given_name_that_the_student_uses_too_stops_the_update(teacher, pupil):
    teacher.replace("solutions/lesson_01.py", "def double", "def helper(): ...\n\n\ndef double")
    teacher.run("dev", "sync")
    before = pupil.library()
    assert "`helper` here too" in pupil.run("update", status=2).stderr
    assert pupil.library() == before
    pupil.replace(FIRST, "def helper", "def mine")
    pupil.run("update")
