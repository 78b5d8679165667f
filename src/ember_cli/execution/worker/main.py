"""A worker's life: take a task, import the library afresh, do the work, and report."""

import os
import random
import sys
import warnings
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, NoReturn

import numpy as np

from ...kit import checks, generated
from .. import system
from ..actions import ImportModule, Precompile, Repeatable, RunChecks, TraceCheck, TryBodies
from ..messages import Begun, Clean, FileSync, Finished, Imported, Task
from . import importer, scripts
from .channel import Channel
from .checks import Checker, with_pytest
from .cleanliness import Baseline
from .compiler import precompile
from .failures import describe
from .reach import ReachWatcher
from .tracer import trace_check
from .tries import try_bodies


def main(connection: Connection, checker: Checker | None, folder: Path) -> None:
    """`checker` is None in a worker that is no fork, and so has to set up pytest itself."""
    system.lead_own_group()
    sys.dont_write_bytecode = True
    if checker:
        _serve(connection, checker, folder)
    with_pytest(folder, lambda checker: _serve(connection, checker, folder))


def _serve(connection: Connection, checker: Checker, folder: Path) -> NoReturn:
    try:
        channel, watcher = Channel(connection), ReachWatcher(folder.parent)
        baseline, sync = Baseline(), FileSync()
        while True:
            if not isinstance(task := connection.recv(), Task):
                continue  # A cancel that came as the last task was ending.
            folder.mkdir(exist_ok=True)
            os.chdir(folder)
            files = sync.apply(task.changes)
            names = importer.install(files, task.course, lambda name: channel.send(Imported(name)))
            random.seed(0)
            np.random.seed(0)
            generated.settings.seed = task.seed
            checks.latest_call.clear()
            channel.send(Begun())
            value, failure = None, None
            with (
                channel.capturing(with_values=isinstance(task.action, RunChecks)),
                watcher.watching(forbid=isinstance(task.action, TryBodies)),
                warnings.catch_warnings(action="ignore"),
            ):
                try:
                    value = _perform(task, files, checker, channel)
                except BaseException as error:
                    failure = describe(error)
            channel.send(Finished(value, failure, watcher.reach))
            is_clean = (
                isinstance(task.action, Repeatable)
                and not watcher.reach.touches
                and folder.is_dir()
                and not os.listdir(folder)
                and baseline.still_holds(names)
            )
            if not is_clean:
                break
            channel.send(Clean())
    finally:
        os._exit(1)


def _perform(task: Task, files: dict[str, bytes], checker: Checker, channel: Channel) -> Any:
    match action := task.action:
        case RunChecks():
            checker.run(action, channel)
        case TryBodies():
            try_bodies(action, checker, channel)
        case TraceCheck():
            return trace_check(action, checker)
        case ImportModule(name):
            __import__(name)
        case Precompile():
            for name, source in files.items():
                precompile(source, name)
        case _:
            return scripts.run(action, channel, task.memory)
    return None
