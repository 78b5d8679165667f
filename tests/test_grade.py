"""Marking a class, and a course that changes while a class is taking it."""

import csv
import json
import signal
import zipfile

import pytest

from tests.conftest import copy_of
from tests.harness import GRID, HALF_MSE, LINE, MAE, MSE, ROOT, Folder, Terminal, copy_tree, is_gone

RIGHT = {"predict_line": LINE, "mse": MSE, "mae": MAE, "grid_search": GRID}


class Class(Folder):
    def __init__(self, root, template):
        super().__init__(root)
        self.template = template

    def add(self, name, **bodies):
        student = copy_of(self.template / "ember", self.root / name / "ember")
        (student := Folder(student.root.parent)).put(**RIGHT | bodies)
        return student

    def grade(self, *args, **env):
        return self.run("grade", *args, EMBER_CACHE=str(self.root / ".cache"), **env)

    def marks(self, *args):
        return json.loads(self.grade(*args, "--json").stdout)["students"]

    def passed(self, *args):
        return [each["passed"] for each in self.marks(*args, "--lessons=L01-L02")]


@pytest.fixture
def school(fresh_workspace, tmp_path):
    return Class(tmp_path, fresh_workspace)


def contents(root):
    return {path: path.is_file() and path.read_bytes() for path in root.rglob("*")}


def test_a_class_gets_marks_hurdles_mistakes_and_a_sheet(school):
    names = ["ada", "=SUM(1)", "007", "[red]Zoë", "empty"]
    school.add(names[0])
    school.add(names[1], mse=HALF_MSE)
    school.add(names[2], mse=HALF_MSE.replace("/ 2", "* 0.5"), predict_line="return w + b")
    school.add(names[3]).run("reset", "L01")
    Folder(school.root / names[3]).run("start", "L02")
    (school.root / "empty").mkdir()
    before = [contents(school.root / name) for name in names]
    said = school.grade(*names, "--lessons", "L01-L02", "--csv", "marks.csv").stdout
    assert before == [contents(school.root / name) for name in names]
    assert "[red]Zoë  3/4" in said
    assert "L02.mse             1 stuck here    2 wrong" in said
    assert "in L02.mse: 2 students\n    This is the half" in said
    header, *rows = csv.reader((school.root / "marks.csv").read_text("utf-8-sig").splitlines())
    assert header == ["folder", "L01", "L02", "passed", "total", "notes"]
    assert [row[:5] for row in rows] == [
        ["ada", "1", "3", "4", "4"],
        ["'=SUM(1)", "1", "2", "3", "4"],
        ["'007", "0", "2", "2", "4"],
        ["[red]Zoë", "0", "3", "3", "4"],
        ["empty", "0", "0", "0", "4"],
    ]
    assert rows[2][5] == "Counted, though blocked by L01.predict_line: L02.grid_search."
    assert rows[3][5] == "Borrowed, and not counted: L01.predict_line."
    assert rows[4][5].startswith("Nothing was handed in")


@pytest.mark.thorough
def test_a_bad_hand_in_costs_only_its_own_marks_and_says_why(school):
    school.add("loops", predict_line="while True: pass")
    school.add("crashes", mae="import os\nos._exit(3)")
    school.add("marker").replace("ember/basics.py", "# --- gap L01.predict_line ---", "")
    school.add("deleted").basics.unlink()
    school.add("typo").replace("ember/basics.py", "\ndef mse", "\n)\ndef mse")
    school.add("zipped/inner")
    (school.root / "file.zip").touch()
    names = ["loops", "crashes", "marker", "deleted", "typo", "zipped", "file.zip", "absent"]
    marks = school.marks(*names, "--lessons=L01-L02")
    assert [each["passed"] for each in marks] == [3, 3, 3, 0, 0, 4, 0, 0]
    assert {(each["total"], len(each["gaps"])) for each in marks} == {(4, 4)}
    causes = ["still running", "Python itself ended", "needs the line", "missing", "cannot read"]
    for each, cause in zip(marks, [*causes, "[]", "unpack it", "no such folder"], strict=True):
        assert cause in str(each["notes"]) and "ember reset" not in str(each["notes"])


@pytest.mark.thorough
def test_nothing_that_one_hand_in_does_reaches_the_next(school):
    # The worker's own test of cleanliness does not see this.
    trick = "sneak = getattr(getattr(len, '__self__'), '__imp' + 'ort__')('json')\n"
    for number in range(4):
        school.add(f"a{number}", mse=f"{trick}sneak.square = lambda x: x * x\n{MSE}")
        school.add(f"b{number}", mse=f"{trick}sneak.square\n{MSE}")
    order = [f"{kind}{number}" for kind in "ab" for number in range(4)]
    assert [each["passed"] for each in school.marks(*order, "--lessons=mse")] == [1] * 4 + [0] * 4


