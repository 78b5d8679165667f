"""The process between the runner and its workers: it starts them, and holds them to the limits.

It runs no code of the student's, and Ctrl-Z does not stop it. Where there is fork, it imports
NumPy and sets up pytest once, and each worker is a fork of it.
"""

import gc
import os
import pickle
import shutil
import threading
from contextlib import suppress
from dataclasses import replace
from multiprocessing import Pipe
from multiprocessing.connection import Connection
from pathlib import Path
from queue import SimpleQueue
from typing import TYPE_CHECKING, NoReturn

from . import system
from .limits import POLL_SECONDS, SLOW_SECONDS, Limits, crash
from .messages import (
    Begun,
    Cancel,
    Finished,
    Imported,
    Planned,
    Position,
    Printed,
    Progress,
    Ready,
    Task,
    WorkerMessage,
)
from .results import CheckResult, Failure, RunResult
from .worker.code_cache import prune

if TYPE_CHECKING:
    from .worker.checks import Checker

WORK = Path("work")
"""Within the scratch folder, the folder that a worker runs in. Each finds it empty."""


class Worker:
    def __init__(self, checker: "Checker | None", inherited: list[int]) -> None:
        self.connection, theirs = Pipe()
        to_close = [*inherited, self.connection.fileno()] if system.CAN_FORK else []
        self.process = system.start_process(_work, theirs, checker, to_close)
        theirs.close()

    def receive(self) -> WorkerMessage | None:
        """None once the worker has ended, or sends what is no message."""
        with suppress(Exception):
            message: WorkerMessage = self.connection.recv()
            return message
        return None

    def end(self) -> int | None:
        system.kill(self.process)
        self.connection.close()
        self.process.join()
        return self.process.exitcode


def _work(connection: Connection, checker: "Checker | None", to_close: list[int]) -> None:
    from .worker.main import main

    for descriptor in to_close:
        os.close(descriptor)
    main(connection, checker, WORK.resolve())


class Supervisor:
    def __init__(self, incoming: int, outgoing: int, checker: "Checker | None") -> None:
        self._incoming, self._outgoing = open(incoming, "rb"), open(outgoing, "wb")  # noqa: SIM115
        self._checker = checker
        self._inbox: SimpleQueue[object] = SimpleQueue()
        self._tasks_received = self._tasks_done = self._cancelled_task = 0
        self._lock = threading.Lock()
        self._worker = self._new_worker()
        self._spare: Worker | None = None

    def serve(self) -> NoReturn:
        threading.Thread(target=self._listen, daemon=True).start()
        self._send(Ready())
        while (message := self._inbox.get()) is not None:
            if isinstance(message, Task):
                result = self._run(message)
                with self._lock:
                    self._tasks_done += 1
                self._send(result)
                if message.keep_worker and not result.killed and not self._was_cancelled():
                    continue
            self._replace_worker()
        self._exit()

    def _listen(self) -> None:
        """Read the runner's messages. A cancel, or the runner's end, takes effect at once."""
        with suppress(EOFError, pickle.UnpicklingError):
            while True:
                message = pickle.load(self._incoming)
                if isinstance(message, Task):
                    self._tasks_received += 1
                if isinstance(message, Cancel):
                    self._cancel()
                else:
                    self._inbox.put(message)
        self._cancel()
        self._inbox.put(None)

    def _cancel(self) -> None:
        with self._lock:
            if self._tasks_done < self._tasks_received:
                self._cancelled_task = self._tasks_received
                system.kill(self._worker.process)

    def _was_cancelled(self) -> bool:
        return self._cancelled_task == self._tasks_done

    def _run(self, task: Task) -> RunResult:
        if not self._begin(task):
            self._replace_worker()  # Something outside may have ended it while it waited.
            if not self._begin(task) and self._cancelled_task <= self._tasks_done:
                raise SystemExit("A worker ended before it had begun.")
        if self._cancelled_task > self._tasks_done:
            return RunResult(failure=crash(None))
        if not task.keep_worker:
            self._spare = self._new_worker()
        return self._follow(Limits(self._worker.process.pid or 0, task.seconds))

    def _begin(self, task: Task) -> bool:
        with suppress(OSError):
            self._worker.connection.send(task)
        return isinstance(self._worker.receive(), Begun)

    def _follow(self, limits: Limits) -> RunResult:
        """Gather the worker's messages, until it is done or breaks a limit."""
        result, position, reported = RunResult(), Position(()), False
        while not (failure := limits.broken(position.frames)):
            if limits.elapsed > SLOW_SECONDS and position.frames and not reported:
                self._send(position)
                reported = True
            if not self._worker.connection.poll(POLL_SECONDS):
                continue
            match message := self._worker.receive():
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
                case Progress():
                    self._pass_on(message)
                    limits.restart()
                case Finished(value, failure, reach):
                    result.value, result.reach = value, reach
                    break
                case _:
                    self._worker.process.join(POLL_SECONDS)
                    failure = crash(self._worker.process.exitcode)
                    break
        return _with_failure(result, failure) if failure else result

    def _pass_on(self, progress: Progress) -> None:
        self._send(progress)
        if (reply := self._inbox.get()) is None:
            self._exit()
        with suppress(OSError):
            self._worker.connection.send(reply)

    def _new_worker(self) -> Worker:
        return Worker(self._checker, [self._incoming.fileno(), self._outgoing.fileno()])

    def _replace_worker(self) -> None:
        old, new = self._worker, self._spare
        system.kill(old.process)
        self._worker, self._spare = new or self._new_worker(), None
        old.end()
        shutil.rmtree(WORK, ignore_errors=True)
        prune()

    def _send(self, message: object) -> None:
        try:
            self._outgoing.write(pickle.dumps(message))
            self._outgoing.flush()
        except OSError:
            self._exit()

    def _exit(self) -> NoReturn:
        for worker in filter(None, (self._worker, self._spare)):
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

    def serve(checker: "Checker | None") -> None:
        gc.freeze()
        try:
            Supervisor(incoming, outgoing, checker).serve()
        except (Exception, SystemExit) as error:
            os.write(2, f"\n{error}\n".encode())
            os._exit(1)

    if system.CAN_FORK:
        from .worker import checks, main  # noqa: F401 - so that no fork has to import it

        checks.with_pytest(WORK.resolve(), serve)
    else:
        serve(None)


if __name__ == "__main__":
    main()
