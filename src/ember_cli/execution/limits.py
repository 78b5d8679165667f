"""The limits on the student's time and memory, measured from outside the worker."""

__lazy_modules__ = ["ember_cli.execution.messages", "ember_cli.execution.results"]

import signal
import time
from contextlib import suppress

from .messages import Position
from .results import Failure

MOST_OUTPUT = 8_000
MOST_MEMORY = 1_000_000_000
STOPPED = "Stopped:"
POLL_SECONDS = 0.05
SLOW_SECONDS = 0.3
"""After this long, the runner is told where a check has got to."""
PATIENCE = 4
"""Time is CPU time, so a busy machine fails nobody. Code that sleeps gets this many times more."""
LONGEST_PAUSE = 0.5
"""A longer wait between two looks means that the machine slept, and the rest does not count."""


class Limits:
    def __init__(self, pid: int, seconds: float, memory: float) -> None:
        self._pid, self._seconds, self._memory = pid, seconds, memory
        self.peak_memory = 0
        self.restart()

    def restart(self) -> None:
        self.elapsed, self._looked = 0.0, time.monotonic()
        self._cpu_before: float | None = None

    def broken(self, position: Position) -> Failure | None:
        if (pause := time.monotonic() - self._looked) < POLL_SECONDS:
            return None
        self._looked += pause
        self.elapsed += min(pause, LONGEST_PAUSE)
        memory, cpu = self._usage()
        self.peak_memory = max(self.peak_memory, memory)
        self._cpu_before = cpu if self._cpu_before is None else self._cpu_before
        if memory > self._memory:
            text = f"{STOPPED} it took over {self._memory / 1e9:.2g} GB of memory."
            return Failure("Memory", text, position.frames, remark=position.values)
        if cpu - self._cpu_before > self._seconds or self.elapsed > PATIENCE * self._seconds:
            text = f"{STOPPED} still running after {self._seconds:g} seconds."
            return Failure("Timeout", text, position.frames, remark=position.values)
        return None

    def _usage(self) -> tuple[int, float]:
        """The worker's memory and CPU time. Where they cannot be read, the clock still stops it."""
        with suppress(ImportError):
            import psutil  # Only slow code gets here, and others need not wait for this import.

            with suppress(psutil.Error):
                process = psutil.Process(self._pid)
                return process.memory_info().rss, sum(process.cpu_times()[:2])
        return 0, 0.0


def crash(status: int | None) -> Failure:
    how = f" ({signal.strsignal(-status)})" if status and status < 0 else ""
    return Failure("Crash", f"Python itself ended before your code had finished{how}.")
