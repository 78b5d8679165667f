"""Read the part of `ember train` that differs from milestone to milestone."""

from dataclasses import dataclass, field
from pathlib import Path

from ..course.lesson import Milestone
from ..errors import EmberError
from ..kit.milestone import File, Value
from ..workspace.documents import read_document, refuse_as_output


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
            is_bare |= option in ("resume", "yes") and found.name is None
            found.values[option] = value if equals else None if is_bare else waiting.pop(0)
        elif found.name is None:
            found.name = word
        else:
            raise EmberError(
                f"`{word}` belongs to no option. See `ember train {found.name} --help`."
            )
    return found


def chosen_options(milestone: Milestone, words: Words, prompting: bool) -> dict[str, Value]:
    declared = {option.name: option for option in milestone.options}
    chosen: dict[str, Value] = {}
    for name, typed in words.values.items():
        if (name == "resume" and milestone.resumes) or (name == "yes" and milestone.pretrained):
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
    inputs, outputs = (
        {name: Path(str(chosen[name])) for name in chosen if declared[name].kind == kind}
        for kind in ("file", "output")
    )
    files = {name: File(str(path), read_document(path)) for name, path in inputs.items()}
    for path in outputs.values():
        refuse_as_output(path, list(inputs.values()))
    return chosen | files


def resumed_file(words: Words) -> Path | None:
    return Path(typed) if (typed := words.values.get("resume")) else None
