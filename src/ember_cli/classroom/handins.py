"""Read a student's folder for marking. Nothing in it is written, and its .ember/ is not read."""

from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from ..course.course import Course
from ..course.moves import moves, with_new_ids
from ..course.releases import read_releases
from ..course.snapshot import PACKAGE, Gap, Snapshot
from ..course.version import fingerprint, version_of
from ..errors import EmberError
from ..workspace.damage import Damage, gap_damage, is_lost
from ..workspace.mending import mended
from ..workspace.merge import Conflict
from ..workspace.updates import updated

MOST_FILES = 1_000


@dataclass
class HandIn:
    library: Snapshot
    """With every gap of the teacher's course, as far as they could be put in."""
    damaged: dict[Gap, Damage] = field(default_factory=dict)
    """The gaps that were lost. They are blank in `library`, so that others can be judged."""


def read_library(folder: Path) -> Snapshot:
    """The folder's ember/. That may be the folder itself, or one level down, as from a zip."""
    if not folder.is_dir():
        cause = "This is a file: unpack it." if folder.exists() else "There is no such folder."
        raise EmberError(f"Nothing was handed in. {cause}")
    for places in ([folder / PACKAGE], [folder], sorted(folder.glob(f"*/{PACKAGE}"))):
        found = [it for it in places if it.absolute().name == PACKAGE and any(it.glob("*.py"))]
        found = [it for it in found if it.parent.name != "__MACOSX"]
        if len(found) > 1:
            raise EmberError(
                f"There are {len(found)} folders {PACKAGE}/ here. Name the one to mark."
            )
        if found:
            if sum(1 for _ in zip(range(MOST_FILES + 1), found[0].rglob("*.py"))) > MOST_FILES:
                raise EmberError(f"{PACKAGE}/ has over {MOST_FILES:,} Python files, the limit.")
            return Snapshot.read(found[0])
    raise EmberError(f"Nothing was handed in. There is no folder {PACKAGE}/ with Python files.")


def hand_in(library: Snapshot, course: Course) -> HandIn:
    library = up_to_date(library, course)
    result = HandIn(library)
    for gap in course.gaps:
        if damage := gap_damage(library, course, gap):
            result.damaged[gap] = damage
    lost = [file for file in course.gaps_by_file if is_lost(library, course, file)]
    result.library = library.with_files({file: course.handout.files[file] for file in lost})
    for gap in result.damaged:
        if gap.file in result.library.files and (sound := mended(result.library, course, gap)):
            result.library = sound.with_bodies(course.stubs([gap]))
    return result


def up_to_date(library: Snapshot, course: Course) -> Snapshot:
    if not any(map((library := _merged(library, course)).has, course.gaps)):
        raise EmberError("This library has none of the course's gaps. Is it of another course?")
    return library


def _merged(library: Snapshot, course: Course) -> Snapshot:
    """As `ember update` would leave it or, failing that, at least with today's ids."""
    stamp = version_of(library)
    if stamp and course.version and stamp.fingerprint == course.version.fingerprint:
        return library
    if stamp and (base := _releases(course.root).get(stamp.fingerprint)):
        with suppress(Conflict):
            return updated(base, library, course).library
    return with_new_ids(library, moves(library, course.solutions))


@cache
def _releases(root: Path) -> dict[str, Snapshot]:
    return {fingerprint(each): each for each in read_releases(root)}
