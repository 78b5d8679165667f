"""Mark many folders: from the records where they hold, and the rest on every core."""

import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import closing
from multiprocessing import get_context
from pathlib import Path

from ..course.course import Course
from ..course.snapshot import Gap, Snapshot
from ..errors import EmberError, as_error
from ..execution.system import core_count
from ..grading.verdict import Verdict
from ..workspace.damage import Damage
from .handins import read_library
from .marker import Marked, Marker
from .marks import Marks
from .records import Records

_marker: Marker
"""That of this process, in the pool."""


def mark_class(
    course: Course, gaps: Sequence[Gap], seed: int, folders: Sequence[str]
) -> Iterator[Marks]:
    """Each folder's marks, as they become known."""
    records, waiting = Records(course, gaps, seed), {}
    for folder in folders:
        try:
            library = read_library(Path(folder))
        except (EmberError, OSError) as error:
            yield marks_of(folder, Marked(error=as_error(error).message), gaps)
            continue
        if marked := records.get(Path(folder), library):
            yield marks_of(folder, marked, gaps)
        else:
            waiting[folder] = library
    for folder, marked in _mark_all(course, gaps, seed, waiting):
        records.put(Path(folder), waiting[folder], marked)
        yield marks_of(folder, marked, gaps)


def marks_of(folder: str, marked: Marked, gaps: Sequence[Gap]) -> Marks:
    if error := marked.error:
        nothing = (
            Verdict(gap, "failing", 1, (), damage=Damage(gap.file, None, error)) for gap in gaps
        )
        return Marks(folder, list(nothing), error)
    return Marks(folder, marked.verdicts)


def _mark_all(
    course: Course, gaps: Sequence[Gap], seed: int, libraries: dict[str, Snapshot]
) -> Iterator[tuple[str, Marked]]:
    if (count := min(core_count(), len(libraries))) < 2:
        with closing(Marker(course, gaps, seed)) as marker:
            yield from ((folder, marker.mark(library)) for folder, library in libraries.items())
        return
    # The longest tend to take longest, and no core should be left alone with one at the end.
    longest_first = sorted(libraries.items(), key=lambda it: -sum(map(len, it[1].files.values())))
    # Processes, as a judge's own work would keep threads waiting for each other.
    with get_context("spawn").Pool(count, _begin, (course.root, gaps, seed)) as pool:
        yield from pool.imap_unordered(_mark, longest_first)
        pool.close()
        pool.join()


def _begin(root: Path, gaps: Sequence[Gap], seed: int) -> None:
    global _marker
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    _marker = Marker(Course(root), gaps, seed)


def _mark(handed: tuple[str, Snapshot]) -> tuple[str, Marked]:
    return handed[0], _marker.mark(handed[1])
