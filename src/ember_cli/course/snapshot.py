"""A library's files at one moment, which can give a copy of itself with other bodies."""

import hashlib
import textwrap
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from operator import attrgetter
from pathlib import Path

from .markers import Layout, Region, parse, splice

PACKAGE = "ember"
USUAL_FILE = 50_000
LARGEST_FILE = 1_000_000


@dataclass(frozen=True)
class Gap:
    id: str
    file: str

    @property
    def name(self) -> str:
        return self.id.partition(".")[2]

    @property
    def lesson_id(self) -> str:
        return self.id.partition(".")[0]


@dataclass(frozen=True)
class Snapshot:
    files: Mapping[str, bytes]
    """Contents by name, as in "ember/basics.py"."""
    unreadable: Mapping[str, str] = field(default_factory=dict)
    """The files that are there but could not be read, each with the reason."""

    @classmethod
    def read(cls, folder: Path) -> Snapshot:
        return cls({}).refreshed(folder, sorted(folder.rglob("*.py"), key=attrgetter("parts")))

    def refreshed(self, folder: Path, paths: Iterable[Path]) -> Snapshot:
        """A copy with these files of the folder read again."""
        files, unreadable = dict(self.files), dict(self.unreadable)
        for path in paths:
            name = "/".join([PACKAGE, *path.parts[len(folder.parts) :]])
            if not is_module(name):
                continue
            unreadable.pop(name, None)
            try:
                files[name] = _read_up_to_the_limit(path)
            except FileNotFoundError, IsADirectoryError:
                files.pop(name, None)
            except OSError as error:
                unreadable[name] = f"This file cannot be read: {error.strerror}."
            if len(files.get(name, b"")) > LARGEST_FILE:
                unreadable[name] = "This file is over the limit of 1 MB. Move the bulk elsewhere."
        return Snapshot({name: files[name] for name in files if name not in unreadable}, unreadable)

    def layout(self, file: str) -> Layout:
        return _recent[file].layout(self.files.get(file, b""))

    def hash(self, file: str) -> str:
        if file not in self.files:
            return self.unreadable.get(file, "")
        return _recent[file].hash(self.files[file])

    def skeleton(self, file: str) -> bytes:
        """The file with `pass` for each body. A save that changes only bodies leaves it alone."""
        return _recent[file].skeleton(self.files.get(file, b""))

    @cached_property
    def gaps(self) -> list[Gap]:
        return [Gap(id, file) for file in self.files for id in self.layout(file).regions]

    def has(self, gap: Gap) -> bool:
        return gap.id in self.layout(gap.file).regions

    def region(self, gap: Gap) -> Region:
        return self.layout(gap.file).regions[gap.id]

    def first_line(self, gap: Gap) -> int:
        """Of the gap's body, or 1 if its markers are lost."""
        return self.region(gap).line if self.has(gap) else 1

    def body(self, gap: Gap) -> bytes:
        """Empty if the gap's markers are lost."""
        if not self.has(gap):
            return b""
        region = self.region(gap)
        return self.files[gap.file][region.start : region.stop]

    def text(self, gap: Gap) -> str:
        """A gap's body to read or to lend: unindented, with plain line ends."""
        return textwrap.dedent(decode(self.body(gap)))

    def line(self, file: str, number: int) -> str:
        lines = self.files.get(file, b"").splitlines()
        return decode(b"".join(lines[number - 1 : number])).strip()

    def gap_at(self, file: str, line: int) -> Gap | None:
        regions = self.layout(file).regions
        return next((Gap(id, file) for id, region in regions.items() if region.holds(line)), None)

    def with_bodies(self, bodies: Mapping[Gap, bytes] | Mapping[Gap, str]) -> Snapshot:
        """Gaps that this library lacks are passed over."""
        by_file: dict[str, dict[str, bytes | str]] = {}
        for gap, body in bodies.items():
            if gap.file in self.files:
                by_file.setdefault(gap.file, {})[gap.id] = body
        return self.with_files(
            {file: splice(self.files[file], self.layout(file), by_file[file]) for file in by_file}
        )

    def with_files(self, files: Mapping[str, bytes]) -> Snapshot:
        return replace(self, files={**self.files, **files})

    def changed_files(self, other: Snapshot) -> list[str]:
        names = sorted({*self.files, *other.files})
        return [name for name in names if self.files.get(name) != other.files.get(name)]

    def same_line(self, other: Snapshot, file: str, line: int) -> int | None:
        """Where a line of `other` is here, when only bodies differ. None if it is in one."""
        shift = 0
        for gap_id, theirs in other.layout(file).regions.items():
            gap = Gap(gap_id, file)
            if line < theirs.line:
                break
            if theirs.holds(line) and self.body(gap) != other.body(gap):
                return None
            shift = self.region(gap).end_line - theirs.end_line
        return line + shift


class _RecentVersions:
    """What is worked out from one file, for its last few versions only, so memory stays flat."""

    def __init__(self) -> None:
        self.layout, self.hash = lru_cache(8)(parse), lru_cache(8)(digest)
        self.skeleton = lru_cache(8)(self._skeleton)

    def _skeleton(self, source: bytes) -> bytes:
        layout = self.layout(source)
        return splice(source, layout, dict.fromkeys(layout.regions, "pass")).replace(b"\r\n", b"\n")


_recent: defaultdict[str, _RecentVersions] = defaultdict(_RecentVersions)


def _read_up_to_the_limit(path: Path) -> bytes:
    """And past it, if there is more. Making room for that much would triple a usual file's time."""
    with path.open("rb") as file:
        start = file.read(USUAL_FILE)
        return start + file.read(LARGEST_FILE) if len(start) == USUAL_FILE else start


def is_module(name: str) -> bool:
    """Whether Python could import it. Editors' lock, swap and backup files have other names."""
    package, *parts = name.removesuffix(".py").split("/")
    return package == PACKAGE and name.endswith(".py") and all(map(str.isidentifier, parts))


def module_name(file: str) -> str:
    return file.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def digest(*contents: bytes) -> str:
    return hashlib.sha256(b"\0".join(contents)).hexdigest()[:20]


def decode(source: bytes) -> str:
    return source.decode(errors="replace").replace("\r\n", "\n")
