"""Keep a course's ember/ equal to its solutions/ with every gap blank."""

from collections.abc import Iterator
from pathlib import Path

from ..course import version
from ..course.course import Course
from ..course.releases import encode_release, release_path
from ..course.snapshot import PACKAGE, Snapshot
from ..errors import EmberError
from ..workspace.files import write_library, write_whole


def _is_edited(library: Snapshot) -> bool:
    """Whether it differs from what was generated, which its own stamp tells."""
    stamp = version.version_of(library)
    return bool(library.files) and (not stamp or stamp.fingerprint != version.fingerprint(library))


def refuse_edits(root: Path) -> Snapshot:
    if _is_edited(library := Snapshot.read(root / PACKAGE)):
        raise EmberError(
            f"{PACKAGE}/ holds edits, which this would destroy. Move the folder elsewhere first."
        )
    return library


def sync(course: Course) -> list[str]:
    """Regenerate ember/, file it under versions/, and return the names of the changed files."""
    library = refuse_edits(course.root)
    handout, old = course.handout, course.version or version.Version(0, "")
    if old.fingerprint != (fingerprint := version.fingerprint(handout)):
        new = version.Version(old.number + 1, fingerprint)
        handout, solutions = version.stamped(handout, new), version.stamped(course.solutions, new)
        write_whole(course.solution_path(version.FILE), solutions.files[version.FILE])
    for each in (library, handout):
        stamp = version.version_of(each)
        if stamp and not (path := release_path(course.root, stamp)).exists():
            write_whole(path, encode_release(each))
    write_library(course.root, library, handout)
    return handout.changed_files(library)


def prove_handout(course: Course) -> Iterator[str]:
    library, wanted = Snapshot.read(course.root / PACKAGE), version.fingerprint(course.handout)
    stale = not _is_edited(library) and version.fingerprint(library) != wanted
    if stale or not course.version or course.version.fingerprint != wanted:
        yield "It does not match solutions/. Run `ember dev sync`."
