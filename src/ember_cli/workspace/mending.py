"""Put back a gap's markers, or its function. Lines are only ever added, apart from markers."""

import re

from ..course.bodies import BLANK
from ..course.course import Course
from ..course.functions import Definition, definitions, find_definition
from ..course.markers import END, MARKER, begin_marker, indent_below, indent_of
from ..course.placement import misplacement
from ..course.snapshot import Gap, Snapshot

REMARK = re.compile(rb"\s*(#(?!.*(--|\bgap L|\bend\b)).*)?\s*")
"""A blank line or a comment, unless it looks like what is left of a marker."""


def mended(library: Snapshot, course: Course, gap: Gap) -> Snapshot | None:
    """The library with a sound gap, or None if that cannot be had without touching other code."""
    source = library.files[gap.file]
    function = find_definition(
        source, gap.name, library.region(gap).head if library.has(gap) else -1
    )
    is_sound = not misplacement(library, course.solutions, gap)
    if is_sound and (function is None or library.region(gap).tail <= function.stop):
        return library
    handout = course.handout
    if function:
        repaired = _with_markers(source, function, handout, gap)
    else:
        repaired = _with_header(library, handout, gap) or _with_function(source, handout, gap)
    if repaired is None:
        return None
    result = library.with_files({gap.file: repaired})
    others = [other for other in handout.gaps if other.file == gap.file and other != gap]
    sound = [other for other in others if not misplacement(library, handout, other)]
    if any(misplacement(result, handout, each) for each in [gap, *sound]):
        return None
    # A gap in a renamed class must not be hidden by a blank one either.
    renamed = [
        each for each in others if library.has(each) and not find_definition(source, each.name)
    ]
    kept = all(result.body(other) == library.body(other) for other in [*sound, *renamed])
    return result if kept else None


def _given_lines(handout: Snapshot, gap: Gap) -> tuple[list[bytes], list[bytes]]:
    """The lines of the gap's function that are handed out above its markers, and below them."""
    source, region = handout.files[gap.file], handout.region(gap)
    function = find_definition(source, gap.name, region.head)
    start, stop = (function.start, function.stop) if function else (region.head, region.tail)
    return source[start : region.head].splitlines(True), source[region.tail : stop].splitlines(True)


def _with_markers(source: bytes, function: Definition, handout: Snapshot, gap: Gap) -> bytes | None:
    lines = source[function.start : function.stop].splitlines(keepends=True)
    markers = _own_markers(lines, handout, gap)
    begins = [place for place, name in markers.items() if name == gap.id]
    begins = begins or [place for place, name in markers.items() if name]
    above, below = _given_lines(handout, gap)
    start = begins[-1] + 1 if begins else _after_given(lines, above)
    if start is None:
        return None
    ends = [place for place, name in markers.items() if not name and place >= start]
    stop = ends[0] if ends else _before_given(lines, below, start)
    if stop is None:
        return None
    while not begins and start < stop and REMARK.fullmatch(lines[start]):
        start += 1
    while not ends and start < stop and REMARK.fullmatch(lines[stop - 1]):
        stop -= 1
    # Beside a stub, other lines are no body but the student's additions.
    stubs = [place for place in range(start, stop) if BLANK.encode() in lines[place]]
    if (
        stubs
        and lines[stubs[0]].rstrip().endswith(b'")')
        and not any(re.search(rb"--|gap L", line) for line in lines[start:stop])
    ):
        start, stop = (start if begins else stubs[0]), (stop if ends else stubs[0] + 1)

    def without_markers(first: int, last: int) -> bytes:
        return b"".join(lines[place] for place in range(first, last) if place not in markers)

    newline, head = _newline(source), without_markers(0, start)
    indent = indent_of(lines[begins[-1]]) if begins else _fitted(handout.region(gap).indent, source)
    indent = indent or indent_below(head)
    body = without_markers(start, stop)
    pieces = [
        _without_last_begin(source[: function.start], gap),
        head + indent + begin_marker(gap.id).encode() + newline,
        body if body.endswith(b"\n") or not body else body + newline,
        indent + END.encode() + newline + without_markers(stop, len(lines)),
    ]
    return b"".join(pieces) + source[function.stop :]


