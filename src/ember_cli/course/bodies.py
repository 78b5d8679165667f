"""The special bodies that a gap may hold: a stub, or a loan."""

import ast
import json
import re
from functools import lru_cache

from .snapshot import Gap, Snapshot, digest
from .syntax_tree import Body

BLANK = "raise NotImplementedError"
LOAN = "# Borrowed ({}). Reset this gap to write it yourself.\n"
LOAN_LINE = re.compile(r"#\s*Borrowed \((\w+)\).*\n")
IMPORT_LINE = re.compile(r"^\s*(from \S+ )?import [^;\n]*$", re.MULTILINE)


def stub(what: str) -> str:
    return f"{BLANK}({json.dumps(what.replace('`', ''), ensure_ascii=False)})"


def is_stub(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Raise) and ast.unparse(statement).startswith(BLANK)


def does_nothing(statement: ast.stmt) -> bool:
    """Whether it is `pass`, `...` or a docstring."""
    return isinstance(statement, ast.Pass) or (
        isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
    )


@lru_cache(maxsize=512)
def is_blank(text: str) -> bool:
    """Whether the body is still the stub, or holds no code."""
    body = Body(text)
    return body.parses and all(is_stub(line) or does_nothing(line) for line in body.statements)


def blanked(library: Snapshot, gaps: list[Gap]) -> Snapshot:
    """The library with these gaps blank, padded so that no line moves."""
    padding = {gap: max(1, library.body(gap).count(b"\n")) for gap in gaps}
    return library.with_bodies({gap: BLANK + "\n" * lines for gap, lines in padding.items()})


def loan(body: str) -> str:
    """The body under a comment that says it is borrowed, with a seal that an edit breaks."""
    return LOAN.format(_seal(body)) + body


def is_loan(text: str, solution: str) -> bool:
    """Whether the body is sealed, or is still the solution under the comment of a loan."""
    if not (found := LOAN_LINE.search(text)):
        return False
    body = text.replace(found[0], "")
    return _seal(body) in (found[1], _seal(solution)) or found[1] == _seal_of_0_1_0(body)


def is_same_code(a: str, b: str) -> bool:
    """Whether two bodies differ by no more than a formatter would change."""
    if a == b:
        return True
    first, second = Body(a), Body(b)
    same_tree = first.parses and second.parses and ast.dump(first.tree) == ast.dump(second.tree)
    return same_tree and _seal(a) == _seal(b)


def _seal(body: str) -> str:
    """A hash of all that a formatter leaves alone: it may change brackets, commas and imports."""
    return digest(re.sub(r"""[\s"'(),\\]""", "", IMPORT_LINE.sub("", body)).encode())[:6]


def _seal_of_0_1_0(body: str) -> str:
    return digest(re.sub(r"""[\s"']""", "", body).encode())[:6]
