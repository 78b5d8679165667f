"""A lesson's Markdown, as the blocks that it is taught in. docs/authoring.md has the format."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest

from markdown_it import MarkdownIt

from ..errors import EmberError
from .lesson import Lab, Lesson
from .questions import ChoiceQuestion, NumberQuestion, read_question
from .snapshot import Gap
from .tables import read_text

QUESTION = re.compile(r"### +(Question|Warm-up)\b")
LINK = re.compile(r"### +(Lab \d+|Project|Play|Milestone): *(.+)")


@dataclass(frozen=True)
class Prose:
    text: str


@dataclass(frozen=True)
class Cell:
    code: str
    output: str
    line: int


@dataclass(frozen=True)
class LabLink:
    title: str
    text: str
    lab: Lab


@dataclass(frozen=True)
class PlayLink:
    scene: str
    text: str


@dataclass(frozen=True)
class MilestoneLink:
    name: str
    text: str


Block = Prose | Cell | NumberQuestion | ChoiceQuestion | LabLink | PlayLink | MilestoneLink


@dataclass(frozen=True)
class _Element:
    """A heading, a paragraph, a list or a fence: one of the outermost parts of the Markdown."""

    kind: str
    lines: range
    source: str
    label: str
    """The words after a fence's opening marks, in lower case."""
    content: str


def _elements(text: str) -> list[_Element]:
    lines = text.split("\n")
    return [
        _Element(
            kind=token.type.removesuffix("_open"),
            lines=range(*token.map),
            source="\n".join(lines[slice(*token.map)]).strip("\n"),
            label=" ".join(token.info.lower().split()),
            content=token.content,
        )
        for token in MarkdownIt().disable("inline").parse(text)
        if token.level == 0 and token.map
    ]


def read_blocks(lesson: Lesson) -> list[Block]:
    path = lesson.folder / "lesson.md"
    elements = _elements(read_text(path))
    blocks: list[Block] = []
    while elements:
        first = elements.pop(0)
        # The title is drawn from lesson.toml, and a warm-up with a heading of its own.
        if first.source.startswith("# ") or first.source.strip() == "## Warm-up":
            continue
        try:
            blocks.append(_take_block(first, elements, lesson))
        except ValueError as error:
            raise EmberError(str(error), str(path), first.lines.start + 1) from error
    return blocks


def _take_block(first: _Element, rest: list[_Element], lesson: Lesson) -> Block:
    """The block that begins with `first`. The elements that belong to it are taken off `rest`."""
    line = first.lines.start + 1
    if first.label == "python cell":
        output = rest.pop(0).content if rest and rest[0].label == "output" else ""
        return Cell(first.content, output, line)
    if asked := QUESTION.match(first.source):
        source = ""
        while rest and rest[0].kind != "heading" and "</details>" not in source:
            source += rest.pop(0).source + "\n\n"
        return read_question(asked[1], source.partition("</details>")[0], line)
    if link := LINK.match(first.source):
        has_text = rest and rest[0].kind not in ("heading", "fence")
        return _link(
            link[1], link[2].strip(), rest.pop(0).source.strip() if has_text else "", lesson
        )
    return Prose(first.source)


def _link(kind: str, name: str, text: str, lesson: Lesson) -> Block:
    if kind == "Play":
        return PlayLink(name, text)
    if kind == "Milestone":
        is_chat = name == "chat" and lesson.chat
        if not is_chat and (not lesson.milestone or lesson.milestone.name != name):
            raise ValueError(f"lesson.toml has no [milestone] named {name}.")
        return MilestoneLink(name, text)
    if kind == "Project":
        if not (projects := [lab for lab in lesson.labs if lab.is_project]):
            raise ValueError("lesson.toml has no lab with `project = true`.")
        return LabLink(f"Project: {name}", text, projects[0])
    if not 1 <= (number := int(kind.split()[1])) <= len(lesson.labs):
        raise ValueError(f"lesson.toml has no lab {number}.")
    return LabLink(f"{kind}: {name}", text, lesson.labs[number - 1])


def cells_with_gaps_ahead(lesson: Lesson) -> Iterator[tuple[Cell, list[Gap]]]:
    """Each cell, with the lesson's gaps that the student has not reached there."""
    ahead = lesson.gaps
    for block in read_blocks(lesson):
        if isinstance(block, LabLink):
            ahead = [gap for gap in ahead if gap not in block.lab.gaps]
        elif isinstance(block, Cell):
            yield block, ahead


def with_outputs(text: str, outputs: dict[Cell, str]) -> str:
    """The lesson's text with these outputs under its cells."""
    lines, elements = text.split("\n"), _elements(text)
    by_start = {cell.line - 1: output for cell, output in outputs.items()}
    for element, following in reversed(list(zip_longest(elements, elements[1:]))):
        if (output := by_start.get(element.lines.start)) is not None:
            last = following if following and following.label == "output" else element
            lines[element.lines.stop : last.lines.stop] = [f"\n```output\n{output}```"]
    return "\n".join(lines)
