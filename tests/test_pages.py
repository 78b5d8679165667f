"""A lesson's pages and questions."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.text import Text

from ember_cli.course.arithmetic import readings
from ember_cli.course.questions import ChoiceQuestion, NumberQuestion, read_question
from ember_cli.course.targets import find
from ember_cli.course.text import Cell, Prose, read_blocks
from ember_cli.output.pages import CellPart, opening
from ember_cli.output.paging import lesson_pages, paginate
from ember_cli.output.printing import lay_out
from ember_cli.output.verdicts import solution
from ember_cli.tui.events import Key
from ember_cli.tui.screen import Learn
from tests import guessing
from tests.harness import COURSE
from tests.test_screens import navigator_for, press, text


def is_picture(piece):
    is_fence = isinstance(piece, Prose) and piece.text.startswith("```")
    return is_fence or (isinstance(piece, CellPart) and piece.is_output)


def is_paragraph(piece):
    return isinstance(piece, Prose) and not piece.text.startswith(("#", "```"))


def height(piece):
    if isinstance(piece, CellPart) and piece.is_output:
        return piece.cell.output.count("\n")
    return len(lay_out(opening(piece, COURSE), 80))


@pytest.mark.thorough
@pytest.mark.parametrize("lesson", COURSE.lessons, ids=lambda lesson: lesson.id)
def test_pages_fit_80x24_are_not_nearly_empty_and_keep_text_with_its_picture(lesson):
    pages = lesson_pages(COURSE, lesson)
    for page, following in zip(pages, [*pages[1:], [None]]):
        rows = sum(map(height, page)) + len(page) - 1
        assert rows <= 21
        assert rows > 3 or not isinstance(page[-1], Prose | CellPart), page
        assert not (is_picture(page[-1]) and is_paragraph(following[0])), following[0]


@given(st.lists(st.tuples(st.sampled_from("phfc"), st.integers(1, 30)), max_size=12))
def test_any_lesson_is_paged_whole_and_in_order(sizes):
    pieces = []
    for line, (kind, rows) in enumerate(sizes):
        cell = Cell("x\n" * rows, "y\n" * rows, line)
        pieces += {
            "p": [Prose("word " * 15 * rows)],
            "h": [Prose("## A heading")],
            "f": [Prose("```text\n" + "#\n" * rows + "```")],
            "c": [CellPart(cell, False), CellPart(cell, True)],
        }[kind]
    pages = paginate(COURSE, pieces)
    assert [piece for page in pages for piece in page] == pieces
    assert all(len({it.cell for it in page if isinstance(it, CellPart)}) <= 1 for page in pages)


@pytest.mark.thorough
def test_no_rule_guesses_the_answers():
    scores = guessing.scores(guessing.choice_questions(COURSE.lessons))
    assert {rule: score for rule, score in scores.items() if score > 0.42} == {}


def test_every_number_question_foresees_a_wrong_number():
    blocks = [block for lesson in COURSE.lessons for block in read_blocks(lesson)]
    assert [it.text for it in blocks if isinstance(it, NumberQuestion) and not it.wrong] == []


def asked(wrong):
    answer = "<details><summary>Answer</summary>\n\n**17** <!-- 17 -->\n\nWorking.\n\n"
    return read_question("Question", f"How much?\n\n{answer}{wrong}", 1)


def test_a_wrong_number_gets_its_own_reply():
    question = asked("- [ ] **32** Swapped,\n  I think.\n- [ ] **about 0.67** Divided.")
    assert question.working == "Working."
    replies = [question.reply_to(number) for number in (32, 2 / 3, 0.6)]
    assert replies == ["Swapped, I think.", "Divided.", None]
    with pytest.raises(ValueError, match="is not one"):
        asked("- [ ] **17.0** Right, really.")


@pytest.mark.parametrize(
    ("typed", "numbers"),
    [
        *((typed, [17]) for typed in ("2*6+5", "2 x 6 + 5", "5+2×6", "(8,5)*2", "4^2+1", "-3+20")),
        ("-2**2", [-4]),
        ("1,000*2", [2000, 2]),
        ("50%", [50, 0.5]),
        *((typed, []) for typed in ("9**9**9", "(-1)^0.5", "2(3)", "()", "1+", "_", "5%2", "0x")),
        ("__import__('os')", []),
    ],
)
def test_simple_arithmetic_is_an_answer(typed, numbers):
    assert readings(typed) == numbers


SUMS = st.recursive(
    st.integers(0, 99).map(str),
    lambda inner: st.tuples(inner, st.sampled_from("+-*"), inner).map(
        lambda it: f"({''.join(it)})"
    ),
    max_leaves=8,
)


@given(SUMS, st.text("0123456789+-*/^().,%e _", max_size=120))
def test_sums_agree_with_python_and_no_text_raises(sum_, noise):
    assert readings(sum_) == [pytest.approx(eval(sum_))]
    assert all(isinstance(number, float) for number in readings(noise))


def test_enter_does_not_skip_a_choice_and_formulas_wait_for_the_labs(student):
    app, lesson = navigator_for(student), COURSE.lessons[1]
    pages = lesson_pages(COURSE, lesson)
    number = next(n for n, page in enumerate(pages, 1) if isinstance(page[-1], ChoiceQuestion))
    app.follow(Learn(lesson))
    press(app, *["right"] * number, "enter")
    assert "Choose with the keys 1-4" in text(app)
    press(app, "1", "enter")
    assert f" {number + 2}/" in text(app)
    while "formulas appear here once" not in text(app):
        assert app.update(Key("right")) is None
        assert app.top.lesson == lesson


def test_a_wide_solution_is_not_squeezed_into_a_column():
    (gap,) = find(COURSE, "L08.sgd")
    rows = lay_out(solution(COURSE, COURSE.solutions, gap), 80)
    shown = [Text.from_ansi(row).plain.rstrip() for row in rows]
    for line in COURSE.solution(gap).splitlines():
        assert len(line) > 78 or shown.count(f"  {line}".rstrip()) >= 2
