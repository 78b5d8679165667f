"""Find and replace the gaps of one file. It works on bytes, so nothing but a gap ever changes."""

import re
from collections.abc import Mapping
from typing import NamedTuple

MARKER = re.compile(
    rb"^([ \t]*)#[ \t]*-{2,}[ \t]*(?:gap[ \t]+([\w.\x80-\xff]+)|end)[ \t]*-{2,}[ \t]*\r?(?:\n|\Z)",
    re.MULTILINE,
)
HEADER = re.compile(rb"^([ \t]*)(?:async +)?(?:def|class) +([\w\x80-\xff]+) *[(:\[]", re.MULTILINE)
END = "# --- end ---"


def begin_marker(gap_id: str) -> str:
    return f"# --- gap {gap_id} ---"


class Region(NamedTuple):
    """Where a gap lies: with its markers it spans the bytes head:tail, and without start:stop."""

    head: int
    start: int
    stop: int
    tail: int
    line: int
    end_line: int
    indent: bytes
    newline: bytes

    def holds(self, line: int) -> bool:
        return self.line <= line < self.end_line


class Problem(NamedTuple):
    """A marker that has no partner, or that repeats a gap."""

    offset: int
    line: int
    message: str


class Layout(NamedTuple):
    """A file's whole gaps in file order, and what is wrong with its other markers."""

    regions: Mapping[str, Region]
    problems: tuple[Problem, ...]


def parse(source: bytes) -> Layout:
    regions: dict[str, Region] = {}
    problems: list[Problem] = []
    opened: tuple[str, re.Match[bytes], int] | None = None
    line, counted = 1, 0

    def leave_open() -> None:
        if opened:
            gap_id, begin, at = opened
            message = f"The gap {gap_id} has no `{END}` line under it."
            problems.append(Problem(begin.start(), at, message))

    def add(gap_id: str, region: Region) -> None:
        """Of two with one id, the one in the gap's own function counts. The other is a copy."""
        if first := regions.get(gap_id):
            copy = region
            if is_in_function(source, region, gap_id) > is_in_function(source, first, gap_id):
                copy = regions.pop(gap_id)
            message = f"The gap {gap_id} is here a second time."
            problems.append(Problem(copy.head, copy.line - 1, message))
        regions.setdefault(gap_id, region)

    for marker in MARKER.finditer(source):
        line += source.count(b"\n", counted, marker.start())
        counted = marker.start()
        if marker[2]:
            leave_open()
            opened = marker[2].decode(errors="replace"), marker, line
        elif opened is None:
            problems.append(Problem(marker.start(), line, f"This `{END}` line closes no gap."))
        else:
            gap_id, begin, at = opened
            opened = None
            add(gap_id, _region(source, begin, marker, at + 1, line))
    leave_open()
    return Layout(regions, tuple(problems))


def _region(source: bytes, begin: re.Match[bytes], end: re.Match[bytes], *lines: int) -> Region:
    indent = begin[1] or indent_below(source[max(0, begin.start() - 500) : begin.start()])
    newline = b"\r\n" if begin[0].endswith(b"\r\n") else b"\n"
    return Region(
        begin.start(), begin.end(), end.start(), end.end(), lines[0], lines[1], indent, newline
    )


def indent_below(code: bytes) -> bytes:
    """How far the next line is indented. A formatter may have pushed a marker to the margin."""
    last = code.rstrip().rpartition(b"\n")[2]
    return indent_of(last) + b"    " if last.endswith(b":") else indent_of(last)


def indent_of(line: bytes) -> bytes:
    return line[: len(line) - len(line.lstrip(b" \t"))]


def is_in_function(source: bytes, region: Region, gap_id: str) -> bool:
    """Whether the `def` and `class` lines above the region are those that the gap is named for."""
    names, depth = [""], len(region.indent)
    for indent, name in reversed(HEADER.findall(source, 0, region.head)):
        if len(indent) < depth:
            names, depth = [name.decode(errors="replace"), *names], len(indent)
    return ".".join(names).startswith(gap_id.partition(".")[2] + ".")


def splice(source: bytes, layout: Layout, bodies: Mapping[str, bytes | str]) -> bytes:
    """The source with new bodies: bytes go in as they are, and text is indented to fit."""
    pieces, done = [], 0
    for gap_id, region in layout.regions.items():
        if (body := bodies.get(gap_id)) is not None:
            pieces += [source[done : region.start], _fit(body, region)]
            done = region.stop
    return b"".join([*pieces, source[done:]])


def _fit(body: bytes | str, region: Region) -> bytes:
    if isinstance(body, bytes):
        return body
    lines = body.encode().splitlines()
    return b"".join((line and region.indent + line) + region.newline for line in lines)
