"""A lesson's questions, and the reading of numbers as people type them."""

import math
import re
from dataclasses import dataclass

ANSWER = re.compile(r"\s*\*\*(about )?([^*]+)\*\*\s*<!--(.*?)-->(.*)", re.DOTALL)
FOLD = re.compile(r"<details>\s*<summary>\s*Answer\s*</summary>")
ITEM = re.compile(r"^\d+\. ", re.MULTILINE)
WRONG_NUMBER = re.compile(r"^- \[ \] \*\*([^*]+)\*\* ", re.MULTILINE)
PLAIN = r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d{1,3})?"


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


def readings(typed: str) -> list[float]:
    """Each number that the text could mean: "9,261" is nine thousand or nine and a bit."""
    text = re.sub(r"[\s_']", "", typed.lower()).replace("−", "-").replace("–", "-")
    if "/" in text:
        top, _, bottom = text.partition("/")
        return [a / b for a in readings(top) for b in readings(bottom) if b and "/" not in bottom]
    spellings = [text, text.replace(",", ".")]
    if re.fullmatch(r"[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?", text):
        spellings.insert(0, text.replace(",", ""))
    if re.fullmatch(r"[+-]?[1-9]\d{0,2}((\.\d{3}){2,}|(\.\d{3})+,\d+)", text):
        spellings.append(text.replace(".", "").replace(",", "."))
    return [
        float(spelling) for spelling in dict.fromkeys(spellings) if re.fullmatch(PLAIN, spelling)
    ]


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


def read_question(kind: str, source: str, line: int) -> NumberQuestion | ChoiceQuestion:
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
