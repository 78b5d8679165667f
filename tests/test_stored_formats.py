"""What users stored with a release opens whole in every later one."""

import json
import shutil
import zipfile

import pytest

from ember_cli.course.course import Course
from ember_cli.course.releases import read_releases
from ember_cli.workspace import history, migrations
from ember_cli.workspace.state import fits
from ember_cli.workspace.store import Store
from ember_cli.workspace.workspace import Workspace
from tests.harness import MAE, MSE, ROOT, Folder, Terminal


@pytest.fixture
def stored(tmp_path):
    """A student of our course, a teacher's course and a pupil of that, as 0.1.0 wrote them."""
    with zipfile.ZipFile(ROOT / "tests/data/stored_by_0.1.0.zip") as archive:
        archive.extractall(tmp_path)
    state = tmp_path / "pupil/.ember/state.json"
    state.write_text(state.read_text().replace('"/COURSE"', json.dumps(str(tmp_path / "course"))))
    return tmp_path


def test_a_workspace_keeps_its_verdicts_hints_answers_and_history(stored):
    student = Folder(stored / "student")
    statuses = [gap["status"] for gap in json.loads(student.run("list", "--json").stdout)["gaps"]]
    assert statuses == ["passed", "passed", "todo", *["borrowed"] * 121, "passed"]
    assert "Hint 3 of 3" in student.run("hint", "mse").stdout
    with Terminal(student, "learn", "L02") as terminal:
        terminal.see("The answer is 8")
    student.run("undo")
    assert student.body("mae") == MAE
    student.run("undo")
    assert student.body("grid_search").startswith("raise")
    assert "first try" in student.kept()
    assert not (student.root / ".ember/damaged").exists()


@pytest.mark.slow
@pytest.mark.parametrize("alone", [False, True])
def test_a_workspace_updates_even_as_its_library_alone(stored, alone):
    student = Folder(stored / "student")
    if alone:
        shutil.rmtree(student.root / ".ember")
    student.run("update")
    assert student.body("mse") == MSE
    assert "def helper():  # café" in student.basics.read_text("utf-8")
    assert not student.run("check", "L01", "L02.mse", "L04-L07").stderr
    statuses = student.statuses()
    assert [statuses[name] for name in ("softmax", "layer_norm", "generate")] == [
        "borrowed",
        "borrowed",
        "passed",
    ]
    blank = [name for name, status in statuses.items() if status not in ("passed", "borrowed")]
    old = {gap.name for gap in read_releases(ROOT)[0].gaps}
    assert old.intersection(blank) == {"mae"}
    student.run("undo")
    assert "kept" not in student.run("redo").stdout


def test_given_code_that_becomes_a_gap_is_blank_for_a_student_who_has_not_reached_it(tmp_path):
    for name, source in read_releases(ROOT)[0].files.items():
        (tmp_path / "ember").mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(source)
    (student := Folder(tmp_path)).put(mse=MSE)
    said = student.run("update").stdout
    assert "New to write" in said
    assert "borrowed" not in said
    assert student.body("softmax").startswith("raise")


@pytest.mark.slow
def test_every_body_that_was_right_in_the_first_release_still_is(stored, verdict):
    old = Course(stored / "student/.ember/courses/d73da8b0")
    bodies = [
        (gap, body) for gap in old.gaps for body in (old.solution(gap), *old.guide(gap).right)
    ]
    assert len(bodies) > 250
    assert [(gap.id, body) for gap, body in bodies if not verdict(gap.id, body).done] == []


@pytest.mark.thorough
def test_saved_models_still_write(stored):
    student = Folder(stored / "student")
    student.run("undo")
    assert student.run("train", "names", "--prompt", "ma").stdout.startswith("Ma")
    written = student.run("train", "gpt", "--prompt", "The cat 3 s").stdout
    assert written.startswith("The cat 3 sat on mat ")


@pytest.mark.thorough
def test_a_teachers_course_is_proved_taken_and_updated_from(stored):
    assert "7 of 7 proofs hold" in Folder(stored / "course").run("dev", "check").stdout
    pupil = Folder(stored / "pupil")
    pupil.run("update")
    assert [pupil.check(lesson)["status"] for lesson in ("L01", "L03")] == ["passed", "todo"]
    pupil.run("undo")
    pupil.run("undo")
    assert "Return twice x." in (pupil.root / "ember/lesson_01.py").read_text()


def test_a_migration_step_upgrades_the_state_and_the_history(stored, monkeypatch):
    def step(kind, document):
        if kind == "history":
            return document | {"what": document["what"].upper()}
        return document | {"hints": {gap.lower(): n for gap, n in document["hints"].items()}}

    monkeypatch.setattr(migrations, "STEPS", [*migrations.STEPS, step])
    workspace = Workspace.open(stored / "student")
    workspace.store.remember(lambda state: state.hints, "New", 1)
    assert Store(workspace.root).state.hints == {"l02.mse": 2, "New": 1}
    assert history.undo(workspace).what == "RESET L02.MAE"
    saved = json.loads((workspace.root / ".ember/state.json").read_text())
    assert saved["format"] == len(migrations.STEPS) + 1


@pytest.mark.parametrize("lacking", ["format", "course", "places", "answers"])
def test_a_state_with_a_field_less_or_more_is_read_and_kept(tmp_path, lacking):
    state = {"format": 1, "course": "", "hints": {"a": 2}, "places": {}, "answers": {}, "new": [1]}
    del state[lacking]
    (tmp_path / ".ember").mkdir()
    (path := tmp_path / ".ember/state.json").write_text(json.dumps(state))
    Store(tmp_path).remember(lambda state: state.hints, "b", 1)
    saved = json.loads(path.read_text())
    assert (saved["hints"], saved["new"]) == ({"a": 2, "b": 1}, [1])
    assert not (tmp_path / ".ember/damaged").exists()


def test_a_damaged_field_costs_only_itself_and_the_original_is_set_aside(tmp_path):
    (tmp_path / ".ember").mkdir()
    damaged = json.dumps({"format": 1, "hints": {"a": 2, "b": "x", "c": 1.5}, "places": []})
    (tmp_path / ".ember/state.json").write_text(damaged)
    Store(tmp_path).remember(lambda state: state.places, "L01", 3)
    assert (Store(tmp_path).state.hints, Store(tmp_path).state.places) == ({"a": 2}, {"L01": 3})
    assert (tmp_path / ".ember/damaged/state-1.json").read_text() == damaged


@pytest.mark.parametrize(
    ("kind", "good", "bad"),
    [(float | None, 1.5, "x"), (float, 2, True), (dict[str, list[str]], {"a": ["b"]}, {"a": 3})],
)
def test_a_stored_field_is_checked_against_its_type(kind, good, bad):
    assert (fits(good, kind), fits(bad, kind)) == (True, False)
