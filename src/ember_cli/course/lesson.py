"""A lesson's outline, from its lesson.toml."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from .snapshot import Gap
from .tables import Table

DEFAULT_SECONDS = 2.0


@dataclass(frozen=True)
class Lab:
    gaps: tuple[Gap, ...]
    can: str


@dataclass(frozen=True)
class Milestone:
    name: str
    title: str
    metric: str
    higher_is_better: bool
    takes_text: bool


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

    @property
    def number(self) -> str:
        return self.id[1:]

    @property
    def name(self) -> str:
        return f"Lesson {self.number}: {self.title}"

    @property
    def gaps(self) -> list[Gap]:
        return [gap for lab in self.labs for gap in lab.gaps]

    def guide_path(self, gap: Gap) -> Path:
        return self.folder / f"{slug(gap.name)}.toml"

    def checks_path(self, gap: Gap) -> Path:
        return self.folder / f"test_{slug(gap.name)}.py"


def slug(name: str) -> str:
    return re.sub(r"[\W_]+", "_", name).strip("_").lower()


def read_lesson(folder: Path, part: str, gaps: Mapping[str, Gap]) -> Lesson:
    table = Table.read(folder / "lesson.toml").only(
        "title", "question", "minutes", "builds_on", "seconds", "labs", "milestone"
    )
    lesson_id = "L" + folder.name.partition("_")[0]

    def find(name: str) -> Gap:
        if (gap_id := f"{lesson_id}.{name}") not in gaps:
            raise table.error(f"No file in solutions/ has the marker `# --- gap {gap_id} ---`.")
        return gaps[gap_id]

    labs = tuple(
        Lab(tuple(map(find, lab.each("gaps", str))), lab.get("can", str).rstrip("."))
        for lab in table.tables("labs", "gaps", "can")
    )
    if not labs or not all(lab.gaps for lab in labs):
        raise table.error("A lesson needs one or more [[labs]], each with one or more gaps.")
    if (seconds := table.get("seconds", float, DEFAULT_SECONDS)) <= 0:
        raise table.error("`seconds` must be above 0.")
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
    )


def _milestone(table: Table) -> Milestone | None:
    if not table.only("name", "title", "metric", "better", "takes_text").values:
        return None
    if (better := table.get("better", str)) not in ("higher", "lower"):
        raise table.error('`better` must be "higher" or "lower".')
    name, title, metric = (table.get(key, str) for key in ("name", "title", "metric"))
    return Milestone(name, title, metric, better == "higher", table.get("takes_text", bool, False))