@pytest.mark.thorough
def test_marks_are_remembered_until_anything_changes(school, teacher):
    teacher.run("init", (pupil := Folder(school.root / "pupil")).root, "--course", ".")
    pupil.put(**{"L01.double": "return x + x"})

    def mark():
        return school.passed("pupil", "--course", teacher.root)

    assert mark() == [1]
    (record,) = school.root.glob(".cache/marks/*")
    written = record.stat().st_mtime_ns
    assert (mark(), record.stat().st_mtime_ns) == ([1], written)
    pupil.put(**{"L02.double": "return x + x"})
    assert mark() == [2]
    teacher.replace("exercises/01_first_steps/test_double.py", "gives(6)", "gives(7)")
    assert mark() == [1]
    record.write_bytes(record.read_bytes().replace(b"failing", b"passed"))
    assert mark() == [1]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("first", "project", "status", "is_remembered"),
    [
        ("return x * 2", "return first(x)", "passed", True),
        ("return 0", "return x * 2", "passed", True),
        ("return 0", "while first(1) != 2: pass\nreturn x * 2", "blocked", True),
        ("return 0", "return x * 2 + first(x)", "passed", True),
        ("return 0", "return first(x) + 1", "failing", True),
        ("return 0", "while first(1) != 3: pass", "failing", False),
    ],
)
def test_a_project_earns_its_mark_on_either_library(
    school, teacher, first, project, status, is_remembered
):
    (folder,) = teacher.root.glob("exercises/02_*")
    teacher.replace(folder / "lesson.toml", "[[labs]]", "[[labs]]\nproject = true\nseconds = 0.2")
    teacher.run("init", (pupil := Folder(school.root / "pupil")).root, "--course", ".")
    project = f"from .lesson_01 import double as first\n{project}"
    pupil.put(**{"L01.double": first, "L02.double": project})
    (marks,) = school.marks("pupil", "--course", teacher.root)
    assert marks["gaps"][1]["status"] == status
    assert "NotImplementedError" not in str(marks)
    assert any(school.root.glob(".cache/marks/*")) == is_remembered


@pytest.mark.thorough
def test_known_mistakes_are_learnt_once_for_each_seed(school):
    def named(folder, *options):
        (marks,) = school.marks(folder, "--lessons=mse", *options)
        (learnt,) = school.root.glob(".cache/mistakes/*")
        return marks["gaps"][0]["mistake"], learnt.stat().st_mtime_ns

    school.add("ada", mse=HALF_MSE)
    school.add("ben", mse=HALF_MSE.replace("/ 2", "* 0.5"))
    mistake, learnt = named("ada")
    assert mistake and named("ben") == (mistake, learnt)
    with_seed, learnt_again = named("ben", "--seed=3")
    assert with_seed == mistake and learnt_again > learnt


