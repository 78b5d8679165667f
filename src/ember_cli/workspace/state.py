"""What state.json remembers. To store something new, add a field with a type and a default."""

from dataclasses import asdict, dataclass, field, fields
from types import UnionType
from typing import Any, get_args, get_origin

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
    tries: dict[str, list[dict[str, str]]] = field(default_factory=dict)
    """For review, by question or gap: each time it was tried, with its `time` and its `result`."""


def read_state(document: Document) -> State:
    """Each field that can be read. One that is missing or damaged takes its default."""
    document, state = migrated("state", document), State()
    for each in fields(State):
        value = document.get(each.name)
        if isinstance(value, dict) and get_origin(each.type) is dict:
            # A damaged entry of a table costs only itself.
            value = {key: it for key, it in value.items() if fits({key: it}, each.type)}
        if each.name in document and fits(value, each.type):
            setattr(state, each.name, value)
    return state


def fits(value: Any, kind: Any) -> bool:
    """Whether a value from JSON is of this type: a plain one, a list, a dict or a union."""
    inner = get_args(kind)
    if isinstance(kind, UnionType):
        return any(fits(value, option) for option in inner)
    if get_origin(kind) is list:
        return isinstance(value, list) and all(fits(item, inner[0]) for item in value)
    if get_origin(kind) is dict:
        return isinstance(value, dict) and all(fits(item, inner[1]) for item in value.values())
    return type(value) is kind or (kind is float and type(value) is int)


def is_read_whole(document: Document) -> bool:
    return migrated("state", document).items() <= written(read_state(document), document).items()


def written(state: State, old: Document) -> Document:
    """The state as a document. Fields that only a later ember knows are carried over from `old`."""
    return {"format": current_format()} | migrated("state", old) | asdict(state)
