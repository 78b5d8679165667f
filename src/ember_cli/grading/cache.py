"""Results kept with hashes of all that they depend on. Any of it may be deleted at any time."""

__lazy_modules__ = ["ember_cli.execution.results"]

import json
import os
import stat
import sys
from collections.abc import Iterable, Sequence
from functools import cache, cached_property, lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Protocol

from ..course.course import Course
from ..course.snapshot import Gap, Snapshot, digest
from ..execution.results import RunResult

CHECKER = ("classroom", "course", "execution", "grading", "kit", "tutor", "workspace")
"""The parts of ember that have a say in a verdict."""


class Storage(Protocol):
    def read_cached(self, name: str) -> bytes: ...

    def write_cached(self, name: str, content: bytes) -> None: ...


class Cache:
    def __init__(self, course: Course, store: Storage | None = None, seed: int = 0) -> None:
        """Without a store it lasts only as long as this process."""
        self._course, self._store, self._seed = course, store, seed
        self._entries: dict[str, Any] = {}
        self.key = cache(self._gap_key)

    def get(self, gap: Gap, kind: str, library: Snapshot) -> Any:
        """What was put, if the files that it depended on are unchanged. Otherwise None."""
        entry = self._entry(gap, kind, library)
        return entry and entry["value"]

    def paths(self, gap: Gap, kind: str, library: Snapshot) -> dict[str, str] | None:
        """The hashes of the files outside the library that it depends on."""
        entry = self._entry(gap, kind, library)
        return entry["paths"] if entry else None

    def _entry(self, gap: Gap, kind: str, library: Snapshot) -> Any:
        name = f"{gap.id}.{kind}.json"
        if name not in self._entries and self._store:
            seal, _, content = self._store.read_cached(name).partition(b"\n")
            if content and seal == self._seal(gap, content):
                self._entries[name] = json.loads(content)
        entry = self._entries.get(name)
        holds = (
            entry
            and all(library.hash(file) == old for file, old in entry["library"].items())
            and all(hash_path(path) == old for path, old in entry["paths"].items())
            and entry["names"] in (None, sorted(library.files))
        )
        return entry if holds else None

    def put(
        self,
        gap: Gap,
        kind: str,
        value: Any,
        library: Snapshot,
        runs: Sequence[RunResult],
        whole_library: bool = False,
        *,
        always: bool = False,
    ) -> None:
        """Keep what came of these runs, unless one hit a limit or drew on chance."""
        if not always and any(run.killed or run.reach.chance for run in runs):
            return
        files = {gap.file}.union(*(run.imported for run in runs))
        if whole_library:
            files |= {*library.files, *library.unreadable}
        paths = set().union(*(run.reach.files for run in runs))
        name = f"{gap.id}.{kind}.json"
        self._entries[name] = entry = {
            "library": {file: library.hash(file) for file in files},
            "names": sorted(library.files) if whole_library else None,
            "paths": {path: hash_path(path) for path in paths},
            "value": value,
        }
        if self._store:
            content = json.dumps(entry).encode()
            self._store.write_cached(name, self._seal(gap, content) + b"\n" + content)

    def _seal(self, gap: Gap, content: bytes) -> bytes:
        return digest(self.key(gap), content).encode()

    def _gap_key(self, gap: Gap) -> bytes:
        lesson = self._course.lesson_of(gap)
        paths = map(str, [lesson.guide_path(gap), lesson.checks_path(gap)])
        lab = lesson.lab_of(gap)
        setting = f"{lab.seconds} {lab.is_project}".encode()
        return digest(self._shared_key, setting, *_hashes(paths)).encode()

    @cached_property
    def _shared_key(self) -> bytes:
        """Python, NumPy, the checker, the seed, and the course's place, order and solutions."""
        ours, course = Path(__file__).parent.parent, self._course
        folders = (found for part in CHECKER for found in os.walk(ours / part))
        paths = [f"{at}/{n}" for at, _, names in folders for n in names if not n.endswith(".pyc")]
        if (numpy := find_spec("numpy")) and numpy.origin:
            paths.append(str(Path(numpy.origin).with_name("version.py")))
        setting = [sys.version, sys.prefix, self._seed, course.root, *(it.id for it in course.gaps)]
        solutions = course.solutions.files.values()
        return digest(ascii(setting).encode(), *solutions, *_hashes(paths)).encode()


def _hashes(paths: Iterable[str]) -> list[bytes]:
    return [hash_path(path).encode() for path in sorted(paths)]


def hash_path(path: str) -> str:
    """Of a file's content or of the names in a folder. Empty if there is neither."""
    try:
        found = os.stat(path)
        return _hash_version(
            path, found.st_mode, found.st_size, found.st_mtime_ns, found.st_ctime_ns
        )
    except OSError:
        return ""


@lru_cache(maxsize=4096)
def _hash_version(path: str, mode: int, *stamps: int) -> str:
    if stat.S_ISDIR(mode):
        return digest(*sorted(os.listdir(os.fsencode(path))))
    if not stat.S_ISREG(mode):
        return ""
    with open(path, "rb", buffering=0) as file:
        return digest(file.readall())
