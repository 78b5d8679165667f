"""All that a course says about one gap."""

import ast
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from ..errors import EmberError
from .snapshot import digest
from .tables import Table, read_text


class Mistake(NamedTuple):
    id: str
    say: str
    bodies: tuple[str, ...]


class Guide(NamedTuple):
    what: str
    why: str
    hints: tuple[str, ...]
    mistakes: tuple[Mistake, ...]
    right: tuple[str, ...]
    wrong: tuple[str, ...]
    """Bodies that the checks must reject, and that have no explanation of their own."""
    equivalent: Mapping[str, str]


def read_guide(path: Path) -> Guide:
    table = Table.read(path).only(
        "what", "why", "hints", "mistakes", "right", "wrong", "equivalent"
    )
    equivalent = Table(table.get("equivalent", dict, {}), path)
    return Guide(
        what=table.get("what", str),
        why=table.get("why", str),
        hints=table.each("hints", str),
        mistakes=tuple(map(_mistake, table.tables("mistakes", "id", "say", "bodies"))),
        right=tuple(right.get("body", str) for right in table.tables("right", "body")),
        wrong=tuple(wrong.get("body", str) for wrong in table.tables("wrong", "body")),
        equivalent={name: equivalent.get(name, str) for name in equivalent.values},
    )


def _mistake(table: Table) -> Mistake:
    say = table.get("say", str).strip()
    name = table.get("id", str, f"{table.path.stem}-{digest(say.encode())[:4]}")
    return Mistake(name, say, table.each("bodies", str))


def read_titles(path: Path) -> dict[str, str]:
    """Each check's sentence by its function's name, found without running the file."""
    try:
        module = ast.parse(read_text(path))
    except SyntaxError as error:
        raise EmberError(
            f"These checks do not compile: {error.msg}.", str(path), error.lineno
        ) from error
    return {
        node.name: " ".join((ast.get_docstring(node) or node.name).split())
        for node in module.body
        if isinstance(node, ast.FunctionDef) and node.name.startswith("test")
    }
