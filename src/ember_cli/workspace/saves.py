"""Notice saves. File events only make this sooner: the contents are compared regularly anyway."""

import os
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue

from watchdog import events
from watchdog.observers import Observer
from watchdog.observers.inotify_move_event_grouper import InotifyMoveEventGrouper

from ..course.snapshot import Snapshot

WRITING_SECONDS = 0.002
"""An editor empties a file before it fills it, and gets this long to do both."""
BATCH_SECONDS = 0.015
"""On Windows, watchdog gathers events for this long. That is one tick of the system's timer."""
COMPARE_SECONDS = 0.6
CHANGES: list[type[events.FileSystemEvent]] = [
    events.FileCreatedEvent,
    events.FileDeletedEvent,
    events.FileModifiedEvent,
    events.FileMovedEvent,
]

# Some editors move the old file to a folder of backups. On Linux, watchdog would then hold back all
# events for half a second, to see whether the file turns up again.
InotifyMoveEventGrouper.delay = 0


class Saves(events.FileSystemEventHandler):
    def __init__(self, folder: Path) -> None:
        self._folder, self._observer = folder.resolve(), Observer(timeout=BATCH_SECONDS)
        self._touched, self._woken = SimpleQueue[Path](), threading.Event()
        self.is_stopped = False

    def start(self) -> None:
        with suppress(OSError):  # The system may have no watches left to give.
            self._observer.schedule(self, self._folder, recursive=True, event_filter=CHANGES)
            self._observer.start()

    def stop(self) -> None:
        self.is_stopped = True
        self._woken.set()
        self._observer.stop()

    def since(self, known: Snapshot) -> Iterator[Snapshot]:
        """The library each time that it differs from the last, until `stop` is called."""
        compared = 0.0
        while not self.is_stopped:
            paths = self._next_paths()
            if (now := known.refreshed(self._folder, paths)) != known:
                yield (known := now)
            if not paths or time.monotonic() - compared > 2 * COMPARE_SECONDS:
                compared = time.monotonic()
                if (now := Snapshot.read(self._folder)) != known:
                    yield (known := now)

    def on_any_event(self, event: events.FileSystemEvent) -> None:
        """watchdog calls this from a thread of its own."""
        for name in (event.src_path, event.dest_path):
            if (path := Path(os.fsdecode(name))).is_relative_to(self._folder):
                self._touched.put(path)
        self._woken.set()

    def _next_paths(self) -> set[Path]:
        """Those that events have named. With none, it is time to compare."""
        if self._woken.wait(COMPARE_SECONDS):
            time.sleep(WRITING_SECONDS)
            self._woken.clear()
        return {self._touched.get() for _ in range(self._touched.qsize())}
