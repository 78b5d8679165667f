"""Whether a worker is still as it was before any code ran in it, and so may take another task.

The library and the course's modules are imported afresh for each task, so a run can leave
something behind only in what they share with the next: Python itself, and other modules. A
worker counts as clean if the student's code named no module but the plain ones below, and those
and Python's settings are exactly as they were. In any doubt it does not, which only costs time.
"""

import gc
import sys
import threading
from collections.abc import Iterable, Iterator
from contextlib import suppress
from importlib import import_module
from types import ModuleType
from typing import Any

import numpy as np
import numpy.ma  # np.unique and np.median would import it, and so change the module numpy.

from ...course.snapshot import PACKAGE

PLAIN_MODULES = """__future__ array bisect builtins collections collections.abc contextlib copy
    functools heapq itertools math numbers operator random typing numpy numpy.lib
    numpy.lib.stride_tricks numpy.linalg numpy.random numpy.typing""".split()  # noqa: SIM905
BACK_DOORS = {"exec", "__import__", "__builtins__", "__globals__", "__code__", "__del__"}
BACK_DOORS |= {"__defaults__", "__subclasses__", "__loader__", "__spec__"}
IMMUTABLE_TYPE = 1 << 8
"""The flag of a class whose attributes cannot be set, such as `list`."""
_MODULES = [import_module(name) for name in PLAIN_MODULES]
if sys.version_info >= (3, 15):  # The tests under Wine have only 3.14.
    _MODULES.append(import_module("math.integer"))  # Or `np.integer` would count as a back door.


class Baseline:
    """The shared state before any task."""

    def __init__(self) -> None:
        members = [item for module in _MODULES for item in vars(module).items()]
        things = {id(thing): thing for name, thing in members if name != "__builtins__"}
        self._containers = [*map(vars, _MODULES), *_containers_of(things.values())]
        self._copies = [container.copy() for container in self._containers]
        self._settings = _settings()
        # A plain module may hold another one under a private name, as `random` holds `os`.
        others = {n for n, it in members if isinstance(it, ModuleType) and it not in _MODULES}
        self._back_doors = BACK_DOORS | others

    def still_holds(self, mentioned: set[str]) -> bool:
        """`mentioned` holds the names in the student's files that ran."""
        names = mentioned.difference(PLAIN_MODULES)
        modules = {name for name in names & sys.modules.keys() if name.split(".")[0] != PACKAGE}
        if modules or names & self._back_doors:
            return False
        with suppress(Exception):  # What the student put there may not be comparable.
            return self._containers == self._copies and self._settings == _settings()
        return False


def _containers_of(things: Iterable[Any]) -> Iterator[Any]:
    """The lists, dicts and sets among them, and the attributes of the classes and functions."""
    for thing in things:
        if isinstance(thing, list | dict | set):
            yield thing
        elif isinstance(thing, type) and thing.__flags__ & IMMUTABLE_TYPE:
            continue
        elif callable(thing) and hasattr(thing, "__dict__"):
            yield vars(thing)


def _settings() -> list[Any]:
    return [
        sys.getrecursionlimit(),
        sys.gettrace(),
        sys.path.copy(),
        gc.isenabled(),
        threading.active_count(),
        np.geterr(),
        np.get_printoptions(),
    ]
