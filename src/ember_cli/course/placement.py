"""Whether a gap's markers are where they belong: one pair, inside the gap's own function."""

from typing import NamedTuple

from .functions import definitions, find_definition
from .given import is_as_given
from .markers import END, MARKER, begin_marker, is_in_function
from .snapshot import Gap, Snapshot


class Misplaced(NamedTuple):
    line: int
    message: str


def misplacement(library: Snapshot, given: Snapshot, gap: Gap) -> Misplaced | None:
    if is_as_given(library, given, gap.file):
        return None
    source = library.files[gap.file]
    region = library.region(gap) if library.has(gap) else None
    function = find_definition(source, gap.name, region.head if region else -1)

    def line_at(offset: int) -> int:
        return source.count(b"\n", 0, offset) + 1

    if function is None:
        return Misplaced(
            region.line - 1 if region else 1,
            f"The gap {gap.id} belongs in a function called `{gap.name}`, which was renamed, "
            "moved or deleted. Put it back.",
        )
    inside = range(function.start, function.stop)
    problems = [p for p in library.layout(gap.file).problems if p.offset in inside]
    begins = [it for it in MARKER.finditer(source, function.start, function.stop) if it[2]]
    others = [it for it in begins if it[2] != gap.id.encode()]
    if region is None and others and len(others) < len(begins):
        return Misplaced(
            line_at(others[0].start()),
            f"This marker does not belong in {gap.id}. Delete it, with any `{END}` of its own.",
        )
    if region is None or not is_in_function(source, region, gap.id):
        return Misplaced(
            problems[0].line if problems else line_at(function.start),
            f"The gap {gap.id} needs the line `{begin_marker(gap.id)}` above its body and `{END}` "
            "below it. Put back what is lost.",
        )
    if problems:
        return Misplaced(problems[0].line, f"{problems[0].message} Delete the extra marker.")
    given_names = {each.name for each in definitions(given.skeleton(gap.file))} - {gap.name}
    for other in definitions(source):
        if region.start <= other.start < region.stop and other.name in given_names:
            return Misplaced(
                line_at(other.start),
                f"The gap {gap.id} runs on into `{other.name}`. Put `{END}` under its own body.",
            )
    return None
