"""Find a workspace, and the version of the course that it is to be judged by."""

import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from ..course.course import Course, installed_course
from ..course.markers import MARKER
from ..course.moves import moves
from ..course.releases import read_releases, release_path
from ..course.snapshot import PACKAGE, Gap, Snapshot
from ..course.version import STAMP, Version, fingerprint, version_of
from ..errors import EmberError
from .files import refuse_unless_free, write_library, write_whole
from .store import FOLDER, Store

BREAK_SECONDS = 12 * 60 * 60
NAME_THE_COURSE = "Name its folder with `ember update --course PATH`."
README = """\
# My ember

A machine-learning library that I am building, one gap at a time. The code is in `ember/`.

To go on, open a terminal in this folder and type:

    ember

It shows the next gap, and checks each save. `ember list` shows how far you have come, and
`ember --help` lists every command.
"""


@dataclass(frozen=True)
class Workspace:
    root: Path
    store: Store
    course: Course
    """The version that the student has."""
    latest: Course
    lost_course: Path | None = None
    """Where the teacher's course should be. The workspace's copy stands in for it."""

    @classmethod
    def open(cls, start: Path, course: Path | None = None) -> Workspace:
        root = _find_root(start)
        store, library = Store(root), Snapshot.read(root / PACKAGE)
        stamp = version_of(library)
        copy = store.course_copy(stamp) if stamp else None
        own = root if (root / "info.toml").is_file() and (root / "solutions").is_dir() else None
        source = course or own or Path(store.state.course or installed_course())
        if not course and not (source / "info.toml").is_file():
            if not (copy and copy.is_dir()):
                raise EmberError(f"The course is no longer at {source}. {NAME_THE_COURSE}")
            return cls(root, store, held := Course(copy), held, lost_course=source)
        held = latest = Course(source.resolve())
        if stamp and latest.version and stamp.fingerprint != latest.version.fingerprint:
            held = Course(latest.root, within=library)
            ids = {gap.id for gap in library.gaps} & {gap.id for gap in latest.gaps}
            has_copy = bool(copy and copy.is_dir())
            if not held.gaps and not (has_copy and ids) and not _is_earlier(stamp, library, latest):
                return cls._of_another_course(root, store, latest, None if course else copy)
            held = held if held.gaps else Course(latest.root)
            with suppress(EmberError):
                held = Course(copy) if copy else held
        with suppress(OSError):
            store.prepare()
            if held is latest:
                store.record(latest)
        return cls(root, store, held, latest)

    @classmethod
    def _of_another_course(
        cls, root: Path, store: Store, other: Course, copy: Path | None
    ) -> Workspace:
        if copy and copy.is_dir():
            return cls(root, store, held := Course(copy), held, lost_course=other.root)
        raise EmberError(
            f"This library is of another course than the one at {other.root}. {NAME_THE_COURSE}"
        )

    @property
    def folder(self) -> Path:
        return self.root / PACKAGE

    def read(self) -> Snapshot:
        return Snapshot.read(self.folder)

    def is_after_break(self) -> bool:
        """Whether neither the library nor the stored state has changed for a long while."""
        paths = [*self.folder.rglob("*.py"), self.store.folder / "state.json"]
        changed = max((path.stat().st_mtime for path in paths if path.exists()), default=0)
        return time.time() - changed > BREAK_SECONDS

    def reveal_hint(self, gap: Gap) -> int:
        """Count one more of the gap's hints as seen, and return how many are."""
        self.store.reload()
        seen = min(self.store.state.hints.get(gap.id, 0) + 1, len(self.course.guide(gap).hints))
        self.store.remember(lambda state: state.hints, gap.id, seen)
        return seen

    def handed_out(self, stamp: Version) -> Snapshot | None:
        """The library as it was handed out in that version, if there is a record of it."""
        if fingerprint(self.course.handout) == stamp.fingerprint:
            return self.course.handout
        with suppress(EmberError):
            return Course(self.store.course_copy(stamp)).handout
        releases = read_releases(self.latest.root)
        return next((each for each in releases if fingerprint(each) == stamp.fingerprint), None)


def _is_earlier(stamp: Version, library: Snapshot, latest: Course) -> bool:
    """Whether it is of this course, although every one of its gaps has had its id changed."""
    return release_path(latest.root, stamp).is_file() or bool(moves(library, latest.solutions))


def _find_root(start: Path) -> Path:
    for folder in (start.resolve(), *start.resolve().parents):
        sources = (path.read_bytes() for path in (folder / PACKAGE).glob("*.py") if path.is_file())
        if (folder / FOLDER / "courses").is_dir() or any(
            MARKER.search(source) or STAMP.search(source) for source in sources
        ):
            return folder
    raise EmberError(
        f"There is no workspace here: no folder {PACKAGE}/ with gaps, in this folder or above it. "
        "Go to yours, or make one with `ember init`."
    )


def create(root: Path, teachers: Path | None) -> Workspace:
    """Make a workspace, of the installed course or of a teacher's."""
    course = Course((teachers or installed_course()).resolve())
    folder, store = root / PACKAGE, Store(root)
    refuse_unless_free(folder)
    handout = course.handout
    with store.changing() as state:
        state.course = str(course.root) if teachers else ""
        store.record(course)
        write_library(root, Snapshot({}), handout)
    for name, text in {"README.md": README, ".gitignore": "__pycache__/\n"}.items():
        if not (root / name).exists():
            write_whole(root / name, text.encode())
    return Workspace(root, store, course, course)