def _own_markers(lines: list[bytes], handout: Snapshot, gap: Gap) -> dict[int, str]:
    """Each marker's place and its gap's id, which is empty for an end.

    If the next function's `def` line is lost, that gap's markers follow. They are left out.
    """
    others = {other.id for other in handout.gaps} - {gap.id}
    markers: dict[int, str] = {}
    for place, line in enumerate(lines):
        if found := MARKER.match(line):
            name = (found[2] or b"").decode(errors="replace")
            if name in others and markers:
                break
            markers[place] = name
    return markers


def _without_last_begin(above: bytes, gap: Gap) -> bytes:
    """Take out the gap's marker if it was moved above the function."""
    markers = list(MARKER.finditer(above))
    if markers and markers[-1][2] == gap.id.encode():
        return above[: markers[-1].start()] + above[markers[-1].end() :]
    return above


def _after_given(lines: list[bytes], given: list[bytes]) -> int | None:
    wanted, stripped = [line.strip() for line in given if line.strip()], [*map(bytes.strip, lines)]
    places = [place for place, line in enumerate(stripped) if [line] == wanted[-1:]]
    if not places or len(places) < (nth := wanted.count(wanted[-1])):
        return None
    return places[nth - 1] + 1


def _before_given(lines: list[bytes], given: list[bytes], start: int) -> int | None:
    if not any(line.strip() for line in given):
        return len(lines)
    from_the_end = _after_given(lines[start:][::-1], given[::-1])
    return None if from_the_end is None else len(lines) - from_the_end


def _with_header(library: Snapshot, handout: Snapshot, gap: Gap) -> bytes | None:
    """Put the `def` line, and what else is lost, back above the markers of a gap."""
    if not library.has(gap):
        return None
    source, head = library.files[gap.file], library.region(gap).head
    given_names = {each.name for each in definitions(handout.files[gap.file])}
    around = [each for each in definitions(source) if each.start <= head < each.stop]
    mine = source[:head].splitlines(keepends=True)
    above, _ = _given_lines(handout, gap)
    kept = 0
    while kept < min(len(above), len(mine)) and above[-1 - kept].strip() == mine[-1 - kept].strip():
        kept += 1
    at = len(b"".join(mine[: len(mine) - kept]))
    # Right under a `def` line with another name, the function is the student's own now.
    if any(
        each.name not in given_names and MARKER.search(source, each.start, at) is None
        for each in around
    ):
        return None
    return source[:at] + _fitted(b"".join(above[: len(above) - kept]), source) + source[at:]


def _with_function(source: bytes, handout: Snapshot, gap: Gap) -> bytes | None:
    """Add the function as it is handed out, or its class if that is lost too."""
    given, name = handout.files[gap.file], gap.name
    while "." in name and not find_definition(source, name.rpartition(".")[0]):
        name = name.rpartition(".")[0]
    if not (lost := find_definition(given, name)):
        return None
    code, newline = _fitted(given[lost.start : lost.stop], source), _newline(source)
    space = newline if lost.parent else 2 * newline
    siblings = [each for each in definitions(given) if each.parent == lost.parent]
    place = siblings.index(lost)
    if not source.endswith(b"\n"):
        source += newline
    for sibling in reversed(siblings[:place]):
        if mine := find_definition(source, sibling.name):
            return source[: mine.stop] + space + code + source[mine.stop :]
    for sibling in siblings[place + 1 :]:
        if mine := find_definition(source, sibling.name):
            return source[: mine.start] + code + space + source[mine.start :]
    at = parent.stop if (parent := find_definition(source, lost.parent)) else len(source)
    return source[:at] + space + code + source[at:]


def _newline(source: bytes) -> bytes:
    return b"\r\n" if b"\r\n" in source else b"\n"


def _fitted(code: bytes, source: bytes) -> bytes:
    """Handed-out code with the indentation and line ends of the student's file."""
    first_block = re.search(rb"(?m)^(?:def|class) .*:\s*?\n([ \t]+)\S", source)
    step = first_block[1] if first_block else b"    "
    code = re.sub(rb"(?m)^(?:    )+", lambda found: step * (len(found[0]) // 4), code)
    return code.replace(b"\r\n", b"\n").replace(b"\n", _newline(source))
