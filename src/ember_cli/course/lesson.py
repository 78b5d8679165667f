"""A lesson's outline, from its lesson.toml."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from .options import OPTION_KEYS, Option, read_option
from .snapshot import Gap
from .tables import Table

DEFAULT_SECONDS = 2.0


@dataclass(frozen=True)
class Lab:
    gaps: tuple[Gap, ...]
    can: str
    seconds: float
    """The time limit of each of its checks."""
    is_project: bool
    """Whether it sets a goal and leaves the method free."""


class Milestone(NamedTuple):
    name: str
    title: str
    metric: str
    higher_is_better: bool
    takes_text: bool
    resumes: bool
    pretrained: bool
    """Whether it starts from the model of the course's chat."""
    options: tuple[Option, ...]


class ChatModel(NamedTuple):
    model: str
    """Its name at the hub."""
    about: str
    settings: tuple[str, ...]
    """The small files, which tell whether a model can be used."""
    weights: str
    """A pattern for the large ones."""


@dataclass(frozen=True)
class Lesson:
    id: str
    folder: Path
    part: str
    title: str
    question: str
    minutes: int
    builds_on: tuple[int, ...]
    seconds: float
    labs: tuple[Lab, ...]
    milestone: Milestone | None
    chat: ChatModel | None

    @property
    def number(self) -> str:
        return self.id[1:]

    @property
    def name(self) -> str:
        return f"Lesson {self.number}: {self.title}"

    @property
    def gaps(self) -> list[Gap]:
        return [gap for lab in self.labs for gap in lab.gaps]

    @property
    def chat_path(self) -> Path:
        return self.folder / "chat.py"

    def lab_of(self, gap: Gap) -> Lab:
        return next(lab for lab in self.labs if gap in lab.gaps)

    def guide_path(self, gap: Gap) -> Path:
        return self.folder / f"{slug(gap.name)}.toml"

    def checks_path(self, gap: Gap) -> Path:
        return self.folder / f"test_{slug(gap.name)}.py"


def slug(name: str) -> str:
    return re.sub(r"[\W_]+", "_", name).strip("_").lower()


def read_lesson(folder: Path, part: str, gaps: Mapping[str, Gap]) -> Lesson:
    table = Table.read(folder / "lesson.toml").only(
        "title", "question", "minutes", "builds_on", "seconds", "labs", "milestone", "chat"
    )
    lesson_id = "L" + folder.name.partition("_")[0]

    def find(name: str) -> Gap:
        if (gap_id := f"{lesson_id}.{name}") not in gaps:
            raise table.error(f"No file in solutions/ has the marker `# --- gap {gap_id} ---`.")
        return gaps[gap_id]

    seconds = _seconds(table, DEFAULT_SECONDS)
    labs = tuple(
        Lab(
            gaps=tuple(map(find, lab.each("gaps", str))),
            can=lab.get("can", str).rstrip("."),
            seconds=_seconds(lab, seconds),
            is_project=lab.get("project", bool, False),
        )
        for lab in table.tables("labs", "gaps", "can", "seconds", "project")
    )
    if not labs or not all(lab.gaps for lab in labs):
        raise table.error("A lesson needs one or more [[labs]], each with one or more gaps.")
    return Lesson(
        id=lesson_id,
        folder=folder,
        part=part,
        title=table.get("title", str),
        question=table.get("question", str),
        minutes=table.get("minutes", int),
        builds_on=table.each("builds_on", int, []),
        seconds=seconds,
        labs=labs,
        milestone=_milestone(Table(table.get("milestone", dict, {}), table.path)),
        chat=_chat(Table(table.get("chat", dict, {}), table.path)),
    )


def _seconds(table: Table, default: float) -> float:
    if (seconds := table.get("seconds", float, default)) <= 0:
        raise table.error("`seconds` must be above 0.")
    return seconds


def _milestone(table: Table) -> Milestone | None:
    if not table.only(
        "name", "title", "metric", "better", "takes_text", "resumes", "pretrained", "options"
    ).values:
        return None
    if (better := table.get("better", str)) not in ("higher", "lower"):
        raise table.error('`better` must be "higher" or "lower".')
    name, title, metric = (table.get(key, str) for key in ("name", "title", "metric"))
    takes_text, resumes, pretrained = (
        table.get(key, bool, False) for key in ("takes_text", "resumes", "pretrained")
    )
    options = tuple(map(read_option, table.tables("options", *OPTION_KEYS)))
    return Milestone(
        name, title, metric, better == "higher", takes_text, resumes, pretrained, options
    )


def _chat(table: Table) -> ChatModel | None:
    if not table.only("model", "about", "settings", "weights").values:
        return None
    model, about, weights = (table.get(key, str) for key in ("model", "about", "weights"))
    return ChatModel(model, about, table.each("settings", str), weights)
