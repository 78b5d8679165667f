"""A course's versions/ folder: each library that it has handed out, for updates to start from."""

import json
from pathlib import Path

from ..errors import EmberError
from .snapshot import Snapshot
from .tables import read_text
from .version import Version

FOLDER = "versions"


def release_path(course: Path, version: Version) -> Path:
    return course / FOLDER / f"{version.number}-{version.fingerprint}.json"


def encode_release(handout: Snapshot) -> bytes:
    lines = {name: source.decode().splitlines(True) for name, source in handout.files.items()}
    return json.dumps({"format": 1, "files": lines}, indent=0, sort_keys=True).encode() + b"\n"


def read_releases(course: Path) -> list[Snapshot]:
    return [_read(path) for path in sorted((course / FOLDER).glob("[0-9]*-*.json"))]


def _read(path: Path) -> Snapshot:
    try:
        files = json.loads(read_text(path))["files"]
        return Snapshot({name: "".join(lines).encode() for name, lines in files.items()})
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise EmberError(
            "This course file is damaged. Fetch the course again.", str(path)
        ) from error
