"""The process between the runner and its worker: it starts workers, and holds them to the limits.

It runs no code of the student's, and Ctrl-Z does not stop it. Where there is fork, it imports
NumPy and sets up pytest once, and each worker is a fork of it. Elsewhere a worker is slow to start,
so a spare one is started ahead.
"""

import gc
import os
import pickle
import shutil
import threading
import time
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from multiprocessing import Pipe
from multiprocessing.connection import Connection
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING, NoReturn

from . import system
from .actions import CallFunction, TryBodies
from .limits import MOST_MEMORY, POLL_SECONDS, SLOW_SECONDS, Limits, crash
from .messages import (
    Begun,
    Cancel,
    Clean,
    FileSync,
    Finished,
    Imported,
    Listening,
    Planned,
    Position,
    Printed,
    Progress,
    Question,
    Ready,
    Renew,
    Said,
    Task,
    WorkerMessage,
)
from .results import CheckResult, Failure, RunResult, Score
from .worker.compiler import Backlog

if TYPE_CHECKING:
    from .worker.checks import Checker

WORK = Path("work")
"""Within the scratch folder, the folder that a worker runs in. Each task finds it empty."""
MOST_TASKS = 250
"""Even a clean worker is replaced after this many, so that its memory stays flat."""
SPARES = 0 if system.CAN_FORK else 1
GRACE_SECONDS = 0.015 if system.CAN_FORK else 0.04
"""A cancelled task gets this long to end by itself, as a new worker would be slower than that."""
IDLE_SECONDS = 0.02
"""With no task for this long, there is time to compile."""


class Worker:
    def __init__(self, checker: Checker | None, inherited: list[int]) -> None:
        self.connection, theirs = Pipe()
        to_close = [*inherited, self.connection.fileno()] if system.CAN_FORK else []
        self.process = system.start_process(_work, theirs, checker, to_close)
        theirs.close()
        self._files = FileSync()
        self._tasks = 0

    def begin(self, task: Task, files: dict[str, bytes]) -> bool:
        """Hand over the task. Returns whether the worker has taken it up."""
        if not isinstance(task.action, CallFunction):  # A scene's frames leave nothing behind.
            self._tasks += 1
        with suppress(OSError):
            self.connection.send(task._replace(changes=self._files.changes_to(files)))
        return isinstance(self.receive(), Begun)

    def is_clean(self) -> bool:
        """Whether, after the task that it has finished, it may take another."""
        has_answered = self._tasks < MOST_TASKS and self.has_news(1)
        return has_answered and isinstance(self.receive(), Clean)

    def has_news(self, seconds: float) -> bool:
        """Its end is news too, which on Windows comes as an error."""
        with suppress(OSError):
            return self.connection.poll(seconds)
        return True

    def receive(self) -> WorkerMessage | None:
        """None once the worker has ended, or sends what is no message."""
        with suppress(Exception):
            message: WorkerMessage = self.connection.recv()
            return message
        return None


def _work(connection: Connection, checker: Checker | None, to_close: list[int]) -> None:
    from .worker.main import main

    for descriptor in to_close:
        os.close(descriptor)
    main(connection, checker, WORK.resolve())


