"""Lessons, the playground and milestones, as a student meets them."""

import json
import re
import signal

import pytest

from ember_cli.course.questions import ChoiceQuestion, NumberQuestion
from ember_cli.course.targets import find
from ember_cli.course.text import LabLink, MilestoneLink
from ember_cli.grading.programs import progress_through
from ember_cli.output.pages import CellPart
from ember_cli.output.paging import lesson_pages
from tests.harness import COURSE, LINE, Terminal

UP, DOWN, RIGHT, LEFT, ESCAPE = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D", "\x1b"
TEXT = "".join(f"Строка {n % 7}: 猫 sat on mat {n % 13}.\n" for n in range(400))


def scroll_to(terminal, words):
    terminal.until(lambda: words in terminal.text or terminal.press(DOWN), words)


def take(terminal, student, lesson):
    """Go from a lesson's header to its ending, answering everything and writing each lab."""
    pages = lesson_pages(COURSE, lesson)
    total = len(pages) + 2
    terminal.see(lesson.name, f" 1/{total}")
    for number, page in enumerate(pages, 2):
        go_to(terminal, f" {number}/{total}")
        for block in page:
            if isinstance(block, NumberQuestion):
                terminal.press(f"{block.answer}\r", "is right")
            elif isinstance(block, ChoiceQuestion):
                right = [choice.right for choice in block.choices].index(True) + 1
                terminal.press(str(right), f"✓ {right}")
            elif isinstance(block, CellPart) and block.is_output:
                terminal.until(lambda: "Running…" not in terminal.text)
                scroll_to(terminal, " ".join(block.cell.output.split("\n")[-2].split()))
            elif isinstance(block, MilestoneLink) and block.name in ("chat", "finetune"):
                terminal.press("\r")
                terminal.until(lambda: re.search(r"\[y/N\]|You:|Reached", terminal.text))
                if "[y/N]" in terminal.text:
                    terminal.child.send("y\r")
                if block.name == "chat":
                    terminal.see("You:")
                    terminal.press("What is the capital of France?\r", "Paris", "a second You:")
                    terminal.press("\x04")
                terminal.see("go back to the lesson")
                terminal.child.send("\r")
                terminal.see(f"{'chat' if block.name == 'chat' else 'train'} again")
            elif isinstance(block, MilestoneLink):
                terminal.press("\r")
                scroll_to(terminal, "Reached")
                terminal.press(ESCAPE, "train again")
            elif isinstance(block, LabLink):
                terminal.press("\r")
                for gap in block.lab.gaps:
                    terminal.see(f"{gap.id} is still to do")
                    student.put(**{gap.id: COURSE.solution(gap)})
                terminal.see("Your ember can now", f" {number + 1}/{total}")
    go_to(terminal, f" {total}/{total}")
    terminal.see("Your ember can now:")


@pytest.mark.thorough
@pytest.mark.parametrize("lessons", [2, pytest.param(48, marks=pytest.mark.slow)])
def test_the_course_can_be_taken_from_bare_ember(student, lessons):
    with Terminal(student) as terminal:
        terminal.see("starts the new lesson")
        terminal.patience = 240
        for lesson in COURSE.lessons[:lessons]:
            terminal.press("\r")
            take(terminal, student, lesson)


def go_to(terminal, words):
    while words not in terminal.text:
        terminal.until(lambda: "Running…" not in terminal.text)
        before = terminal.text
        terminal.press(RIGHT)
        terminal.until(lambda before=before: terminal.text != before)


@pytest.mark.thorough
def test_questions_reply_and_the_lesson_resumes(student):
    with Terminal(student, "learn", "L02") as terminal:
        terminal.see("You are early")
        terminal.press("\r7\r", "Not 7")
        terminal.press("16/2\r", "16/2 is right")
        terminal.press("q")
        assert terminal.ended() == 0
    with Terminal(student, "learn", "L02") as terminal:
        terminal.see("The answer is 8")
        terminal.confirm(LEFT + "b", "Borrow finished code", "Borrowed L01.predict_line")
    assert student.statuses()["predict_line"] == "borrowed"


@pytest.mark.thorough
def test_a_cell_names_its_gap_and_can_be_edited(teacher, tmp_path):
    (editor := tmp_path / "editor").write_text("#!/bin/sh\necho 'print(6 * 111); wrong' > \"$2\"")
    editor.chmod(0o755)
    with Terminal(teacher, "learn", EDITOR=str(editor)) as terminal:
        terminal.see("Lesson 01")
        go_to(terminal, "print(double")
        terminal.see("This cell needs L01.double")
        terminal.press("e", "Your version", "666", "does not know the name `wrong`")
        terminal.press("o", "print(double")


