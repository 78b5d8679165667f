"""Notice saves. File events only make this sooner: the contents are compared regularly anyway."""

import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import watchfiles

from ..course.snapshot import Snapshot

STEP_MS = 2
COMPARE_SECONDS = 0.6


def saves(folder: Path, known: Snapshot, stop: threading.Event) -> Iterator[Snapshot]:
    """The library each time that it differs from the last."""
    folder, compared = folder.resolve(), 0.0
    for paths in _wakes(folder, stop):
        if (now := known.refreshed(folder, paths)) != known:
            yield (known := now)
        if not paths or time.monotonic() - compared > 2 * COMPARE_SECONDS:
            compared = time.monotonic()
            if (now := Snapshot.read(folder)) != known:
                yield (known := now)


def _wakes(folder: Path, stop: threading.Event) -> Iterator[list[Path]]:
    with suppress(OSError, RuntimeError):  # The system may have no watches left to give.
        for changes in watchfiles.watch(
            folder,
            watch_filter=None,
            step=STEP_MS,
            debounce=50,
            stop_event=stop,
            rust_timeout=int(COMPARE_SECONDS * 1000),
            yield_on_timeout=True,
            force_polling=False,
        ):
            paths = (Path(path) for _, path in changes)
            yield [path for path in paths if path.is_relative_to(folder)]
    while not stop.wait(COMPARE_SECONDS):
        yield []
