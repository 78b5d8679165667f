"""Run the student's code in this process, where it has their keyboard and no limits."""

import linecache
import os
import runpy
import sys
import traceback
from contextlib import suppress
from importlib.util import decode_source
from pathlib import Path
from types import ModuleType

from ..course.course import Course
from ..course.snapshot import PACKAGE, Gap, Snapshot
from ..errors import EmberError
from .worker import importer
from .worker.compiler import compile_whole


def _install(course: Course, library: Snapshot) -> None:
    """Make the library importable, and its lines readable to tracebacks and the debugger."""
    importer.install(library.files, course.root, lambda name: None)
    for name, source in library.files.items():
        with suppress(SyntaxError, UnicodeDecodeError):
            lines = decode_source(source).splitlines(keepends=True)
            linecache.cache[name] = (len(source), None, lines, name)


def debug(course: Course, library: Snapshot, gaps: list[Gap]) -> int:
    from . import debugger  # It imports pytest, which `ember run` has no need of.

    _install(course, library)
    for name in ("PYTEST_ADDOPTS", "PYTEST_PLUGINS"):
        os.environ.pop(name, None)
    return int(not debugger.debug(course, gaps))


def run_script(
    course: Course, library: Snapshot, root: Path, path: Path, args: list[str]
) -> str | None:
    """Run a student's script. If it fails, return the traceback from its own first line on."""
    if not path.is_file():
        raise EmberError("There is no such file. Name a Python script.", str(path))
    _install(course, library)
    sys.argv = [str(path), *args]
    own_file = next((name for name in library.files if path.samefile(root / name)), None)
    try:
        if own_file:  # As a module, so that its relative imports work.
            _run_as_main(library, own_file)
        else:
            sys.path.insert(0, str(path.resolve().parent))
            runpy.run_path(str(path), run_name="__main__")
    except Exception as error:
        return _own_traceback(error, library)
    return None


def _run_as_main(library: Snapshot, file: str) -> None:
    main = sys.modules["__main__"] = ModuleType("__main__")
    main.__file__, main.__package__ = sys.argv[0], file.rpartition("/")[0].replace("/", ".")
    exec(compile_whole(library.files[file], file).pieces[0], vars(main))


def _own_traceback(error: Exception, library: Snapshot) -> str:
    report = traceback.TracebackException.from_exception(error)
    ours = (str(Path(__file__).parent.parent), "<frozen", runpy.__file__)
    report.stack[:] = [frame for frame in report.stack if not frame.filename.startswith(ours)]
    said = "".join(report.format()).rstrip()
    last = report.stack[-1] if report.stack else None
    if isinstance(error, NotImplementedError) and last and last.filename.startswith(PACKAGE):
        gap = library.gap_at(last.filename, last.lineno or 0)
        said += f"\nYour script needs {gap.id}, which is still blank." if gap else ""
    return said
