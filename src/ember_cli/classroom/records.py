"""Earlier marks, in the teacher's cache folder, under a hash of all that they depend on."""

import json
import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

from ..course.course import Course
from ..course.releases import FOLDER
from ..course.snapshot import Gap, Snapshot, digest
from ..grading.cache import Cache, hash_path
from ..grading.verdict import Verdict
from ..workspace.files import write_whole
from .marker import Marked
from .storage import cache_folder


class Records:
    """One for each hand-in's folder, so that marking again and again takes no more room."""

    def __init__(self, course: Course, gaps: Sequence[Gap], seed: int) -> None:
        self._folder, cache = cache_folder() / "marks", Cache(course, seed=seed)
        releases = hash_path(str(course.root / FOLDER)).encode()
        self._key = digest(releases, *(gap.id.encode() + cache.key(gap) for gap in gaps)).encode()

    def _path(self, folder: Path) -> Path:
        return self._folder / f"{digest(os.fsencode(folder.resolve()))}.json"

    def _seal(self, library: Snapshot, content: bytes) -> bytes:
        names = sorted({*library.files, *library.unreadable})
        hashes = ascii([(name, library.hash(name)) for name in names]).encode()
        return digest(self._key, hashes, content).encode()

    def get(self, folder: Path, library: Snapshot) -> Marked | None:
        with suppress(OSError):
            seal, _, content = self._path(folder).read_bytes().partition(b"\n")
            if seal == self._seal(library, content):
                fields = json.loads(content)
                if all(hash_path(path) == old for path, old in fields["paths"].items()):
                    verdicts = list(map(Verdict.from_dict, fields["verdicts"]))
                    return Marked(verdicts, fields["error"], fields["paths"])
        return None

    def put(self, folder: Path, library: Snapshot, marked: Marked) -> None:
        if marked.paths is not None:
            content = json.dumps(asdict(marked)).encode()
            sealed = self._seal(library, content) + b"\n" + content
            with suppress(OSError):
                write_whole(self._path(folder), sealed, durable=False)
