"""Turn the student's library into the files of a package that stands on its own."""

import ast
import re
import sys
from dataclasses import dataclass
from importlib.metadata import packages_distributions

from ..course.bodies import BLANK, LOAN_LINE, is_blank
from ..course.markers import MARKER
from ..course.snapshot import PACKAGE, Gap, Snapshot
from ..course.syntax_tree import parse
from ..course.tables import read_text
from ..course.version import STAMP
from ..execution.actions import RunScript
from ..workspace.damage import first_damage
from .judge import Judge
from .progress import Progress, judge_all

EXAMPLE_SECONDS = 20
LISTING = f'''\
"""List the files of the library."""

import pkgutil

import {PACKAGE}

print([module.name for module in pkgutil.iter_modules({PACKAGE}.__path__)])
'''


@dataclass(frozen=True)
class Package:
    library: Snapshot
    progress: Progress
    example: str
    needs: list[str]
    """The names under which pip knows what it imports."""

    def gaps(self, *statuses: str) -> list[Gap]:
        return [gap for gap, it in self.progress.verdicts.items() if it.status in statuses]

    @property
    def unfinished(self) -> list[Gap]:
        return self.gaps("todo", "failing", "blocked")


def package_of(judge: Judge, library: Snapshot) -> Package:
    course = judge.course
    if damage := first_damage(library, course):
        raise damage.as_error()
    progress = judge_all(judge, library, course.gaps)
    progress.raise_if_damaged(course.gaps)
    bodies = {gap: _body(library, gap, it.status) for gap, it in progress.verdicts.items()}
    safe = library.with_bodies({gap: body for gap, body in bodies.items() if body is not None})
    files = {name: MARKER.sub(b"", STAMP.sub(b"", source)) for name, source in safe.files.items()}
    plain = Snapshot(files)
    return Package(plain, progress, _example(judge, plain), _needs(plain))


def _body(library: Snapshot, gap: Gap, status: str) -> str | None:
    """None leaves it as it is. Code that fails must not give wrong answers far from its checks."""
    text = library.text(gap)
    refusal = f'{BLANK}("{gap.id} was not finished when this library was exported.")'
    if status == "borrowed":
        return LOAN_LINE.sub("# Borrowed from the course.\n", text)
    if status not in ("todo", "failing"):
        return None
    attempt = "" if is_blank(text) and "#" not in text else re.sub(r"(?m)^(?=.)", "# ", text)
    return attempt + refusal


def _example(judge: Judge, library: Snapshot) -> str:
    """That of the latest lesson which runs on this library."""
    paths = (lesson.folder / "example.py" for lesson in reversed(judge.course.lessons))
    for source in (read_text(path) for path in paths if path.is_file()):
        if not judge.runner.run(library, RunScript(source.encode()), EXAMPLE_SECONDS).failure:
            return source
    return LISTING


def _needs(library: Snapshot) -> list[str]:
    trees = filter(None, map(parse, library.files.values()))
    modules = set()
    for node in (node for tree in trees for node in ast.walk(tree)):
        if isinstance(node, ast.Import):
            modules |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom) and not node.level:
            modules.add(node.module or "")
    tops = {module.partition(".")[0] for module in modules} - sys.stdlib_module_names - {PACKAGE}
    known = packages_distributions()
    return sorted({known[top][0] for top in tops if top in known})
