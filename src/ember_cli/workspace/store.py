"""The folder .ember/: all about a student that does not follow from their library."""

import json
import shutil
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any

from ..course import version
from ..course.course import Course
from .files import patiently, write_whole
from .migrations import Document, current_format, is_newer
from .state import State, is_read_whole, read_state, written

FOLDER = ".ember"
IGNORED_BY_GIT = b"# Only what you wrote belongs in git.\n/*\n!/cells/\n!/kept/\n"


class Store:
    def __init__(self, root: Path) -> None:
        self.folder = root / FOLDER
        if is_newer(self._read() or {}):
            # A newer ember's files are left exactly as they are, and ours go beside them.
            self.folder /= f"format-{current_format()}"
        self.state = read_state(self._read() or {})
        self.unsaved: OSError | None = None
        """Why something that was to be remembered is not."""

    @property
    def _path(self) -> Path:
        return self.folder / "state.json"

    def _read(self) -> Document | None:
        with suppress(OSError, ValueError, TypeError, RecursionError):
            return {**json.loads(self._path.read_bytes())}
        return None

    def lock(self) -> AbstractContextManager[Any]:
        """Held by whatever writes, so that commands can run side by side."""
        from filelock import FileLock  # Slow to import, and most commands only read.

        self.prepare()
        return FileLock(self.folder / "lock", is_singleton=True)

    def prepare(self) -> None:
        """Make the folder, and have git pass over it."""
        if self.folder.is_file():
            self.folder.rename(free_path(self.folder.parent, f"{FOLDER}-damaged", ""))
        if not (self.folder / ".gitignore").exists():
            write_whole(self.folder / ".gitignore", IGNORED_BY_GIT, durable=False)

    @contextmanager
    def changing(self) -> Iterator[State]:
        """The newest state, to change and have saved. A damaged file is set aside first."""
        with self.lock():
            if self._path.is_file():
                patiently(self._path.read_bytes)  # One that is only held open is not damaged.
            document = self._read()
            if self._path.exists() and (document is None or not is_read_whole(document)):
                self.set_aside(self._path)
            if document is not None:
                self.state = read_state(document)
            yield self.state
            content = json.dumps(written(self.state, document or {}), indent=1)
            write_whole(self._path, content.encode())

    def remember[T](self, table: Callable[[State], dict[str, T]], key: str, value: T) -> None:
        """Put a value in a table. If that cannot be saved, it lasts for this run."""
        table(self.state)[key] = value
        try:
            with self.changing() as state:
                table(state)[key] = value
        except OSError as error:
            self.unsaved = error

    def reload(self) -> None:
        if (document := self._read()) is not None:
            self.state = read_state(document)

    def set_aside(self, path: Path) -> Path:
        return path.rename(free_path(self.folder / "damaged", path.stem, path.suffix))

    def keep(self, name: str, content: bytes, suffix: str = ".py") -> Path:
        """Put work that has lost its place where the student can read it."""
        write_whole(path := free_path(self.folder / "kept", name, suffix), content)
        return path

    def cell_path(self, name: str) -> Path:
        return self.folder / "cells" / f"{name}.py"

    def start_cell(self, name: str, original: bytes) -> Path:
        """The file for the student's own version of a cell, which begins as the original."""
        if not (path := self.cell_path(name)).exists():
            write_whole(path, original)
        return path

    def start_scratch(self, name: str, content: bytes) -> Path:
        """A new file, in which a gap is written again for review."""
        write_whole(path := free_path(self.folder / "review", name, ".py"), content)
        return path

    def read_cached(self, name: str) -> bytes:
        with suppress(OSError), open(f"{self.folder}/cache/{name}", "rb", buffering=0) as file:
            return file.readall()
        return b""

    def write_cached(self, name: str, content: bytes) -> None:
        with suppress(OSError):
            write_whole(self.folder / "cache" / name, content, durable=False)

    def course_copy(self, stamp: version.Version) -> Path:
        return self.folder / "courses" / stamp.fingerprint

    def record(self, course: Course) -> None:
        """Copy this version of the course, to judge by and to update from once there is a newer."""
        if not course.version or (copy := self.course_copy(course.version)).exists():
            return
        if version.fingerprint(course.handout) != course.version.fingerprint:
            return
        with self.changing():
            if not copy.exists():
                draft = copy.with_suffix(".tmp")
                for name in ("exercises", "solutions"):
                    _copy_files(course.root / name, draft / name)
                shutil.copyfile(course.root / "info.toml", draft / "info.toml")
                draft.rename(copy)


def _copy_files(source: Path, target: Path) -> None:
    """Without their modes: an installed course may be read-only."""
    for path in source.rglob("*"):
        if path.is_file() and path.suffix != ".pyc":
            (copy := target / path.relative_to(source)).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, copy)


def free_path(folder: Path, stem: str, suffix: str) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    paths = (folder / f"{stem}-{number}{suffix}" for number in count(1))
    return next(path for path in paths if not path.exists())
