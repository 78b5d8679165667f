"""Follow each gap from one version of a library to the next, through new numbers and names."""

import ast
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping
from typing import NamedTuple

from .markers import MARKER
from .snapshot import Gap, Snapshot
from .syntax_tree import parse


class _Function(NamedTuple):
    gap: Gap
    names: frozenset[str]
    """Its own, and those that the file gives it with `old = new`."""
    docstring: str


LIKENESSES: list[Callable[[_Function], Hashable]] = [
    lambda it: (it.gap.file, it.gap.name, it.docstring),
    lambda it: (it.gap.name, it.docstring),
    lambda it: (it.gap.file, it.gap.name),
    lambda it: it.gap.id,
    lambda it: (it.gap.file, it.docstring or it.gap.id),
]
"""From the surest on. Two gaps are one if they, and no others that are left, are alike so."""


def moves(old: Snapshot, new: Snapshot) -> dict[Gap, Gap]:
    """Each gap of `old` that has another id in `new`, with what it has become."""
    if set(old.gaps) == set(new.gaps):
        return {}
    before, after, found = _functions(old), _functions(new), {}
    for likeness in LIKENESSES:
        groups: defaultdict[Hashable, tuple[list[Gap], list[Gap]]] = defaultdict(lambda: ([], []))
        for side, functions in enumerate((before, after)):
            for function in functions.values():
                groups[likeness(function)][side].append(function.gap)
        for sources, targets in groups.values():
            if len(sources) == len(targets) == 1:
                found[before.pop(sources[0]).gap] = after.pop(targets[0]).gap
    for source in before.values():
        for target in list(after.values()):
            is_renamed = source.gap.file == target.gap.file and source.names & target.names
            if is_renamed and source.gap not in found:
                found[source.gap] = after.pop(target.gap).gap
    return {source: target for source, target in found.items() if source.id != target.id}


def lesson_moves(moved: Mapping[Gap, Gap], old: Snapshot) -> dict[str, str]:
    """A lesson goes where most of its gaps go."""
    votes = Counter((gap.lesson_id, moved.get(gap, gap).lesson_id) for gap in old.gaps)
    found = {source: target for (source, target), _ in reversed(votes.most_common())}
    return {source: target for source, target in found.items() if source != target}


def with_new_ids(library: Snapshot, moved: Mapping[Gap, Gap]) -> Snapshot:
    """Only the markers change."""

    def renamed(file: str) -> bytes:
        ids = {old.id.encode(): new.id.encode() for old, new in moved.items() if old.file == file}
        return MARKER.sub(
            lambda it: it[0].replace(it[2], ids[it[2]]) if it[2] in ids else it[0],
            library.files[file],
        )

    files = {gap.file for gap in moved}.intersection(library.files)
    return library.with_files({file: renamed(file) for file in files})


def _functions(library: Snapshot) -> dict[Gap, _Function]:
    found = {}
    for file in dict.fromkeys(gap.file for gap in library.gaps):
        docstrings: dict[str, str] = {}
        aliases: defaultdict[str, set[str]] = defaultdict(set)
        tree = parse(library.skeleton(file))
        for prefix, statement in _statements(tree.body if tree else [], ""):
            match statement:
                case ast.FunctionDef(name):
                    docstrings[prefix + name] = ast.get_docstring(statement) or ""
                case ast.Assign([ast.Name(alias)], ast.Name(name)):
                    aliases[prefix + name].add(prefix + alias)
        for gap in (gap for gap in library.gaps if gap.file == file):
            names = frozenset({gap.name, *aliases[gap.name]})
            found[gap] = _Function(gap, names, docstrings.get(gap.name, ""))
    return found


def _statements(body: list[ast.stmt], prefix: str) -> Iterator[tuple[str, ast.stmt]]:
    for statement in body:
        yield prefix, statement
        if isinstance(statement, ast.ClassDef):
            yield from _statements(statement.body, f"{prefix}{statement.name}.")