class Supervisor:
    def __init__(self, incoming: int, outgoing: int, checker: Checker | None) -> None:
        self._incoming, self._outgoing = open(incoming, "rb"), open(outgoing, "wb")  # noqa: SIM115
        self._checker, self._files = checker, FileSync()
        self._inbox: SimpleQueue[object] = SimpleQueue()
        self._lock = threading.Lock()
        self._task: Task | None = None
        self._has_begun = self._cancelled = self._killed = self._is_bloated = False
        self._spares: list[Worker] = []
        self._backlog = Backlog()
        self._worker = self._new_worker()

    def serve(self) -> NoReturn:
        threading.Thread(target=self._listen, daemon=True).start()
        self._send(Ready())
        while isinstance(task := self._next_message(), Task | Renew):
            if isinstance(task, Renew):
                self._renew(task)
                continue
            result = self._run(task)
            with self._lock:
                killed, self._task = self._killed, None
                self._has_begun = self._cancelled = self._killed = False
            self._send(result)
            if killed or result.killed or self._is_bloated or not self._worker.is_clean():
                self._replace_worker()
        self._exit()

    def _next_message(self) -> object:
        """While none comes, compile what workers have compiled, so that no later fork has to."""
        with suppress(Empty):
            return self._inbox.get(timeout=IDLE_SECONDS)
        self._backlog.compile_while(self._inbox.empty)
        return self._inbox.get()

    def _renew(self, renew: Renew) -> None:
        self._compile_later(renew.library, renew.paths)
        self._backlog.compile_while(lambda: True)
        self._replace_worker()

    def _compile_later(self, library: Mapping[str, bytes], paths: Iterable[str]) -> None:
        if system.CAN_FORK:
            self._backlog.add(library, paths)

    def _listen(self) -> None:
        """Read the runner's messages. A cancel, or the runner's end, is acted on at once."""
        with suppress(EOFError, pickle.UnpicklingError):
            while True:
                if isinstance(message := pickle.load(self._incoming), Cancel):
                    self._cancel()
                else:
                    self._task = message if isinstance(message, Task) else self._task
                    self._inbox.put(message)
        self._kill(self._task)
        self._inbox.put(None)

    def _cancel(self) -> None:
        with self._lock:
            if self._task and not self._cancelled:
                self._cancelled = True
                self._ask_to_stop()
                threading.Timer(GRACE_SECONDS, self._kill, [self._task]).start()

    def _ask_to_stop(self) -> None:
        """Only a search listens for this."""
        is_search = self._task and isinstance(self._task.action, TryBodies)
        if is_search and self._cancelled and self._has_begun:
            with suppress(OSError):
                self._worker.connection.send(Cancel())

    def _kill(self, task: Task | None) -> None:
        with self._lock:
            if task and task is self._task:
                self._killed = True
                system.kill(self._worker.process)

    def _run(self, task: Task) -> RunResult:
        files = self._files.apply(task.changes)
        if not self._worker.begin(task, files) and not self._killed:
            self._replace_worker()  # Something outside may have ended it while it waited.
            if not self._worker.begin(task, files) and not self._killed:
                raise ChildProcessError("A worker ended before it had begun.")
        with self._lock:
            if self._killed:
                return RunResult(failure=crash(None))
            self._has_begun = True
            self._ask_to_stop()
        result = self._follow(Limits(self._worker.process.pid or 0, task.seconds, task.memory))
        if not result.killed:  # Or compiling may be what took too long.
            imported = {name: files[name] for name in result.imported & files.keys()}
            of_course = (it for it in result.reach.files if it.startswith(str(task.course)))
            self._compile_later(imported, of_course)
        return result

    def _follow(self, limits: Limits) -> RunResult:
        """Gather the worker's messages, until it is done or breaks a limit."""
        worker, result, position, reported = self._worker, RunResult(), Position(()), False
        while not (failure := limits.broken(position)):
            if limits.elapsed > SLOW_SECONDS and position.frames and not reported:
                self._send(position)
                reported = True
            if not worker.has_news(POLL_SECONDS):
                continue
            match message := worker.receive():
                case Imported(file):
                    result.imported.add(file)
                case Planned(checks, function):
                    result.planned, result.checked_function = checks, function
                case Printed(text):
                    result.output += text
                case Position():
                    position = message
                case CheckResult():
                    result.checks.append(replace(message, output=result.output))
                    result.output, position = "", Position(())
                    limits.restart()
                case Score():
                    result.scores.append(message)
                    limits.restart()
                    if not worker.has_news(0):
                        time.sleep(0.003)  # Being woken for each score would slow the worker.
                case Progress() | Said() | Listening():
                    self._pass_on(message)
                    limits.restart()
                case Finished(value, failure, reach):
                    result.value, result.reach = value, reach
                    self._is_bloated = limits.peak_memory > MOST_MEMORY / 5
                    break
                case _:
                    worker.process.join(POLL_SECONDS)
                    failure = crash(worker.process.exitcode)
                    break
        return _with_failure(result, failure) if failure else result

    def _pass_on(self, question: Question) -> None:
        self._send(question)
        if (reply := self._inbox.get()) is None:
            self._exit()
        with suppress(OSError):
            self._worker.connection.send(reply)

    def _new_worker(self) -> Worker:
        while len(self._spares) <= SPARES:
            pipes = [self._incoming.fileno(), self._outgoing.fileno()]
            self._spares.append(Worker(self._checker, pipes))
        return self._spares.pop(0)

    def _replace_worker(self) -> None:
        old = self._worker
        system.kill(old.process)
        self._worker = self._new_worker()
        old.connection.close()
        old.process.join()
        shutil.rmtree(WORK, ignore_errors=True)

    def _send(self, message: object) -> None:
        try:
            self._outgoing.write(pickle.dumps(message))
            self._outgoing.flush()
        except OSError:
            self._exit()

    def _exit(self) -> NoReturn:
        for worker in self._worker, *self._spares:
            system.kill(worker.process)
        os._exit(0)


def _with_failure(result: RunResult, failure: Failure) -> RunResult:
    """The failure belongs to the check that was running, if one was."""
    if len(result.checks) < len(result.planned):
        name = result.planned[len(result.checks)]
        result.checks.append(CheckResult(name, failure, output=result.output))
        result.output = ""
    else:
        result.failure = failure
    return result


def main() -> None:
    # The pipes to the runner move out of the way of whatever reads or prints.
    incoming, outgoing = os.dup(0), os.dup(1)
    for standard in (0, 1):
        os.dup2(os.open(os.devnull, os.O_RDWR), standard)

    def serve(checker: Checker | None) -> None:
        gc.freeze()
        try:
            Supervisor(incoming, outgoing, checker).serve()
        except Exception as error:
            os.write(2, f"\n{error}\n".encode())
            os._exit(1)

    if system.CAN_FORK:
        from .worker import checks, main  # noqa: F401 - so that no fork has to import it

        checks.with_pytest(WORK.resolve(), serve)
    else:
        serve(None)


if __name__ == "__main__":
    main()
