"""`ember dev`: it scaffolds a sound course, and refuses one that is broken in any way."""

import pytest

from ember_cli.authoring.mutants import mutants
from ember_cli.authoring.prove import proofs, prove
from ember_cli.course.course import Course
from tests.harness import Folder

LESSON = "exercises/01_first_steps"
GUIDE, CHECKS, TEXT = (f"{LESSON}/{n}" for n in ("double.toml", "test_double.py", "lesson.md"))
SOLUTION, LATER = "solutions/lesson_01.py", "solutions/lesson_02.py"
NUMBER = "\n<details><summary>Answer</summary>\n\n**8** <!-- 2 * 4 -->"
CHOICES = "\n1. a\n2. b\n\n<details><summary>Answer</summary>\n\n"
CALLS = "from .lesson_0{} import double as other\n    return other(x)"

BREAKS = {
    "solution fails": [(SOLUTION, "2 * x", "3 * x")],
    "all later gaps blank": [(SOLUTION, "return 2 * x", CALLS.format(2))],
    "The stub passes": [
        (CHECKS, "import call", "import call\ndouble = lambda x: 2 * x"),
        (CHECKS, "draw.reference(double)", "double"),
    ],
    "3 or more known mistakes": [(GUIDE, '["return x / 2"]', "[]")],
    "passes the checks": [(GUIDE, "x / 2", "x * 2")],
    "its own explanation": [(GUIDE, "x / 2", "2 + x")],
    "written differently": [(GUIDE, "x + x", "2*x")],
    "Right body 1 is rejected": [(GUIDE, "x + x", "x + 3")],
    "fails on right body 1 of L01.double": [
        (LATER, "return 2 * x", CALLS.format(1) + " + other(77) - 154"),
        (GUIDE, "x + x", "x + x + (x == 77)"),
    ],
    "A mutant passes": [(SOLUTION, "2 * x", "2 * min(x, 99)")],
    "only more generated cases": [
        (SOLUTION, "return 2 * x", "y = abs(x)\n    z = x\n    return z + x"),
        (CHECKS, "call(double, -1.25).gives(-2.5)", "call(double, 1.25).gives(2.5)"),
        (CHECKS, "cases=20", "cases=1"),
    ],
    "no mutant": [(GUIDE, "[[right]]", '[equivalent]\n"a -> b" = "No."\n[[right]]')],
    "3 hints": [(GUIDE, '"Multiply.", ', "")],
    "`why`": [(GUIDE, "Counting socks one by one is slow.", "")],
    "needs a docstring": [(CHECKS, '"""3 pairs are 6 socks."""', "")],
    "does not match solutions/": [(SOLUTION, "Lesson 01.", "Changed.")],
    "prints something else": [(TEXT, "\n42\n", "\n43\n")],
    "This cell fails": [(TEXT, "double(21)", "treble(21)")],
    "its code gives 8.0": [(TEXT, "**8**", "**9**")],
    "Exactly one reply": [(TEXT, NUMBER, CHOICES + "1. [x] Yes.\n2. [x] Yes.")],
    "Each choice needs a reply": [(TEXT, NUMBER, CHOICES + "1. [x] Yes.")],
    "heading for each lab": [(TEXT, "### Lab 1:", "###")],
}


def test_a_new_course_is_sound_and_can_be_taken_and_marked(teacher, tmp_path):
    assert "5 of 5 proofs hold" in teacher.run("dev", "check").stdout
    pupil = Folder(tmp_path / "pupil")
    teacher.run("init", pupil.root, "--course", ".")
    pupil.put(**{"L01.double": "return x + 2"})
    assert "adds 2 once" in pupil.check()["diagnosis"]
    stored = sorted(pupil.root.rglob("*"))
    pupil.put(**{"L01.double": "return x * 2"})
    assert pupil.check("--all", "--course", teacher.root)["status"] == "passed"
    assert sorted(pupil.root.rglob("*")) == stored


@pytest.mark.parametrize("words", BREAKS)
def test_a_broken_course_is_refused(teacher, words):
    for change in BREAKS[words]:
        teacher.replace(*change)
    course = Course(teacher.root)
    assert words in str(list(prove(course, proofs(course, course.gaps))))


@pytest.mark.thorough
def test_a_students_edits_pass_the_proof_and_stop_a_sync(teacher):
    teacher.put(**{"L01.double": "return 'mine'"})
    teacher.run("dev", "check")
    assert "holds edits" in teacher.run("dev", "sync", status=2).stderr
    teacher.replace(TEXT, "\n42\n", "\n43\n")
    teacher.run("dev", "check", "L01", status=1)
    teacher.run("dev", "cells")
    assert "\n42\n" in (teacher.root / TEXT).read_text()
    assert teacher.body("L01.double") == "return 'mine'"


@pytest.mark.parametrize(
    ("file", "old", "new", "words"),
    [
        ("info.toml", "format = 1", "format = 2", "Upgrade ember"),
        ("info.toml", "]\n", "", "not valid TOML"),
        (f"{LESSON}/lesson.toml", "minutes = 5", 'minutes = "5"', "`minutes` must be a whole"),
        (f"{LESSON}/lesson.toml", '["double"]', '["treble"]', "gap L01.treble"),
        (GUIDE, "hints", "hint", "`hint` is not a known key"),
        (CHECKS, "def ", "de f ", "do not compile"),
        (SOLUTION, "# --- end ---", "", "has no `# --- end ---`"),
    ],
)
def test_a_faulty_file_is_refused_with_its_name_and_the_cause(teacher, file, old, new, words):
    teacher.replace(file, old, new)
    said = teacher.run("dev", "check", status=2).stderr
    assert file in said
    assert words in said


def test_mutants_cover_each_kind_of_change():
    assert set(mutants("if a < 1:\n    f(a, b)\nreturn a - b")) == {
        *("a < 1 -> a <= 1", "a < 1 -> a > 1", "a < 1 -> a < 2"),
        *("f(a, b) -> pass", "f(a, b) -> f(b, a)"),
        *("return a - b -> pass", "a - b -> a + b", "a - b -> b - a"),
    }


@pytest.mark.slow
def test_a_project_needs_wrong_bodies_but_no_mistakes_and_has_a_limit_of_its_own(teacher):
    folder = teacher.root / "exercises/01_first_steps"
    teacher.replace(folder / "lesson.toml", "[[labs]]", "[[labs]]\nproject = true\nseconds = 0.5")
    teacher.replace(folder / "lesson.md", "### Lab 1", "### Project")
    words = 'what = "a"\nwhy = "b"\nhints = ["c", "d", "e"]\n[[right]]\nbody = "return x + x"\n'
    wrong = "".join(f'[[wrong]]\nbody = "return {it}"\n' for it in ("x", "0", "x * 2"))
    (folder / "double.toml").write_text(words + wrong)
    assert "Wrong body 3 passes" in teacher.run("dev", "check", "L01", status=1).stdout
    (folder / "double.toml").write_text(words + wrong.replace("x * 2", "-x"))
    teacher.run("dev", "check", "L01")
    teacher.put(**{"L01.double": "return 3 * x"})
    assert teacher.check("L01")["suspect"] is None
    teacher.put(**{"L01.double": "while True: pass"})
    assert "0.5 seconds" in teacher.check("L01")["checks"][0]["message"]
