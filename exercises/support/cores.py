"""Let NumPy's matrix products use the cores that are free, and only those.

Its threads wait for each other after every product. If one has to share its core with another
program, they all wait for its turn, and two threads are twenty times slower than one.
"""

import time

import psutil
from threadpoolctl import ThreadpoolController

MOST_THREADS = 8
"""A product is held back by the speed of memory long before this."""
WINDOW_SECONDS = 0.15
LEEWAY = 0.4
"""A core counts as free while other programs take less than this share of it."""


class Cores:
    def __init__(self) -> None:
        process = psutil.Process()
        everyone = range(psutil.cpu_count() or 1)
        self._ours = process.cpu_affinity() if hasattr(process, "cpu_affinity") else everyone
        self._most = min(psutil.cpu_count(logical=False) or 1, MOST_THREADS)
        self._blas, self.threads = ThreadpoolController().select(user_api="blas"), 1
        self._before = self._times()

    def _times(self) -> tuple[float, float]:
        """The clock, and how long other programs have had our cores."""
        cores = psutil.cpu_times(percpu=True)
        kinds = ("user", "nice", "system", "steal")
        busy = sum(
            getattr(cores[n], kind, 0) for n in self._ours if n < len(cores) for kind in kinds
        )
        return time.monotonic(), busy - time.process_time()

    def adapt(self) -> None:
        """Call this between two pieces of work."""
        if time.monotonic() - self._before[0] < WINDOW_SECONDS:
            return
        (then, taken_then), (now, taken) = self._before, (times := self._times())
        self._before = times
        free = len(self._ours) - max(0, taken - taken_then) / (now - then)
        if (threads := max(1, min(int(free + LEEWAY), self._most))) != self.threads:
            self.threads = threads
            self._blas.limit(limits=threads)
