"""The built-in editor: typing Python, saving, and never losing either side's work."""

import codecs

import pytest
from hypothesis import given
from hypothesis import strategies as st
from prompt_toolkit.layout.processors import TransformationInput

from ember_cli.errors import EmberError
from ember_cli.execution.system import ENDING_SIGNALS
from ember_cli.tui.word_wrap import WordWrap
from ember_cli.workspace.drafts import Draft
from ember_cli.workspace.workspace import Workspace
from tests.harness import LINE, MAE, MSE, Terminal
from tests.test_lessons import go_to

SAVE, ESCAPE, BACKSPACE, UNDO = "\x13", "\x1b", "\x7f", "\x1a"


@pytest.fixture
def editing(student):
    student.put(predict_line=LINE)
    with Terminal(student) as terminal:
        terminal.see("L02.mse is still to do")
        terminal.press("e", "def mse(", "mean squared error", "ctrl-s save")
        yield terminal


def test_a_gap_is_written_with_indentation_and_saving_shows_the_verdict(student, editing):
    loop = "total = 0\rfor y, p in zip(ys, preds):\rtotal += (y - p) ** 2\r"
    editing.press(f"{loop}{BACKSPACE}return total{SAVE}", "L02.mse is failing", "^^^")
    editing.press("e", "ctrl-s save")
    assert "total" in editing.screen.display[editing.screen.cursor.y]
    editing.press(f"\x05 / len(ys){SAVE}", "L02.mse passed every check")
    assert student.body("mse").endswith("    total += (y - p) ** 2\nreturn total / len(ys)")


def test_pasted_code_is_indented_and_can_be_undone(student, editing):
    editing.press("\x1b[200~if True:\r\n    return 5\r\n\x1b[201~", "return 5")
    editing.press(f"x{UNDO}{SAVE}", "L02.mse is failing")
    assert student.body("mse") == "if True:\n    return 5"


def test_lines_are_shifted_and_copied_as_a_block(student, editing):
    select_two_lines, end = "\x1b[1;2A\x1b[1;2H", "\x1b[F"
    editing.press(f"a = 1\rb = 2{select_two_lines}\t\t\x1b[Z\x1b[Z\x03", "b = 2")
    editing.press(f"\x1b[B{end}\rif a:\r\x16\x1b[Hb = {SAVE}", "L02.mse is failing")
    assert student.body("mse") == "a = 1\nb = 2\nif a:\n    a = 1\n    b = b = 2"


def test_saving_with_a_broken_marker_asks_first(student, editing):
    editing.press(f"return 1\x1b[3~{SAVE}", "line is broken")
    assert student.body("mse").startswith("raise")
    editing.press(f"{UNDO}{SAVE}", "L02.mse is failing")
    assert student.body("mse") == "return 1"


def test_leaving_asks_first_and_keeps_a_copy(student, editing):
    before = student.library()
    editing.press("return 777", "return 777")
    editing.press(ESCAPE, "Not saved")
    editing.press(ESCAPE, "A copy is in .ember/kept/basics-unsaved-1.py")
    assert student.library() == before
    assert "return 777" in student.kept()


@pytest.mark.parametrize("ending", ENDING_SIGNALS)
def test_typing_outlives_a_closed_terminal(student, editing, ending):
    editing.press("return 777", "return 777")
    editing.child.kill(ending)
    editing.ended()
    assert "return 777" in student.kept()


def test_a_change_to_the_same_gap_elsewhere_is_never_overwritten(student, editing):
    editing.press("return 777", "return 777")
    student.put(mse=MSE)
    editing.press(SAVE, "changed elsewhere")
    editing.press(ESCAPE, "L02.mse passed", "A copy is in")
    assert student.body("mse") == MSE
    assert "return 777" in student.kept()


@pytest.mark.thorough
def test_a_cell_is_edited_and_runs(teacher):
    with Terminal(teacher, "learn") as terminal:
        terminal.see("Lesson 01")
        go_to(terminal, "print(double")
        terminal.press("e", "ctrl-s save")
        terminal.press(f"print(6 * 111)\r{SAVE}", "Your version", "666")


def draft_of(student):
    return Draft(Workspace.open(student.root), student.basics.resolve())


def test_changes_to_other_gaps_and_lines_are_merged(student):
    student.put(mse="return 1")
    draft = draft_of(student)
    student.put(mae=MAE)
    student.replace("ember/basics.py", "import math", "import math\nimport os")
    draft.save(draft.text.replace("return 1\n", "return 2\n"))
    assert (student.body("mse"), student.body("mae")) == ("return 2", MAE)
    assert b"import os" in student.basics.read_bytes()


@pytest.mark.parametrize("elsewhere", ["return  1", "return 1  # why", "return 3"])
def test_even_a_small_change_to_the_same_gap_stays(student, elsewhere):
    student.put(mse="return 1")
    draft = draft_of(student)
    student.put(mse=elsewhere)
    with pytest.raises(EmberError, match="changed elsewhere"):
        draft.save(draft.text.replace("return 1\n", "return 2\n"))
    assert student.body("mse") == elsewhere


@pytest.mark.parametrize("mark", [b"", codecs.BOM_UTF8])
@pytest.mark.parametrize("newline", [b"\n", b"\r\n"])
def test_a_file_keeps_its_line_ends_and_mark(student, mark, newline):
    source = mark + (student.basics.read_bytes() + "# é\n".encode()).replace(b"\n", newline)
    student.basics.write_bytes(source)
    draft = draft_of(student)
    draft.save(draft.text + "# more\n")
    assert student.basics.read_bytes() == source + b"# more" + newline


def test_a_file_that_is_not_utf8_is_refused(student):
    student.basics.write_bytes(student.basics.read_bytes() + "# é".encode("cp1252"))
    with pytest.raises(EmberError, match="not UTF-8"):
        draft_of(student)


@given(st.text("ab  ", max_size=120), st.integers(0, 40))
def test_wrapping_adds_only_spaces_and_the_cursor_stays_on_its_letter(text, width):
    line = TransformationInput(None, None, 0, lambda at: at, [("", text)], width, 10)
    wrapped = WordWrap().apply_transformation(line)
    shown = "".join(part[1] for part in wrapped.fragments)
    assert shown.split() == text.split()
    for at, letter in enumerate(text):
        assert shown[wrapped.source_to_display(at)] == letter
        assert wrapped.display_to_source(wrapped.source_to_display(at)) == at