@pytest.mark.thorough
def test_another_seed_fails_values_that_were_hard_coded(school, teacher):
    from ember_cli.kit.generated import LARGEST_SIZE, Draw

    seen = [Draw(n, 1 + n * LARGEST_SIZE // 20, ROOT).number() for n in range(20)] + [3, -1.25]
    teacher.run("init", (pupil := Folder(school.root / "pupil")).root, "--course", ".")
    pupil.put(
        **{"L01.double": f"return { {x: 2 * x for x in seen} }[x]", "L02.double": "return x * 2"}
    )
    assert school.passed("pupil", "--course", teacher.root) == [2]
    assert school.passed("pupil", "--course", teacher.root, "--seed=5") == [1]
    checks = "exercises/01_first_steps/test_double.py"
    teacher.replace(
        checks, "    x = draw.number()\n", f"    assert (x := draw.number()) in {seen}\n"
    )
    done = school.grade("pupil", "--course", teacher.root, "--seed=5", status=2)
    assert "Choose another seed" in done.stderr


@pytest.mark.thorough
def test_the_total_is_the_teachers_whatever_the_student_has(school, teacher):
    teacher.run("init", (old := Folder(school.root / "old")).root, "--course", ".")
    old.put(**{"L01.double": "return x + x", "L02.double": "return x + x"})
    teacher.run("dev", "new", "--lesson", "Inserted", "--before", "L01")
    (marks,) = school.marks("old", "--course", teacher.root)
    assert [gap["status"] for gap in marks["gaps"]] == ["todo", "passed", "passed"]
    report = json.loads(
        old.run("check", "--all", "--json", "--course", teacher.root, status=1).stdout
    )
    assert report["gaps"] == marks["gaps"]
    assert "another course" in school.marks("old")[0]["error"]


@pytest.mark.thorough
def test_an_empty_hand_in_inside_the_teachers_workspace_has_nothing(student):
    student.solve_all()
    (empty := Folder(student.root / "handins/empty")).root.mkdir(parents=True)
    assert "Nothing was handed in" in empty.check("--all", "--course", ROOT)["message"]
    assert Class(student.root, None).passed("handins/empty", ".") == [0, 4]
    done = Class(student.root, None).grade(".", "--csv", "marks.csv", status=2)
    assert "inside the hand-in" in done.stderr


@pytest.mark.slow
def test_a_workspace_of_the_first_release_is_marked_as_it_stands(school):
    zipfile.ZipFile(ROOT / "tests/data/stored_by_0.1.0.zip").extractall(school.root)
    (marks,) = school.marks("student", "--lessons=L01-L02")
    copy_tree(school.root / "student", school.root / "own")
    statuses = Folder(school.root / "own").statuses()
    assert [gap["status"] for gap in marks["gaps"]] == [statuses[name] for name in RIGHT]


def test_a_bar_shows_progress_and_ctrl_c_leaves_nothing_running(school):
    for name in "abc":
        school.add(name, mse="while True: pass", mae="while True: pass")
    with Terminal(school, "grade", *"abc", EMBER_CACHE=str(school.root)) as terminal:
        terminal.see("Marking")
        terminal.until(lambda: len(terminal.processes()) > 2)
        processes = terminal.processes()
        terminal.child.kill(signal.SIGINT)
        assert terminal.ended() == 130
        terminal.until(lambda: all(map(is_gone, processes)))


@pytest.mark.thorough
def test_own_counts_borrowed_gaps_as_not_done(student):
    student.run("start", "L02")
    student.run("check", "L01")
    assert "Borrowed, and so not done" in student.run("check", "L01", "--own", status=1).stderr


@pytest.fixture
def pupil(teacher, tmp_path):
    """With a body, hints, an answer and an edited cell in the second of two lessons."""
    teacher.run("init", (pupil := Folder(tmp_path / "pupil")).root, "--course", ".")
    pupil.put(**{"L01.double": "return x + x", "L02.double": "return x * 2  # mine"})
    pupil.run("hint", "L02")
    state = json.loads((path := pupil.root / ".ember/state.json").read_text())
    path.write_text(json.dumps(state | {"answers": {"L02.0badcafe": 1}, "places": {"L02": 3}}))
    (pupil.root / ".ember/cells").mkdir()
    (pupil.root / ".ember/cells/L02_abcdef.py").write_text("print('mine')")
    return pupil


def stored(pupil):
    state = json.loads((pupil.root / ".ember/state.json").read_text())
    cells = [path.stem for path in (pupil.root / ".ember/cells").iterdir()]
    return [*state["hints"], *state["answers"], *state["places"], *cells]


@pytest.mark.slow
@pytest.mark.parametrize("before", ["L01", "L02"])
def test_work_follows_its_function_when_a_lesson_is_inserted(teacher, pupil, before):
    teacher.run("dev", "new", "--lesson", "Inserted", "--before", before)
    assert "7 of 7 proofs hold" in teacher.run("dev", "check").stdout
    old, was = pupil.library(), stored(pupil)
    assert pupil.check("L02")["status"] == "passed"
    assert f"New to write: {before}.double." in pupil.run("update").stdout
    assert pupil.body("L03.double") == "return x * 2  # mine"
    assert pupil.check("L03")["status"] == "passed"
    assert pupil.check(before)["status"] == "todo"
    assert stored(pupil) == ["L03.double", "L03.0badcafe", "L03", "L03_abcdef"]
    assert not pupil.kept()
    pupil.run("undo")
    assert (pupil.library(), stored(pupil)) == (old, was)


def test_work_follows_when_a_teacher_renumbers_by_hand_and_moves_the_file(teacher, pupil):
    exercises, solutions = teacher.root / "exercises", teacher.root / "solutions"
    (folder,) = exercises.glob("02_*")
    folder = folder.rename(exercises / "05_later")
    (solutions / "lesson_02.py").rename(solutions / "later.py")
    teacher.replace("solutions/later.py", "L02.", "L05.")
    teacher.replace("exercises/05_later/test_double.py", "lesson_02", "later")
    teacher.replace("info.toml", "02_twice_more", "05_later")
    teacher.run("dev", "sync")
    pupil.run("update")
    assert pupil.body("L05.double") == "return x * 2  # mine"
    assert pupil.check("L05")["status"] == "passed"
    assert stored(pupil)[0] == "L05.double"


@pytest.mark.slow
def test_a_gap_is_added_and_another_renamed_under_a_student(teacher, pupil):
    teacher.run("dev", "new", "--gap", "L02.quadruple")
    pupil.run("update")
    pupil.put(quadruple="return double(x)")
    teacher.run("dev", "rename", "L02.double", "twice")
    teacher.replace("solutions/lesson_02.py", "Return twice x.", "Return two times x.")
    teacher.run("dev", "sync")
    assert "6 of 6 proofs hold" in teacher.run("dev", "check").stdout
    assert "L02.double is now L02.twice" in pupil.run("update").stdout
    assert pupil.body("L02.twice") == "return x * 2  # mine"
    pupil.run("check", "--all")
    assert stored(pupil)[:2] == ["L02.twice", "L02.0badcafe"]
    teacher.run("dev", "rename", "twice", "double")
    pupil.run("update")
    pupil.run("check", "--all")


@pytest.mark.parametrize(
    "words",
    ["new --gap L02.double", "new --gap L02.class", "new --gap L09.x", "rename L01.double 1x"],
)
def test_a_name_that_cannot_be_had_changes_nothing(teacher, words):
    before = contents(teacher.root)
    teacher.run("dev", *words.split(), status=2)
    assert contents(teacher.root) == before
