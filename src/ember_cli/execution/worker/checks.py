"""One pytest session, set up once, that collects and runs a gap's checks on request."""

import inspect
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from operator import attrgetter
from pathlib import Path
from types import FunctionType

import pytest

from ...course.snapshot import Gap, module_name
from ...kit import checks
from ..actions import RunChecks
from ..messages import Planned
from ..results import CheckResult, Failure, Lines
from . import importer
from .channel import Channel
from .failures import describe

# Nothing of the student's set-up may reach the checks, and nothing unused may slow them.
ISOLATED = ["-c", os.devnull, "--noconftest", "--disable-plugin-autoload", "--assert=plain"]
UNUSED = """cacheprovider capture debugging doctest faulthandler junitxml legacypath logging
    pastebin setuponly setupplan stepwise subtests terminal threadexception unittest
    unraisableexception warnings""".split()  # noqa: SIM905


class Checker:
    """A pytest plugin that takes over the session's loop."""

    def __init__(self, serve: Callable[[Checker], None]) -> None:
        self._serve = serve
        self._failure: Failure | None = None
        self._error: BaseException | None = None
        self._ran = False

    def pytest_collection(self) -> bool:
        return True

    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        self._session = session
        self._serve(self)
        return True

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item, call: pytest.CallInfo[None]
    ) -> pytest.TestReport:
        """Note the outcome, and spare pytest the slow work of formatting a traceback."""
        assert call.when != "collect"
        self._ran |= call.when == "call"
        if call.excinfo and not self._failure:
            self._error, self._failure = call.excinfo.value, describe(call.excinfo.value)
        return pytest.TestReport(item.nodeid, ("", 0, ""), {}, "passed", None, call.when)

    def run(self, action: RunChecks, channel: Channel) -> None:
        found = self.collect(action.path)
        channel.send(Planned(tuple(check.originalname for check in found), _lines_of(action.gap)))
        for result in self.results(found):
            channel.send(result)
            channel.printed = 0

    def collect(self, path: Path) -> list[pytest.Function]:
        file = pytest.Module.from_parent(self._session, path=path, nodeid=path.name)
        file.obj = module = importer.load(path)
        marks = getattr(module, "pytestmark", [])
        for mark in marks if isinstance(marks, list) else [marks]:
            file.add_marker(mark)
        items = list(file.collect())
        functions = [item for item in items if isinstance(item, pytest.Function)]
        if len(functions) != len(items):
            raise TypeError(f"{path.name} has a class of checks. Write plain functions.")
        return functions

    def results(self, found: list[pytest.Function]) -> Iterator[CheckResult]:
        all_plain = all(map(_is_plain, found))
        for check, following in zip(found, [*found[1:], None]):
            self._failure, self._ran = None, all_plain
            checks.seen.clear()
            checks.latest_call.clear()
            if not all_plain:
                check.ihook.pytest_runtest_protocol(item=check, nextitem=following)
            elif (error := self.error_of(check)) is not None:
                self._failure = describe(error)
            skipped = None if self._ran else Failure("Skipped", "It did not run.")
            yield CheckResult(check.originalname, self._failure or skipped, tuple(checks.seen))

    def error_of(self, check: pytest.Function) -> BaseException | None:
        """Run one check, which may have run before, and return what it raised."""
        if not _is_plain(check):
            self._error = None
            list(self.results([check]))
            return self._error
        try:
            check.obj()  # With nothing for pytest to set up, this is ten times as fast.
        except BaseException as error:
            return error
        return None


def _is_plain(check: pytest.Function) -> bool:
    """Whether pytest would do no more than call it."""
    is_async = inspect.iscoroutinefunction(check.obj) or inspect.isasyncgenfunction(check.obj)
    return not (check.fixturenames or any(check.iter_markers()) or is_async)


def function_of(gap: Gap) -> FunctionType | None:
    """What the gap's name stands for in the imported library, under any decorators."""
    with suppress(Exception):
        found = attrgetter(gap.name)(sys.modules[module_name(gap.file)])
        found = inspect.unwrap(getattr(found, "fget", None) or getattr(found, "__func__", found))
        return found if isinstance(found, FunctionType) else None
    return None


def _lines_of(gap: Gap) -> Lines | None:
    if not (function := function_of(gap)):
        return Lines("", 0, 0) if module_name(gap.file) in sys.modules else None
    code = function.__code__
    last = max(line or 0 for _, _, line in code.co_lines())
    return Lines(code.co_filename, code.co_firstlineno, last)


def with_pytest(folder: Path, serve: Callable[[Checker], None]) -> None:
    """Set up pytest for checks that run in `folder`, and call `serve` within its session."""
    root = str(folder.parent)
    places = ["--rootdir", root, "--confcutdir", root, "--basetemp", str(folder / "tmp")]
    pytest.main([*ISOLATED, *places, *(f"-pno:{name}" for name in UNUSED)], [Checker(serve)])
