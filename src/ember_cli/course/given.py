"""How a student's file differs, outside its gaps, from the code that they were given."""

import ast
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from .bodies import does_nothing
from .snapshot import Gap, Snapshot
from .syntax_tree import Body, parse

Function = ast.FunctionDef | ast.AsyncFunctionDef
Import = ast.Import | ast.ImportFrom


@dataclass
class _Outline:
    """What a file's skeleton defines. Names are dotted, as in "Value.backward"."""

    functions: dict[str, Function] = field(default_factory=dict)
    """The last `def` of each name, which is the one that Python keeps."""
    bindings: list[tuple[str, ast.stmt]] = field(default_factory=list)
    """Every statement that gives a name a meaning, in file order."""


@lru_cache(maxsize=128)
def _outline(skeleton: bytes) -> _Outline:
    outline = _Outline()

    def read(node: ast.AST, prefix: str) -> None:
        for child in ast.iter_child_nodes(node):
            if isinstance(child, ast.stmt):
                outline.bindings += [(prefix + name, child) for name in _bound_by(child)]
            if isinstance(child, Function):
                outline.functions[prefix + child.name] = child
            elif isinstance(child, ast.ClassDef):
                read(child, f"{prefix}{child.name}.")
            elif not isinstance(child, ast.expr):
                read(child, prefix)

    if tree := parse(skeleton):
        read(tree, "")
    return outline


def _bound_by(statement: ast.stmt) -> list[str]:
    match statement:
        case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
            return [name]
        case ast.Import(aliases) | ast.ImportFrom(_, aliases):
            return [alias.asname or alias.name.partition(".")[0] for alias in aliases]
        case ast.Assign(targets):
            return [ast.unparse(part) for each in targets for part in getattr(each, "elts", [each])]
        case ast.AnnAssign(target, _, value) if value:
            return [ast.unparse(target)]
    return []


def _line_in(library: Snapshot, file: str, skeleton_line: int) -> int:
    """The real number of a line of the file's skeleton."""
    shift = 0
    for region in library.layout(file).regions.values():
        if region.line < skeleton_line + shift:
            shift += region.end_line - region.line - 1
    return skeleton_line + shift


def is_as_given(library: Snapshot, given: Snapshot, file: str) -> bool:
    return library.skeleton(file) == given.skeleton(file)


def redefinition(library: Snapshot, given: Snapshot, file: str, name: str) -> int | None:
    """The line of the student's that gives this name, or its class, a second meaning."""
    if is_as_given(library, given, file):
        return None
    own, theirs = _outline(library.skeleton(file)), _outline(given.skeleton(file))
    for meant in dict.fromkeys([name, name.partition(".")[0]]):
        statements = [statement for bound, statement in own.bindings if bound == meant]
        is_repeated = len(statements) > max(1, sum(it == meant for it, _ in theirs.bindings))
        if is_repeated and not _is_the_given_one(statements, library, file):
            return _line_in(library, file, statements[-1].lineno)
    return None


def _is_the_given_one(statements: list[ast.stmt], library: Snapshot, file: str) -> bool:
    """Whether the last of these, which is the one that counts, is what was handed out."""
    last = statements[-1]
    definitions = [it for it in statements if isinstance(it, Function | ast.ClassDef)]
    first, final = (_line_in(library, file, line or 0) for line in (last.lineno, last.end_lineno))
    holds_a_gap = any(first < it.line <= final for it in library.layout(file).regions.values())
    return definitions == [last] or holds_a_gap


def star_import(library: Snapshot, file: str) -> int | None:
    """The line of the file's last `from ... import *`."""
    stars = [it for name, it in _outline(library.skeleton(file)).bindings if name == "*"]
    return _line_in(library, file, stars[-1].lineno) if stars else None


def missing_functions(library: Snapshot, given: Snapshot, file: str) -> list[str]:
    own, theirs = (_outline(each.skeleton(file)).functions for each in (library, given))
    return [name for name in theirs if name not in own]


def clashes(library: Snapshot, given: Snapshot, file: str) -> list[str]:
    """The given names that the student's code replaces."""
    names = dict.fromkeys(name for name, _ in _outline(given.skeleton(file)).bindings)
    return [name for name in names if redefinition(library, given, file, name)]


def added_lines(library: Snapshot, given: Snapshot, gap: Gap) -> list[range]:
    """The statements that the student put into the gap's function, but outside its markers."""
    if is_as_given(library, given, gap.file):
        return []
    own, theirs = (_outline(each.skeleton(gap.file)).functions for each in (library, given))
    if gap.name not in own or gap.name not in theirs:
        return []
    if len(list(_steps(own[gap.name]))) <= len(list(_steps(theirs[gap.name]))):
        return []
    spans = (
        [_line_in(library, gap.file, line or 0) for line in (step.lineno, step.end_lineno)]
        for step in _new_steps(own[gap.name], theirs[gap.name])
    )
    return [range(first, last + 1) for first, last in spans]


def altered_lines(library: Snapshot, given: Snapshot, file: str) -> Iterator[int]:
    """The lines at which given functions and names were changed, or were defined anew."""
    if is_as_given(library, given, file):
        return
    own, theirs = _outline(library.skeleton(file)), _outline(given.skeleton(file))
    for name in dict.fromkeys(name for name, _ in theirs.bindings):
        if line := redefinition(library, given, file, name):
            yield line
        if (mine := own.functions.get(name)) and (original := theirs.functions.get(name)):
            changed = _new_steps(mine, original)
            if changed or _new_steps(original, mine):
                yield _line_in(library, file, (changed or [mine])[0].lineno)


def _steps(node: ast.AST) -> Iterator[ast.stmt]:
    """The statements in a function that do its work. Imports and inner helpers are none of them."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.stmt) and not isinstance(child, Import | Function):
            if not does_nothing(child):
                yield child
            yield from _steps(child)
        elif isinstance(child, ast.ExceptHandler):
            yield from _steps(child)


def _new_steps(function: Function, original: Function) -> list[ast.stmt]:
    def first_line(statement: ast.stmt) -> str:
        return ast.unparse(statement).partition("\n")[0]

    unmatched = Counter(map(first_line, _steps(original)))
    found = []
    for step in _steps(function):
        unmatched[first_line(step)] -= 1
        if unmatched[first_line(step)] < 0:
            found.append(step)
    return found


def with_imports(body: str, library: Snapshot, given: Snapshot, file: str) -> str:
    """A body of the course's, under any given imports that it needs and the file has lost."""
    if is_as_given(library, given, file):
        return body
    present = {name for name, _ in _outline(library.skeleton(file)).bindings}
    lost = {
        name: statement
        for name, statement in _outline(given.skeleton(file)).bindings
        if name not in present and isinstance(statement, Import)
    }
    if not lost:
        return body
    used = {node.id for node in ast.walk(Body(body).tree) if isinstance(node, ast.Name)}
    return "".join(_import_of(name, lost[name]) for name in lost if name in used) + body


def _import_of(name: str, statement: Import) -> str:
    aliases = [a for a, bound in zip(statement.names, _bound_by(statement)) if bound == name]
    if isinstance(statement, ast.Import):
        return f"{ast.unparse(ast.Import(aliases))}\n"
    return f"{ast.unparse(ast.ImportFrom(statement.module, aliases, statement.level))}\n"
