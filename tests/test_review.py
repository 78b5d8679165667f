"""Remembering: what is due, the review itself, and the glossary."""

import json
import os
import time
from collections import Counter
from datetime import UTC, datetime, timedelta

import pytest

from ember_cli.course.glossary import look_up
from ember_cli.course.questions import Question, question_id
from ember_cli.course.text import read_blocks
from ember_cli.grading.progress import Progress
from ember_cli.grading.schedule import Asked, Rewrite, due_now, recall
from ember_cli.grading.verdict import Verdict
from ember_cli.workspace.state import State
from ember_cli.workspace.tries import Try, tries_of
from tests.harness import COURSE, LINE, Terminal

NOW = datetime(2027, 3, 1, tzinfo=UTC)


def tried(days_ago, result):
    return {"time": (NOW - timedelta(days_ago)).isoformat(), "result": result}


def questions_of(*lessons):
    blocks = ((lesson, block) for lesson in lessons for block in read_blocks(lesson))
    return [question_id(*pair) for pair in blocks if isinstance(pair[1], Question)]


def with_status(status, gaps):
    return Progress(COURSE, {gap: Verdict(gap, status, 1, ()) for gap in gaps})


def test_each_right_answer_puts_the_next_review_further_off():
    tries, now, waits = [Try(NOW, True)], NOW, []
    for _ in range(3):
        days = next(n for n in range(400) if recall(tries, now + timedelta(n)) is not None)
        waits.append(days)
        tries.append(Try(now := now + timedelta(days), True))
    assert 0 < waits[0] < waits[1] < waits[2]


def test_misses_come_first_then_what_is_fading_and_never_what_is_fresh():
    fresh, fading, shown, wrong, *_ = questions_of(*COURSE.lessons[:2])
    results = {fresh: (0, "right"), fading: (30, "right"), shown: (0, "shown"), wrong: (0, "wrong")}
    state = State(tries={name: [tried(*it)] for name, it in results.items()})
    due = [each.id for each in due_now(Progress(COURSE), state, NOW)]
    assert (set(due[:2]), due[2:]) == ({shown, wrong}, [fading])


def test_a_sitting_is_short_even_with_everything_due():
    state = State(answers=dict.fromkeys(questions_of(*COURSE.lessons[:8]), 1))
    due = due_now(with_status("passed", COURSE.gaps), state, NOW)
    assert Counter(map(type, due)) == {Asked: 6, Rewrite: 1}


def test_mending_and_writing_take_turns_and_only_on_ones_own_gaps():
    gap = COURSE.gaps[0]
    assert not due_now(with_status("borrowed", [gap]), State(), NOW)
    states = (State(tries={gap.id: [tried(0, "shown")] * count}) for count in range(3))
    first, second, third = (due_now(with_status("passed", [gap]), it, NOW)[0] for it in states)
    assert second.faulty is None
    assert None is not first.faulty != third.faulty is not None


def test_a_try_that_cannot_be_read_costs_only_itself():
    state = State(tries={"x": [{}, {"time": "soon", "result": "right"}, tried(1, "right")]})
    assert tries_of(state, "x") == [Try(NOW - timedelta(1), True)]


def results(student):
    tries = json.loads((student.root / ".ember/state.json").read_text())["tries"]
    return [[each["result"] for each in found] for found in tries.values()]


@pytest.mark.slow
def test_a_review_is_offered_after_a_break_and_leaves_the_library_alone(student):
    student.put(predict_line=LINE)
    with Terminal(student, "learn", "L02") as terminal:
        terminal.press("\r\t", "The answer is 8")
        terminal.press("\r2\r", "2 is right")
    assert results(student) == [["shown"], ["right"]]
    assert "predict_line(4, 1.5, 2)" in student.run("review").stdout
    for path in student.root.rglob("*"):
        os.utime(path, (time.time() - 7 * 86400,) * 2)
    before = student.library()
    with Terminal(student) as terminal:
        terminal.see("v starts a review")
        terminal.press("v", "1/2", "predict_line(4, 1.5, 2)")
        terminal.press("8\r", "8 is right")
        terminal.press("\r", "has a mistake", "L01.predict_line is failing")
        assert "»" not in terminal.text
        terminal.press("\r", "ctrl-s save")
        terminal.press(f"{LINE}\r\x13", "passed every check")
        terminal.press("\r", "You had 2 of 2 right")
    assert results(student) == [["shown", "right"], ["right"], ["right"]]
    assert student.library() == before
    assert "Nothing is due" in student.run("review").stdout


@pytest.mark.thorough
def test_no_review_is_offered_without_a_break(student):
    student.put(predict_line=LINE)
    with Terminal(student) as terminal:
        terminal.press("c", "Checked all")
        assert "review" not in terminal.text


@pytest.mark.parametrize(
    "spellings",
    [
        ("regularisation", "regularization"),
        ("tokeniser", "tokenizer"),
        ("optimiser", "Optimizer"),
        ("self-attention", "self attention"),
        ("hyperparameter", "hyper-parameter"),
        ("likelihood", "liklihood"),
    ],
)
def test_both_spellings_find_a_term(spellings):
    first, second = (look_up(COURSE.terms, word)[0] for word in spellings)
    assert first == second


def test_each_lesson_has_terms_of_its_own_and_the_trades_words_are_taught():
    assert {term.lesson for term in COURSE.terms} == set(COURSE.lessons)
    assert max(Counter(term.name.lower() for term in COURSE.terms).values()) == 1
    words = "autograd hyperparameter regularisation likelihood self-attention tokenizer inference"
    for word in [*words.split(), "checkpoint"]:
        lesson = look_up(COURSE.terms, word)[0].lesson
        assert word in (lesson.folder / "lesson.md").read_text("utf-8").lower()


@pytest.mark.thorough
def test_the_glossary_by_command_by_key_and_from_the_list(student):
    assert "Lesson 01" in student.run("glossary", "parameter").stdout
    assert student.run("glossary").stdout.count("Lesson ") >= len(COURSE.terms)
    assert "no term like zzz" in student.run("glossary", "zzz", status=2).stderr
    with Terminal(student) as terminal:
        terminal.press("g", "Look up", "knob")
        terminal.press("regularization", "Lesson 07")
        terminal.press("\x1b", "still to do")
        terminal.press("l/autograd", "a term of lesson 11")
        terminal.press("\r", "Look up: autograd")
