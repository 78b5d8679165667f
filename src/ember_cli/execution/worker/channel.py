"""The worker's only way out: messages to the supervisor, which also carry the student's prints."""

import builtins
import io
import os
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from multiprocessing.connection import Connection
from types import FrameType
from typing import Any, NoReturn

from ...kit.values import is_quiet
from ..limits import MOST_OUTPUT
from ..messages import Position, Printed, Question, Reply, WorkerMessage
from .brief import brief_all
from .failures import Interactive, frames_of_stack, is_students

HEARTBEAT_SECONDS = 0.1
VALUES_SECONDS = 0.15
"""A run that has lasted this long reports its variables too."""


class Channel:
    """Once this is made, the process has no keyboard and no screen."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._lock = threading.RLock()
        self._busy = threading.Event()
        self.printed, self._next_look, self._is_cancelled = 0, 0.0, False
        os.dup2(1, 2)
        builtins.input = lambda *prompt: _refuse("input()")
        sys.breakpointhook = lambda *args, **kwargs: _refuse("breakpoint()")
        threading.Thread(target=self._report_position, daemon=True).start()

    def send(self, message: WorkerMessage) -> None:
        with self._lock:
            self._connection.send(message)

    def is_cancelled(self) -> bool:
        """Asking costs a tenth of a try, so it is done only every few milliseconds."""
        if not self._is_cancelled and time.monotonic() > self._next_look:
            self._next_look = time.monotonic() + 0.002
            self._is_cancelled = self._connection.poll()
        return self._is_cancelled

    def ask(self, question: Question) -> bool | str:
        self.send(question)
        with self._lock:
            self._busy.clear()  # Nobody reads positions meanwhile, and they would fill the pipe.
        reply: Reply = self._connection.recv()
        self._busy.set()
        return reply.answer

    @contextmanager
    def capturing(self, with_values: bool) -> Iterator[None]:
        """Pass on what is printed, and where the student's code is."""
        self.printed, self._is_cancelled = 0, False
        self._values_from = time.monotonic() + VALUES_SECONDS if with_values else float("inf")
        sys.stdout = sys.stderr = io.TextIOWrapper(
            _Prints(self), "utf-8", "backslashreplace", newline="\n", write_through=True
        )
        self._busy.set()
        yield
        with self._lock:
            self._busy.clear()

    def _report_position(self) -> None:
        try:
            while self._busy.wait():
                time.sleep(HEARTBEAT_SECONDS)
                frame = sys._current_frames()[threading.main_thread().ident or 0]
                is_slow = time.monotonic() > self._values_from
                position = Position(frames_of_stack(frame), _variables(frame) if is_slow else "")
                del frame  # It would keep the student's objects alive.
                with self._lock:
                    if self._busy.is_set():
                        self.send(position)
        except OSError:
            os._exit(1)  # The supervisor is gone, so nobody else will stop this worker.


class _Prints(io.RawIOBase):
    name = "<stdout>"

    def __init__(self, channel: Channel) -> None:
        self._channel = channel

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        if is_quiet():  # A generated case that passes, or one that is about to be run again.
            return len(data)
        room = MOST_OUTPUT - self._channel.printed
        self._channel.printed += len(data)
        if room >= 0:
            text = bytes(data[:room]).decode(errors="replace")
            if len(data) > room:
                text += "\n[The rest of the output is left out.]\n"
            self._channel.send(Printed(text))
        return len(data)


def _variables(frame: FrameType | None) -> str:
    """Those of the student's innermost function, the newest first."""
    while frame and not is_students(frame.f_code.co_filename):
        frame = frame.f_back
    if frame is None or frame.f_code.co_name == "<module>":
        return ""
    values = reversed(brief_all(dict(frame.f_locals)).items())
    return ", ".join(f"{name} = {text[:60]}" for name, text in values)[:300]


def _refuse(what: str) -> NoReturn:
    raise Interactive(what)
