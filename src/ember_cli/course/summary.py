"""What a lesson leaves the student with, from its summary.toml: its terms and its formulas."""

from typing import NamedTuple

from .lesson import Lesson
from .tables import Table


class Term(NamedTuple):
    name: str
    means: str
    trade: str
    """What it is usually called elsewhere, if that differs."""
    also: tuple[str, ...]
    """Its other spellings and forms."""
    lesson: Lesson

    @property
    def names(self) -> list[str]:
        return [name for name in (self.name, self.trade, *self.also) if name]


class Summary(NamedTuple):
    terms: tuple[Term, ...]
    formulas: tuple[str, ...]


def read_summary(lesson: Lesson) -> Summary:
    path = lesson.folder / "summary.toml"
    if not path.is_file():
        return Summary((), ())
    table = Table.read(path).only("formulas", "terms")
    terms = (
        Term(
            name=term.get("name", str),
            means=term.get("means", str).strip(),
            trade=term.get("trade", str, ""),
            also=term.each("also", str, []),
            lesson=lesson,
        )
        for term in table.tables("terms", "name", "means", "trade", "also")
    )
    return Summary(tuple(terms), table.each("formulas", str, []))
