"""The one way to run code: each run gets a worker on which no earlier run has left a mark."""

__lazy_modules__ = [
    "ember_cli.execution.actions",
    "ember_cli.execution.messages",
    "ember_cli.execution.results",
]

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self

from ..course.snapshot import Snapshot
from ..errors import EmberError
from .actions import Action
from .limits import MOST_MEMORY, crash
from .messages import Cancel, FileSync, News, Question, Ready, Renew, Reply, Task
from .results import RunResult
from .system import CAN_FORK, OWN_GROUP

START_SECONDS = 60

type Listener = Callable[[News], bool | str]
"""Hears of a run while it lasts, and answers whether it should go on, or with a message for it."""


class Interrupted(Exception):
    """The run was given up, because something newer matters more."""


class Runner:
    """Runs one thing at a time. Only `interrupt` may be called from a second thread."""

    def __init__(self, course: Path, seed: int = 0) -> None:
        self._course, self._seed = course, seed
        self._supervisor: subprocess.Popen[bytes] | None = None
        self._lock = threading.RLock()
        self._ready = self._interrupted = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def run(
        self,
        library: Snapshot,
        action: Action,
        seconds: float,
        listener: Listener | None = None,
        memory: float = MOST_MEMORY,
    ) -> RunResult:
        self._get_ready()
        with self._lock:
            self.stop_if_interrupted()
            changes = self._files.changes_to(library.files)
            self._send(Task(action, self._course, changes, seconds, memory, self._seed))
        return self._await_result(listener)

    def renew(self, library: Snapshot, paths: list[Path]) -> None:
        """Let the next run have a new worker, however clean the last seems.

        The library and the course's files that are named are likely to be run in it.
        """
        self._get_ready()
        self._send(Renew(library.files, list(map(str, paths))))

    def _get_ready(self) -> None:
        if self._supervisor and self._ready and self._supervisor.poll() is not None:
            self.close()
        if not self._ready and not self._interrupted:
            self._await_supervisor()

    def interrupt(self) -> None:
        """Make the current run, and each later one until `resume`, raise Interrupted."""
        with self._lock:
            self._interrupted = True
            self._send(Cancel())

    def stop_if_interrupted(self) -> None:
        if self._interrupted:
            raise Interrupted

    def resume(self) -> None:
        self._interrupted = False

    def start(self) -> None:
        """Start the supervisor ahead of the first run, which would otherwise wait for it."""
        if self._supervisor is None:
            # A file that the student's code writes by accident harms nothing in this folder.
            self._scratch = TemporaryDirectory(prefix="ember-", ignore_cleanup_errors=True)
            self._files = FileSync()
            self._log = Path(self._scratch.name, "log")
            with self._log.open("wb") as log:
                self._supervisor = subprocess.Popen(
                    [sys.executable, "-P", "-m", f"{__package__}.supervisor"],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=log,
                    cwd=self._scratch.name,
                    env=_environment(),
                    start_new_session=True,
                    creationflags=OWN_GROUP,
                )

    def close(self) -> None:
        with self._lock:
            supervisor, self._supervisor = self._supervisor, None
            was_ready, self._ready = self._ready, False
        if supervisor and supervisor.stdin and supervisor.stdout:
            if CAN_FORK and not was_ready:  # Only then is it slow to start.
                supervisor.kill()
            with suppress(OSError):
                supervisor.stdin.close()  # At this it ends its workers, and then itself.
            supervisor.stdout.close()
            supervisor.wait()
            self._scratch.cleanup()

    def _await_result(self, listener: Listener | None) -> RunResult:
        try:
            while isinstance(message := self._receive(), News):
                go_on = listener is None or listener(message)
                if isinstance(message, Question):
                    self._send(Reply(go_on))
                elif not go_on:
                    self._send(Cancel())
        except BaseException:
            self.close()  # Its answer to this task must not be taken for that to the next.
            raise
        self.stop_if_interrupted()
        if isinstance(message, RunResult):
            return message
        if self._log.stat().st_size:
            raise self._cannot_start()
        self.close()
        return RunResult(failure=crash(None))

    def _await_supervisor(self) -> None:
        self.start()
        assert self._supervisor
        deadline = threading.Timer(START_SECONDS, self._supervisor.kill)
        try:
            deadline.start()
            self._ready = isinstance(self._receive(), Ready)
        finally:
            deadline.cancel()
        if not self._ready:
            raise self._cannot_start()

    def _cannot_start(self) -> EmberError:
        said = self._log.read_text(errors="replace").strip().rpartition("\n")[2]
        self.close()
        return EmberError(
            "The Python process that runs your code could not start. It needs about 500 MB of "
            "address space, so raise any limit on memory or processes. If there is none, install "
            f"ember again. Its last words: {said or 'none'}"
        )

    def _send(self, message: object) -> None:
        # If the supervisor is gone, the next `_receive` says so.
        with self._lock, suppress(OSError):
            if self._ready and self._supervisor and self._supervisor.stdin:
                self._supervisor.stdin.write(pickle.dumps(message))
                self._supervisor.stdin.flush()

    def _receive(self) -> object:
        """None once the supervisor has ended."""
        assert self._supervisor and self._supervisor.stdout
        with suppress(EOFError, pickle.UnpicklingError):
            return pickle.load(self._supervisor.stdout)
        return None


def _environment() -> dict[str, str]:
    """Ours, without the settings that could change a verdict."""
    kept = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(("PYTHON", "PYTEST")) or name in ("PYTHONHOME", "PYTHONUSERBASE")
    }
    # Arrays here are small: more threads would spend more CPU time and finish no sooner.
    threads = {f"{library}_NUM_THREADS": "1" for library in ("OPENBLAS", "OMP", "MKL")}
    return kept | threads | {"VECLIB_MAXIMUM_THREADS": "1", "PYTHONHASHSEED": "0"}