def test_a_piped_lesson_is_whole_and_plain(student):
    text = student.run("learn", "L02", FORCE_COLOR="1").stdout
    assert all(words in text for words in ("How wrong is wrong?", "Lab 2", "Lesson 03"))
    assert not any(marks in text for marks in ("\x1b", "<details", "```"))


@pytest.mark.thorough
def test_play_turns_the_knobs(student):
    student.put(predict_line=LINE)
    with Terminal(student, "play") as terminal:
        terminal.see("MSE", "MAE", "●")
        for key in (UP, RIGHT, "\t"):
            before = terminal.text
            terminal.press(key)
            terminal.until(lambda before=before: terminal.text != before)
    assert "taxi, cities" in student.run("play", "nowhere", status=2).stderr


@pytest.mark.slow
def test_scenes_of_later_lessons_are_listed_move_by_themselves_and_take_text(student):
    assert "Lesson 27" in student.run("play", "--list").stdout
    with Terminal(student, "play", "race") as terminal:
        terminal.see("learning rate")
        before = terminal.text
        terminal.until(lambda: terminal.text != before)
    with Terminal(student, "play", "attention") as terminal:
        terminal.see("temperature")
        terminal.press("qu", "text .qu_")


def test_a_cell_waits_only_for_a_project_that_it_names(judge):
    (project,) = find(COURSE, "learn_electricity")
    library, lesson = COURSE.solutions.with_bodies({project: "return 0"}), COURSE.lessons[8]
    call = b"from ember.projects.museum import *\nlearn_electricity(0)"
    assert project not in progress_through(judge, library, lesson, b"print(1)").verdicts
    assert progress_through(judge, library, lesson, call).verdicts[project].status == "failing"


@pytest.mark.thorough
def test_a_milestone_names_an_unfinished_gap_and_then_meets_its_target(graduate):
    graduate.put(**{"L06.dot": "return 0"})
    assert "needs L06.dot" in graduate.run("train", "penguins", status=1).stderr
    graduate.solve_all()
    result = json.loads(graduate.run("train", "penguins", "--json", "--seed", 3).stdout)
    assert list(result) == [
        "format",
        "name",
        "metric",
        "value",
        "target",
        "reached",
        "seconds",
        "borrowed",
    ]
    assert result["reached"] is True


def test_a_miss_is_reported_as_a_miss(teacher):
    folder = teacher.root / "exercises/01_first_steps"
    with (folder / "lesson.toml").open("a") as file:
        file.write('[milestone]\nname = "m"\ntitle = "M"\nmetric = "score"\nbetter = "higher"')
    (folder / "milestone.py").write_text(
        "from ember_cli.kit.milestone import Outcome\ndef train(run): return Outcome(1, 2, '')"
    )
    assert "Missed: score 1, target at least 2" in teacher.run("train", "m", status=1).stdout


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b" \n", "empty"),
        (b"", "empty"),
        (b"too short", "5,000"),
        (bytes(range(256)) * 40, "not plain text"),
        (b"x" * 20_000_001, "20 MB"),
    ],
    ids=["blank", "empty", "short", "binary", "large"],
)
def test_a_text_that_cannot_be_used_is_refused(graduate, content, words):
    (graduate.root / "text").write_bytes(content)
    assert words in graduate.run("train", "gpt", "--text", "text", status=2).stderr


@pytest.mark.slow
def test_ctrl_c_saves_the_gpt_beside_earlier_ones_and_it_continues_a_prompt(graduate):
    (graduate.root / "text").write_text(TEXT * 30, encoding="utf-16", newline="\r\n")
    (graduate.root / "models").mkdir()
    (earlier := graduate.root / "models/gpt-1.npz").write_text("earlier")
    with Terminal(graduate, "train", "gpt", "--text", "text") as terminal:
        terminal.see("loss")
        terminal.child.kill(signal.SIGINT)
        assert terminal.ended() == 130
        terminal.see("Saved as models/gpt-2.npz")
    assert earlier.read_text() == "earlier"
    written = graduate.run("train", "gpt", "--prompt", "猫 sat").stdout
    assert written.startswith("猫 sat")
    assert set(written) <= set(TEXT)
    assert "Z" in graduate.run("train", "gpt", "--prompt", "Z", status=2).stderr
    graduate.run("train", "gpt", "--prompt", "sat", "--model", earlier, status=2)


@pytest.mark.slow
def test_the_names_model_continues_a_prompt(graduate):
    assert "saved no model" in graduate.run("train", "names", "--prompt", "ma", status=2).stderr
    assert "--prompt" in graduate.run("train", "names").stdout
    assert graduate.run("train", "names", "--prompt", "ma").stdout.startswith("Ma")
