"""What state.json remembers. To store something new, add a field with a default."""

from dataclasses import asdict, dataclass, field, fields
from typing import Any

from .migrations import Document, current_format, migrated


@dataclass
class State:
    course: str = ""
    """The path of a teacher's course."""
    hints: dict[str, int] = field(default_factory=dict)
    """How many hints were seen, by gap."""
    places: dict[str, int] = field(default_factory=dict)
    """The page reached, by lesson."""
    answers: dict[str, int] = field(default_factory=dict)
    """The choice last given, or 1 for a number that is settled, by question."""


def read_state(document: Document) -> State:
    """Each field that can be read. One that is missing or damaged takes its default."""
    document, state = migrated("state", document), State()
    for name in (each.name for each in fields(State)):
        if type(value := document.get(name)) is type(getattr(state, name)):
            setattr(state, name, value)
    for name in ("hints", "places", "answers"):
        setattr(state, name, _counts(getattr(state, name)))
    return state


def _counts(table: dict[str, Any]) -> dict[str, int]:
    return {key: count for key, count in table.items() if type(count) is int and count >= 0}


def is_read_whole(document: Document) -> bool:
    return migrated("state", document).items() <= written(read_state(document), document).items()


def written(state: State, old: Document) -> Document:
    """The state as a document. Fields that only a later ember knows are carried over from `old`."""
    return {"format": current_format()} | migrated("state", old) | asdict(state)
