"""Notice what a run depends on besides its code: files, packages, the clock and chance.

This decides whether a result may be cached, and whether to try it again. It is no sandbox.
"""

import os
import random
import site
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.abc import MetaPathFinder
from pathlib import Path
from types import FrameType
from typing import Any

from ...course.snapshot import PACKAGE
from ..results import Frame, Reach

READS = {"open", "os.listdir", "os.scandir"}
ACTS = ("open", "os.", "subprocess.", "socket.", "shutil.", "ctypes.dl")
"""The beginnings of the audit events in which a process touches the world outside."""
IGNORED = {"builtins.id", "object.__getattr__", "sys._getframe", "os.putenv", "os.unsetenv"}
"""The commonest events, and those that pytest raises around each check."""
CLOCKS = ("time", "monotonic", "perf_counter", "process_time")
GO_BETWEENS = {"random", "secrets", "uuid", "os", "collections.abc", "_collections_abc", __name__}
"""Modules that ask for chance or a setting on behalf of whoever called them."""


class ReachWatcher(MetaPathFinder):
    def __init__(self, scratch: Path) -> None:
        self._scratch = str(scratch)
        self._active = self._forbids = False
        self.reach = Reach()
        sys.addaudithook(self._audit)
        sys.meta_path.append(self)
        for name in CLOCKS:
            self._watch(time, name)
            self._watch(time, f"{name}_ns")
        self._watch(os, "urandom")
        self._watch(os, "getpid")
        self._watch(type(os.environ), "__getitem__")
        self._watch(random, "_urandom")  # `secrets` and NumPy's unseeded generators draw on it.
        self._watch(random.Random, "seed", lambda _, a=None, *rest, **more: a is None)

    @contextmanager
    def watching(self, forbid: bool) -> Iterator[None]:
        """With `forbid`, the student's code gets an error if it touches a file or a process."""
        self._forbids = forbid
        self.reach, self._active, before = Reach(), True, set(sys.modules)
        yield
        self._active = False
        for name in sys.modules.keys() - before:
            file = getattr(sys.modules[name], "__file__", None)
            if name.partition(".")[0] not in sys.stdlib_module_names and os.path.isabs(file or ""):
                self.reach.files.add(str(file))

    def find_spec(self, name: str, path: Any, target: object = None) -> None:
        """As the last finder, this hears of each module that is missing. Installing it matters."""
        self.reach.files.update(path or [*sys.path, site.getusersitepackages()])

    def _watch(
        self, owner: Any, name: str, matters: Callable[..., bool] = lambda *_, **__: True
    ) -> None:
        original = getattr(owner, name)

        def watched(*args: Any, **kwargs: Any) -> Any:
            caller: FrameType | None = sys._getframe(1)
            while caller and _module(caller) in GO_BETWEENS:
                caller = caller.f_back
            if caller and _is_library(caller) and matters(*args, **kwargs):
                self.reach.chance.add(Frame(caller.f_code.co_filename, caller.f_lineno))
            return original(*args, **kwargs)

        setattr(owner, name, watched)

    def _audit(self, event: str, args: tuple[Any, ...]) -> None:
        """Python calls this for very many events, so it must be quick to pass over them."""
        if event in IGNORED or not (self._active and event.startswith(ACTS)):
            return
        named = bool(args) and isinstance(args[0], str | bytes | os.PathLike)
        path = os.path.abspath(os.fsdecode(args[0])) if named else None
        is_scratch = path is not None and path.startswith(self._scratch)
        if caller := _students_caller(sys._getframe(1)):
            if self._forbids:
                raise PermissionError("An edited body may not touch files or processes.")
            self.reach.touches = True
            if not is_scratch and (named or event not in READS):
                self.reach.chance.add(caller)
        elif path and event in READS and not is_scratch and not _is_import(sys._getframe(1)):
            self.reach.files.add(path)


def _students_caller(frame: FrameType | None) -> Frame | None:
    """The student's line that led here, unless it did so by importing something."""
    while frame and not _is_import(frame):
        if _is_library(frame):
            return Frame(frame.f_code.co_filename, frame.f_lineno)
        frame = frame.f_back
    return None


def _module(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__"))


def _is_library(frame: FrameType) -> bool:
    return _module(frame).partition(".")[0] == PACKAGE


def _is_import(frame: FrameType) -> bool:
    return _module(frame).startswith("importlib._bootstrap")
