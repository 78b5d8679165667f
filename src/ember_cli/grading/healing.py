"""Keep one gap from spoiling the import of its file for all the others."""

from ..course.bodies import blanked
from ..course.functions import syntax_error
from ..course.snapshot import Gap, Snapshot
from ..execution.actions import Action, RunChecks, TraceCheck
from ..execution.limits import MOST_MEMORY
from ..execution.results import Failure, Frame, RunResult
from ..execution.runner import Listener, Runner
from ..workspace.damage import Damage


def run_healed(
    runner: Runner,
    library: Snapshot,
    action: Action,
    seconds: float,
    listener: Listener | None = None,
    memory: float = MOST_MEMORY,
) -> RunResult:
    """Run anything. A body that keeps its file from being imported counts as blank.

    If it is the body being checked, that is the result. If the fault lies outside every gap, a
    DamageError is raised.
    """
    checked = action.gap if isinstance(action, RunChecks | TraceCheck) else None
    result = runner.run(library, action, seconds, listener, memory)
    for failure in result.failures:
        broken = _uncompilable(library, failure.uncompiled) if failure.uncompiled else {}
        for frame in failure.frames:
            if frame.is_top_level and (gap := library.gap_at(frame.file, frame.line)):
                broken[gap] = failure
        if checked in broken:
            return RunResult(failure=broken[checked], imported=result.imported)
        if broken:
            rest = blanked(library, list(broken))
            healed = run_healed(runner, rest, action, seconds, listener, memory)
            healed.imported |= result.imported
            return healed
    return result


def _uncompilable(library: Snapshot, file: str) -> dict[Gap, Failure]:
    """The gaps of the file that do not compile, each with its error."""
    gaps = [gap for gap in library.gaps if gap.file == file]

    def error_without(blank: list[Gap]) -> SyntaxError | None:
        return syntax_error(blanked(library, blank).files[file], file)

    broken: dict[Gap, Failure] = {}
    while error := error_without(list(broken)):
        if outside := error_without(gaps):
            raise _outside(outside, file).as_error()
        line = error.lineno or 0
        # Python may notice late, never early: so the nearest gap above the line is tried first.
        starts = {gap: library.region(gap).line for gap in gaps if gap not in broken}
        for gap in sorted(starts, key=lambda gap: (starts[gap] > line, -starts[gap])):
            if own := error_without([other for other in gaps if other != gap]):
                broken[gap] = _inside(own, library, gap)
                break
        else:
            raise _outside(error, file).as_error()
    return broken


def _outside(error: SyntaxError, file: str) -> Damage:
    message = f"Python cannot read this line: {error.msg}. Mend it and save."
    return Damage(file, error.lineno, message)


def _inside(error: SyntaxError, library: Snapshot, gap: Gap) -> Failure:
    region, line = library.region(gap), error.lineno or 0
    if not region.holds(line):
        # An open quote runs on into the next docstring. All else is noticed right after the gap.
        lines = range(region.line, max(region.end_line, region.line + 1))
        for line in lines:
            if any(library.line(gap.file, line).count(quote * 3) % 2 for quote in "'\""):
                return Failure("SyntaxError", "unterminated string", (Frame(gap.file, line),))
    return Failure(type(error).__name__, error.msg, (Frame(gap.file, line),))
