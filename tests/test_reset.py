"""`reset` changes only the gaps that it is given, whatever else has happened to their file."""

import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ember_cli.course.functions import definitions, find_definition, syntax_error
from ember_cli.course.markers import MARKER
from ember_cli.course.placement import misplacement
from ember_cli.errors import EmberError
from ember_cli.workspace import edits, history
from ember_cli.workspace.damage import gap_damage
from ember_cli.workspace.workspace import Workspace
from tests.harness import COURSE, LINE, MAE, MSE, Folder

HELPER = b"\n\ndef helper(x):\n    return x\n"


def function(source, name):
    found = find_definition(source, name)
    return source[found.start : found.stop]


@pytest.mark.thorough
@pytest.mark.parametrize("newline", [b"\n", b"\r\n"])
@pytest.mark.parametrize("name", ["mae", "predict_line", "Value.__sub__", "no_grad", "sgd"])
def test_a_deleted_function_comes_back_and_no_other_byte_changes(student, name, newline):
    path = student.root / student.gap(name).file
    whole = (
        path.read_bytes().replace(b"\nfrom collections", b"\nimport os\nfrom collections", 1)
        + HELPER
    ).replace(b"\n", newline)
    gap, lost = student.gap(name), function(whole, name)
    path.write_bytes(damaged := whole.replace(lost, b""))
    assert f"`ember reset {gap.id}`" in student.check(gap.id)["message"]
    student.run("reset", gap.id)
    mended = path.read_bytes()
    space = newline if "." in name else 2 * newline
    assert damaged in (mended.replace(space + lost, b""), mended.replace(lost + space, b""))
    assert student.check(gap.id)["status"] == "todo"


@pytest.mark.thorough
@pytest.mark.parametrize("above", [True, False])
def test_a_copy_with_its_markers_is_no_gap_and_is_kept(student, above):
    student.put(predict_line=LINE, mse=MSE)
    original = function(source := student.basics.read_bytes(), "mse")
    copy = original.replace(b"def mse", b"def mse_old").replace(b"** 2", b"** 3")
    pair = [copy, original] if above else [original, copy]
    student.basics.write_bytes(source.replace(original, b"\n\n".join(pair)))
    assert student.check("mse")["status"] == "passed"
    student.run("reset", "mse")
    assert copy in student.basics.read_bytes()
    assert student.check("mse")["status"] == "todo"


@pytest.mark.thorough
def test_a_renamed_function_is_the_students_own_and_stays(student):
    student.put(mse=MSE)
    student.replace("ember/basics.py", "def mse(", "def my_mse(")
    renamed = function(student.basics.read_bytes(), "my_mse")
    assert "`ember reset L02.mse`" in student.check("mse")["message"]
    student.run("reset", "mse")
    assert renamed in student.basics.read_bytes()
    assert student.check("mse")["status"] == "todo"


def test_where_it_cannot_tell_it_offers_no_reset_and_changes_nothing(student):
    student.put(**{"L10.Value.__add__": "return 1", "L10.Value.__sub__": "return 2"})
    student.replace("ember/value.py", "class Value:", "class Number:")
    before = student.library()
    assert "reset" not in student.check("Value.__add__")["message"]
    assert "Nothing is changed" in student.run("reset", "Value.__add__", status=2).stderr
    assert student.library() == before


def test_a_bare_reset_blanks_nothing_while_damage_hides_the_current_gap(student):
    student.put(predict_line=LINE)
    student.basics.write_bytes(student.basics.read_bytes() + b"x = (\n")
    student.run("reset", status=2)
    assert student.body("predict_line") == LINE


@pytest.mark.thorough
def test_an_undo_can_be_taken_back(student):
    student.put(mae=MAE)
    student.run("start", "L05")
    lent = student.library()
    assert "`ember redo`" in student.run("undo").stdout
    student.run("redo")
    assert student.library() == lent
    assert "no undo" in student.run("redo").stdout
    student.run("undo")
    student.run("reset", "mae")
    assert "no undo" in student.run("redo").stdout


ADDITIONS = [
    "import mine_{0}\n",
    "# mine {0}\n",
    "\n\ndef mine_{0}():\n    return 'mine {0}'\n\n\n",
]
ADDITIONS += ["\n\nMINE_{0} = {0}\n\n\n", "\n\nclass Mine{0}:\n    mine_{0} = 1\n\n\n"]
HARMS = {
    "delete": lambda line: b"",
    "double": lambda line: line * 2,
    "mistype": lambda line: line.replace(b"gap L", b"gap X").replace(b"end", b"ned"),
    "cut short": lambda line: line.rstrip(b" -\n") + b"\n",
    "to the margin": bytes.lstrip,
}


