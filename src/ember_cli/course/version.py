"""The line in a library's __init__.py that tells which version of its course it came from."""

import re
from typing import NamedTuple

from .snapshot import PACKAGE, Snapshot, digest

FILE = f"{PACKAGE}/__init__.py"
STAMP = re.compile(rb"^#\s*Course version (\d+) \((\w+)\)[^\r\n]*", re.MULTILINE)


class Version(NamedTuple):
    number: int
    fingerprint: str


def version_of(library: Snapshot) -> Version | None:
    found = STAMP.search(library.files.get(FILE, b""))
    return Version(int(found[1]), found[2].decode()) if found else None


def fingerprint(handout: Snapshot) -> str:
    """A hash of all that is handed out, whatever its stamp and line ends."""
    files = sorted(handout.files.items())
    contents = (name.encode() + STAMP.sub(b"", source).rstrip() for name, source in files)
    return digest(*(content.replace(b"\r\n", b"\n") for content in contents))[:8]


def stamped(library: Snapshot, version: Version) -> Snapshot:
    stamp = f"# Course version {version.number} ({version.fingerprint}). `ember update` reads this."
    source, found = STAMP.subn(stamp.encode(), library.files[FILE])
    return library.with_files({FILE: source if found else source + f"\n{stamp}\n".encode()})
