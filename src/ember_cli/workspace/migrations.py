"""Bring the JSON files of .ember/ from an older format to today's, as they are read.

A new field needs no step here, as a missing one takes its default. For any other change, add a
step to STEPS. That raises the format, and each file is in the new format from its next write on.
"""

from collections.abc import Callable
from typing import Any, Literal

Document = dict[str, Any]
Kind = Literal["state", "history"]

STEPS: list[Callable[[Kind, Document], Document]] = []
"""The first turns format 1 into format 2, and so on."""


def current_format() -> int:
    return len(STEPS) + 1


def is_newer(document: Document) -> bool:
    found = document.get("format")
    return isinstance(found, int) and found > current_format()


def migrated(kind: Kind, document: Document) -> Document:
    found = document.get("format")
    for step in STEPS[max(found, 1) - 1 if isinstance(found, int) else 0 :]:
        document = step(kind, document)
    return document | {"format": current_format()}