@settings(max_examples=200)
@given(st.data())
@pytest.mark.slow
def test_reset_keeps_every_line_that_the_student_wrote(scratch_workspace, data):
    file = data.draw(st.sampled_from(["ember/basics.py", "ember/value.py", "ember/tensor.py"]))
    gaps = COURSE.gaps_by_file[file]
    place = data.draw(st.integers(0, len(gaps) - 1))
    gap, near = gaps[place], gaps[max(0, place - 1) : place + 2]
    bodies = {
        each: f"wrote('{each.name}')\nif wrote('{each.name}'):\n    wrote('{each.name}')"
        for each in gaps
    }
    source = COURSE.solutions.with_bodies(bodies).files[file]
    for number in range(data.draw(st.integers(0, 4))):
        ends = [each.stop for each in definitions(source) if not each.parent]
        at = data.draw(st.sampled_from(ends))
        source = (
            source[:at]
            + data.draw(st.sampled_from(ADDITIONS)).format(number).encode()
            + source[at:]
        )
    for _ in range(data.draw(st.integers(0, 3))):
        victim = find_definition(source, data.draw(st.sampled_from(near)).name)
        markers = list(MARKER.finditer(source, victim.start, victim.stop)) if victim else []
        harm = data.draw(st.sampled_from([*HARMS, "move", "delete the function"]))
        if markers and harm == "delete the function":
            source = source[: victim.start] + source[victim.stop :]
        elif markers:
            marker = data.draw(st.sampled_from(markers))
            new = HARMS.get(harm, HARMS["delete"])(marker[0])
            source = source[: marker.start()] + new + source[marker.end() :]
            if harm == "move":
                edges = [at for each in definitions(source) for at in (each.start, each.stop)]
                closest = sorted(edges, key=lambda at: abs(at - marker.start()))
                at = data.draw(st.sampled_from(closest[:6]))
                source = source[:at] + marker[0] + source[at:]
    workspace = Workspace.open(scratch_workspace)
    (path := workspace.root / file).write_bytes(source)
    before = workspace.read()
    damage = gap_damage(before, COURSE, gap)
    try:
        edits.reset(workspace, [gap])
    except EmberError:
        assert path.read_bytes() == source
        assert not damage or "ember reset" not in damage.message
        return
    after = workspace.read()
    lines = iter(after.files[file].splitlines())
    for line in source.splitlines():
        is_named = f"wrote('{gap.name}')".encode() in line
        assert is_named or b"# ---" in line or not line or line in lines, line
    assert not misplacement(after, COURSE.solutions, gap)
    assert after.text(gap).startswith("raise NotImplementedError")
    assert syntax_error(source, file) or not syntax_error(after.files[file], file)
    history.undo(workspace)
    assert path.read_bytes() == source


@pytest.fixture(scope="module")
def scratch_workspace(tmp_path_factory):
    Folder(root := tmp_path_factory.mktemp("scratch")).run("init")
    return root


def test_a_named_reset_hands_out_only_its_own_file(student):
    for name in ("value", "tensor"):
        (student.root / f"ember/{name}.py").unlink()
    student.run("reset", "Value.__add__")
    assert [(student.root / f"ember/{name}.py").exists() for name in ("value", "tensor")] == [
        True,
        False,
    ]


def test_undo_sees_through_a_formatter(student):
    student.solve_all()
    solved = student.body("Value.__add__")
    student.run("reset", "L10")
    formatter = [sys.executable, "-m", "ruff", "format", "--isolated", "--line-length=50", "ember"]
    subprocess.run(formatter, cwd=student.root, check=True, capture_output=True)
    student.run("undo")
    assert (student.body("Value.__add__"), student.kept()) == (solved, "")


@pytest.mark.thorough
def test_an_emptied_file_is_handed_out_again_and_that_is_what_undo_takes_back(student):
    student.run("start", "L02")
    (path := student.root / "ember/value.py").write_text("\n")
    assert "is empty" in student.check("L12")["message"]
    student.run("reset", "L12")
    assert student.check("L12")["status"] == "todo"
    student.run("undo")
    assert (path.read_text(), student.check("L01")["status"]) == ("\n", "borrowed")


def test_markers_pasted_into_a_gap_are_named_as_extra(student):
    student.put(mae=f"# --- gap L02.mse ---\n{MSE}\n# --- end ---")
    assert "does not belong in L02.mae" in student.check("mae")["message"]
