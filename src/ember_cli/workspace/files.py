"""Write files so that a crash or a full disk leaves the old content or the new, never half."""

import errno
import os
import shutil
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path

from ..course import version
from ..course.snapshot import Snapshot
from ..errors import EmberError

WAITS = (0.02, 0.05, 0.1, 0.3, 0.5, 1.0)


def patiently[T](action: Callable[[], T]) -> T:
    """On Windows, a file is refused while another program, such as a virus scanner, has it open."""
    for seconds in WAITS:
        with suppress(PermissionError):
            return action()
        time.sleep(seconds)
    return action()


def write_whole(path: Path, content: bytes, *, durable: bool = True) -> None:
    """A link stays a link and the mode is kept. `durable` also guards against a power cut."""
    target = path.resolve()
    if target.exists() and not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, "The file is read-only", str(path))
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".{target.name}.{os.urandom(4).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(content)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        patiently(lambda: draft.replace(target))
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
    finally:
        draft.unlink(missing_ok=True)


def write_library(root: Path, old: Snapshot, new: Snapshot) -> None:
    """Turn the files of `old` into those of `new`.

    The file with the version goes last, so that a half-written update counts as not made.
    """
    for name in sorted(new.changed_files(old), key=lambda name: name == version.FILE):
        path = root / name
        if (patiently(path.read_bytes) if path.exists() else None) != old.files.get(name):
            raise EmberError("This file was saved just now, so it is left alone. Try again.", name)
        if name in new.files:
            write_whole(path, new.files[name])
        else:
            patiently(path.unlink)


def refuse_unless_free(folder: Path) -> None:
    if folder.is_symlink() or (folder.exists() and (folder.is_file() or any(folder.iterdir()))):
        raise EmberError(f"{folder} already exists, and is left alone. Name a new folder.")


def write_folder(folder: Path, files: Mapping[str, bytes]) -> None:
    """Fill a new or empty folder."""
    refuse_unless_free(folder)
    for name, content in files.items():
        write_whole(folder / name, content, durable=False)
