"""Every change that a command makes to the library is written down first, so it can be undone."""

import json
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from ..course.snapshot import Snapshot, is_module
from ..errors import EmberError
from .files import write_library, write_whole
from .following import follow_moves
from .merge import Conflict, merge
from .migrations import current_format, is_newer, migrated
from .workspace import Workspace

DONE, UNDONE = "history", "undone"
"""The folders of the changes that `undo` can take back, and of the undos that `redo` can."""


@dataclass(frozen=True)
class Change:
    """What a command did. `before` and `after` hold only the files that it changed."""

    what: str
    before: Snapshot
    after: Snapshot
    kept: Mapping[str, Path] = field(default_factory=dict)
    """Where the bodies went that have no place in the library, by their gap's id."""


def commit(
    workspace: Workspace,
    what: str,
    before: Snapshot,
    after: Snapshot,
    orphaned: Mapping[str, bytes] | None = None,
) -> Change | None:
    """Change the library from `before` to `after`, if they differ. The caller holds the lock."""
    if not before.changed_files(after):
        return None
    change = _apply(workspace, DONE, what, before, after, orphaned or {})
    for path in _entries(workspace, UNDONE):
        path.unlink()
    return change


def undo(workspace: Workspace) -> Change | None:
    """Take back the last change. Whatever was typed since stays where it is."""
    return _take_back(workspace, DONE, UNDONE)


def redo(workspace: Workspace) -> Change | None:
    """Take back the last undo."""
    return _take_back(workspace, UNDONE, DONE)


def next_to_undo(workspace: Workspace) -> str | None:
    return next((_what(path) for path in reversed(_entries(workspace, DONE))), None)


def next_to_redo(workspace: Workspace) -> str | None:
    return next((_what(path) for path in reversed(_entries(workspace, UNDONE))), None)


def changes_called(workspace: Workspace, beginning: str) -> Iterator[Change]:
    """The changes in force whose `what` begins like this, oldest first."""
    for path in _entries(workspace, DONE):
        with suppress(EmberError, OSError), path.open("rb") as file:
            if f'"what": "{beginning}'.encode() in file.read(200):
                yield _read(path)


def _what(path: Path) -> str:
    with suppress(EmberError):
        return _read(path).what
    return "the last change"


def _entries(workspace: Workspace, folder: str) -> list[Path]:
    return sorted((workspace.store.folder / folder).glob("[0-9]" * 6 + ".json"))


def _apply(
    workspace: Workspace,
    folder: str,
    what: str,
    before: Snapshot,
    after: Snapshot,
    orphaned: Mapping[str, bytes],
) -> Change:
    """Write down the change in `folder`, keep the orphaned bodies, and then make it."""
    names = before.changed_files(after)
    old, new = (
        Snapshot({name: each.files[name] for name in names if name in each.files})
        for each in (before, after)
    )
    number = max((int(path.stem) for path in _entries(workspace, folder)), default=0) + 1
    path = workspace.store.folder / folder / f"{number:06}.json"
    entry = {"format": current_format(), "what": what, "before": _text(old), "after": _text(new)}
    kept = {name: workspace.store.keep(name, body) for name, body in sorted(orphaned.items())}
    write_whole(path, json.dumps(entry, indent=1).encode())
    try:
        write_library(workspace.root, before, after)
    except OSError, EmberError:
        if not before.changed_files(workspace.read()):
            path.unlink()
        raise
    follow_moves(workspace.store, before, after)
    return Change(what, old, new, kept)


def _take_back(workspace: Workspace, source: str, target: str) -> Change | None:
    with workspace.store.lock():
        if not (entries := _entries(workspace, source)):
            return None
        try:
            last = _read(entries[-1])
        except _Unreadable as error:
            aside = workspace.store.set_aside(entries[-1]).relative_to(workspace.root)
            raise EmberError(
                f"The record of the last change is damaged, and is set aside as {aside}. "
                "Run the command again to take back the change before it."
            ) from error
        now = workspace.read()
        for name in now.unreadable.keys() & {*last.before.files, *last.after.files}:
            raise EmberError(now.unreadable[name], name)
        try:
            merged = merge(last.after, now, last.before)
        except Conflict as conflict:
            copies = [workspace.store.keep(Path(n).stem, s) for n, s in last.before.files.items()]
            paths = ", ".join(str(path.relative_to(workspace.root)) for path in copies)
            entries[-1].unlink()
            raise EmberError(
                f"{conflict.message}\nSo `{last.what}` stays as it is, and your files are "
                f"unchanged. Copy what you need from their other version: {paths}",
                conflict.file,
                conflict.line,
            ) from conflict
        change = _apply(workspace, target, last.what, now, merged.library, merged.orphaned)
        entries[-1].unlink()
        return change


class _Unreadable(EmberError):
    pass


def _text(library: Snapshot) -> dict[str, str]:
    return {name: source.decode(errors="surrogateescape") for name, source in library.files.items()}


def _read(path: Path) -> Change:
    def library(files: dict[str, str]) -> Snapshot:
        if not all(map(is_module, files)):
            raise ValueError("It names a file outside the library.")
        return Snapshot({name: files[name].encode(errors="surrogateescape") for name in files})

    try:
        if is_newer(entry := json.loads(path.read_bytes())):
            raise EmberError("A newer ember made the last change. Upgrade ember to take it back.")
        entry = migrated("history", entry)
        return Change(str(entry["what"]), library(entry["before"]), library(entry["after"]))
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise _Unreadable("This record is damaged.", str(path)) from error
