"""Read the part of `ember train` that differs from milestone to milestone."""

from dataclasses import dataclass, field
from pathlib import Path

from ..course.lesson import Milestone
from ..errors import EmberError


@dataclass
class Words:
    name: str | None = None
    values: dict[str, str | None] = field(default_factory=dict)
    """By the option's name. None if nothing followed it."""


def split(words: list[str]) -> Words:
    found, waiting = Words(), list(words)
    while waiting:
        word = waiting.pop(0)
        if word.startswith("--"):
            option, equals, value = word[2:].partition("=")
            is_bare = not waiting or waiting[0].startswith("--")
            is_bare |= option == "resume" and found.name is None
            found.values[option] = value if equals else None if is_bare else waiting.pop(0)
        elif found.name is None:
            found.name = word
        else:
            raise EmberError(
                f"`{word}` belongs to no option. See `ember train {found.name} --help`."
            )
    return found


def chosen_options(milestone: Milestone, words: Words, prompting: bool) -> dict[str, float]:
    declared, chosen = {option.name: option for option in milestone.options}, {}
    for name, typed in words.values.items():
        if name == "resume" and milestone.resumes:
            continue
        if name not in declared:
            raise EmberError(
                f"The milestone {milestone.name} has no option `--{name}`. "
                f"`ember train {milestone.name} --help` lists those that it has."
            )
        if declared[name].for_prompt != prompting:
            use = "training, and cannot go with" if prompting else "writing, and needs"
            raise EmberError(f"`--{name}` is for {use} `--prompt`.")
        chosen[name] = declared[name].read(typed or "")
    return chosen


def resumed_file(words: Words) -> Path | None:
    return Path(typed) if (typed := words.values.get("resume")) else None
