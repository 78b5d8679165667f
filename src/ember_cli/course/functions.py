"""Find a file's functions and classes by their indentation, as the file may not compile."""

import re
import warnings
from functools import lru_cache
from typing import NamedTuple

from .markers import HEADER, MARKER, indent_of, parse

TOP_LEVEL = re.compile(rb"\s*(def|async|class|import|from|if __name__)\b|\s*@")


class Definition(NamedTuple):
    """A function or a class, from its first decorator to the end of its last line."""

    name: str
    """With the names of those around it, as in "Value.backward"."""
    start: int
    stop: int
    indent: bytes

    @property
    def parent(self) -> str:
        return self.name.rpartition(".")[0]


@lru_cache(maxsize=16)
def definitions(source: bytes) -> list[Definition]:
    found: list[Definition] = []
    bodies = [range(region.start, region.stop) for region in parse(source).regions.values()]
    for header in HEADER.finditer(source):
        indent, name = header[1], header[2].decode(errors="replace")
        around = [d for d in found if d.stop > header.start() and len(d.indent) < len(indent)]
        start = header.start()
        while source[(above := source.rfind(b"\n", 0, max(start - 1, 0)) + 1) : start].startswith(
            indent + b"@"
        ):
            start = above
        stop = _end(source, header, bodies)
        found.append(
            Definition(f"{around[-1].name}.{name}" if around else name, start, stop, indent)
        )
    return found


def find_definition(source: bytes, name: str, holding: int = -1) -> Definition | None:
    """The one of that name around the offset `holding`, or else the first."""
    named = [definition for definition in definitions(source) if definition.name == name]
    around = [definition for definition in named if definition.start <= holding < definition.stop]
    return next(iter(around or named), None)


def _end(source: bytes, header: re.Match[bytes], bodies: list[range]) -> int:
    first, *rest = source[header.start() :].splitlines(keepends=True)
    stop = reached = header.start() + len(first)
    blank_lines = 0
    for line in rest:
        start, reached, code = reached, reached + len(line), line.strip()
        if not code:
            blank_lines += 1
            continue
        if len(indent_of(line)) > len(header[1]) or code.startswith(b")") or MARKER.match(line):
            stop = reached
        elif code.startswith(b"#"):
            continue
        elif any(start in body for body in bodies) and _is_body(line, header[2], blank_lines):
            stop = reached
        else:
            break
        blank_lines = 0
    return stop


def _is_body(line: bytes, name: bytes, blank_lines_above: int) -> bool:
    """Whether a line in a gap is only indented too little, rather than the start of other code."""
    if header := HEADER.match(line):
        return header[2] == name
    return not TOP_LEVEL.match(line) and blank_lines_above < 2


@lru_cache(maxsize=16)
def syntax_error(source: bytes, file: str) -> SyntaxError | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            compile(source, file, "exec", dont_inherit=True)
    except SyntaxError as error:
        return error.with_traceback(None)
    except (ValueError, RecursionError, MemoryError) as error:
        return SyntaxError(str(error) or "it is nested too deeply")
    return None
