"""Rules that pick a choice without understanding it: by its length, its place or its wording."""

import re
from collections import Counter
from statistics import fmean

from ember_cli.course.questions import ChoiceQuestion
from ember_cli.course.text import read_blocks

WORDINGS = {
    "a reason": r"\b(because|since|so|as)\b|: ",
    "an absolute": r"\b(always|never|only|all|every|nothing|none|any|exactly|must|cannot)\b",
    "a hedge": r"\b(may|might|can|could|about|often|usually|some|likely|probably|nearly)\b",
    "a denial": r"\b(no|not|never|nothing|none|neither|cannot)\b",
    "a contrast": r"\b(but|though|although|yet|still)\b",
    "a digit": r"\d",
    "code": "`",
    "a comma": ",",
    "two sentences": r"\. ",
}
COMMON = 8
"""A word that is in this many choices is a wording of its own."""


def choice_questions(lessons):
    blocks = (block for lesson in lessons for block in read_blocks(lesson))
    return [block for block in blocks if isinstance(block, ChoiceQuestion)]


def words(text):
    return set(re.findall(r"[a-z]+", text.lower()))


def echoes(question, choice):
    return len(words(question.text) & words(choice.text))


def resembles(question, choice):
    others = (other for other in question.choices if other is not choice)
    return sum(len(words(other.text) & words(choice.text)) for other in others)


MEASURES = {
    "length": lambda question, choice: len(choice.text),
    "number of words": lambda question, choice: len(choice.text.split()),
    "place": lambda question, choice: question.choices.index(choice),
    "echo of the question": echoes,
    "likeness to the other choices": resembles,
}
RANKS = {"lowest": 0, "second lowest": 1, "second highest": -2, "highest": -1}


def sieves(questions):
    """Each leaves some of a question's choices."""
    counts = Counter(word for it in questions for each in it.choices for word in words(each.text))
    common = {f'"{word}"': rf"\b{word}\b" for word, count in counts.items() if count >= COMMON}
    yield "of all", [it.choices for it in questions]
    for name, pattern in (WORDINGS | common).items():
        for wanted, how in ((True, "with"), (False, "without")):
            left = [sifted(it.choices, pattern, wanted) for it in questions]
            yield f"of those {how} {name}", left


def sifted(choices, pattern, wanted):
    left = [it for it in choices if bool(re.search(pattern, it.text.lower())) == wanted]
    return left or choices


def chance_right(choices, sizes, rank):
    """A tie is settled by lot."""
    ranked = sorted(sizes[it] for it in choices)
    size = ranked[max(-len(ranked), min(rank, len(ranked) - 1))]
    return fmean(it.right for it in choices if sizes[it] == size)


def scores(questions):
    """The share of the questions that each rule gets right."""
    found = {}
    sized = {
        name: [{choice: measure(it, choice) for choice in it.choices} for it in questions]
        for name, measure in MEASURES.items()
    }
    for sieve, left in sieves(questions):
        found[f"{sieve}, any"] = fmean(fmean(it.right for it in choices) for choices in left)
        for measure, sizes in sized.items():
            for name, rank in RANKS.items():
                chances = [chance_right(*each, rank) for each in zip(left, sizes)]
                found[f"{sieve}, the {name} {measure}"] = sum(chances) / len(chances)
    return found
