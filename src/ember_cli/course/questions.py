"""A lesson's questions."""

import math
import re
from dataclasses import dataclass

from .arithmetic import readings
from .lesson import Lesson
from .snapshot import digest

ANSWER = re.compile(r"\s*\*\*(about )?([^*]+)\*\*\s*<!--(.*?)-->(.*)", re.DOTALL)
FOLD = re.compile(r"<details>\s*<summary>\s*Answer\s*</summary>")
ITEM = re.compile(r"^\d+\. ", re.MULTILINE)
WRONG_NUMBER = re.compile(r"^- \[ \] \*\*([^*]+)\*\* ", re.MULTILINE)


@dataclass(frozen=True)
class NumberQuestion:
    kind: str
    text: str
    line: int
    answer: str
    rounded: bool
    expression: str
    working: str
    wrong: tuple[tuple[str, str], ...]
    """The wrong numbers that can be foreseen, each with its reply."""

    def accepts(self, number: float) -> bool:
        return _stands_for(f"about {self.answer}" if self.rounded else self.answer, number)

    def reply_to(self, number: float) -> str | None:
        return next((reply for it, reply in self.wrong if _stands_for(it, number)), None)


def _stands_for(written: str, number: float) -> bool:
    """Whether it is the number or, if it begins with "about", rounds to it."""
    digits = written.removeprefix("about ")
    places = len(digits.partition(".")[2])
    room = 1e-15 + (0.5 * 10**-places if digits != written else 0)
    return math.isclose(number, readings(digits)[0], abs_tol=room)


@dataclass(frozen=True)
class Choice:
    text: str
    right: bool
    reply: str


@dataclass(frozen=True)
class ChoiceQuestion:
    kind: str
    text: str
    line: int
    choices: tuple[Choice, ...]


Question = NumberQuestion | ChoiceQuestion


def question_id(lesson: Lesson, question: Question) -> str:
    """What its answers are stored under."""
    return f"{lesson.id}.{digest(question.text.encode())[:8]}"


def _number_question(kind: str, text: str, line: int, found: re.Match[str]) -> NumberQuestion:
    about, answer, expression, rest = found.groups()
    working, *listed = (part.strip() for part in WRONG_NUMBER.split(rest))
    if not readings(answer) or not working:
        raise ValueError("A number question needs a number in bold, and then its working.")
    wrong = tuple((it, " ".join(reply.split())) for it, reply in zip(listed[::2], listed[1::2]))
    question = NumberQuestion(
        kind, text, line, answer, bool(about), expression.strip(), working, wrong
    )
    for written, _ in wrong:
        numbers = readings(written.removeprefix("about "))
        if not numbers or question.accepts(numbers[0]):
            raise ValueError(f"`{written}` is listed as a wrong number, and is not one.")
    return question


def read_question(kind: str, source: str, line: int) -> Question:
    if not (fold := FOLD.search(source)):
        raise ValueError("This question has no `<details><summary>Answer</summary>` under it.")
    asked, answered = source[: fold.start()], source[fold.end() :]
    if found := ANSWER.match(answered):
        return _number_question(kind, asked.strip(), line, found)
    text, *choices = ITEM.split(asked)
    replies = [" ".join(reply.split()) for reply in ITEM.split(answered)[1:]]
    if len(choices) < 2:
        raise ValueError("A question needs numbered choices, or `**8** <!-- 2 * 4 -->` as answer.")
    if len(replies) != len(choices) or not all(re.match(r"\[[ x]\] \S", r) for r in replies):
        raise ValueError("Each choice needs a reply, which starts with `[ ]` or `[x]`.")
    if sum(reply.startswith("[x]") for reply in replies) != 1:
        raise ValueError("Exactly one reply must be marked `[x]`, as the right one.")
    marked = (Choice(" ".join(c.split()), r[1] == "x", r[4:]) for c, r in zip(choices, replies))
    return ChoiceQuestion(kind, text.strip(), line, tuple(marked))
