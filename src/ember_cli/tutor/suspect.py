"""Point at the piece of a failing body where its mistake most likely is."""

import ast
from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from ..course.guide import Mistake
from ..course.snapshot import Gap, Snapshot, decode
from ..course.syntax_tree import Body, file_line
from ..execution.results import RunResult
from .bench import Bench
from .edits import Code
from .finding import Suspect
from .lookalike import mistaken_statement
from .pieces import piece_of
from .search import Repair, Search
from .traps import context_of, find_trap

OUTSIDE_WORLD = {"open", "os", "subprocess", "shutil", "pathlib", "Path", "socket", "tempfile"}
OUTSIDE_WORLD |= {"multiprocessing", "threading", "ctypes", "exec", "eval", "__import__"}
MOST_REPAIRS = 3
"""How many repairs from the fast search are run again with the real checks."""

FAR_FETCHED = 2.0
"""A repair that costs this much may only make up for a mistake elsewhere."""

ONE_CHANGE = "Look closely here: changing this piece alone can make every check pass."
SEVERAL_CHANGES = "Look closely here: changing this piece, among others, can make every check pass."
TRAP = "Look closely here: this is the piece that does not do what you meant."
MISSING_STEP = "Look closely here: one more step next to this one can make every check pass."
LOOKALIKE = "Look closely here: this is where that mistake usually lies."
COMMON = "Look closely here: this is like a step of a common mistake."
STOPPED = "Python stopped here. The cause is in this piece, or in a value that reaches it."
FIRST_NAN = "This is where the first `nan` appeared."


def find_suspect(
    bench: Bench,
    library: Snapshot,
    gap: Gap,
    failed: RunResult,
    mistakes: Sequence[Mistake],
    named: str | None,
    passes: Callable[[bytes], bool],
    first_nan: Callable[[], int | None],
    meanwhile: Callable[[Suspect], None],
) -> Suspect | None:
    """`failed` is the body's own run.

    `named` is the id of its diagnosis, which may be one of the gap's known `mistakes`. `passes`
    checks another body with a real run. If the search drags on, `meanwhile` is told what it falls
    back on.
    """
    body, first_line = Body(decode(library.body(gap))), library.region(gap).line
    if trap := find_trap(context_of(library, gap, bench.right)):
        return _piece(body, trap.node, first_line, TRAP)
    step = mistaken_statement(body, mistakes, named, bench.right)
    sentence = LOOKALIKE if any(each.id == named for each in mistakes) else COMMON
    lookalike = _piece(body, step, first_line, sentence) if step else None
    second_best = _line_to_blame(library, gap, failed, first_nan) or lookalike
    if (
        bench.is_quick
        and body.parses
        and not failed.failure
        and not _touches_the_world(body, failed)
    ):
        repairs = _repairs(Search(bench, body), second_best, meanwhile)
        for repair in islice(repairs, MOST_REPAIRS):
            if passes(repair.text):
                found = _piece(body, piece_of(repair, body), first_line, _sentence(repair))
                return None if _is_in_doubt(repair, found, lookalike) else found
    return second_best


def _is_in_doubt(repair: Repair, found: Suspect, lookalike: Suspect | None) -> bool:
    """Where two weak clues disagree, no mark is better than one that may mislead."""
    if lookalike is None or lookalike.sentence != LOOKALIKE:
        return False
    return repair.steps == 1 and repair.cost >= FAR_FETCHED and lookalike.line != found.line


def _repairs(
    search: Search, second_best: Suspect | None, meanwhile: Callable[[Suspect], None]
) -> Iterator[Repair]:
    """Where Python stopped is a fact, and is told early. A likeness is a guess, and waits."""
    yield from search.small_repairs()
    if second_best and second_best.sentence not in (LOOKALIKE, COMMON):
        meanwhile(second_best)
    yield from search.larger_repairs()
    if second_best and second_best.sentence in (LOOKALIKE, COMMON):
        meanwhile(second_best)
    yield from search.joint_repairs(long_shots=not second_best or second_best.sentence == COMMON)


def _line_to_blame(
    library: Snapshot, gap: Gap, failed: RunResult, first_nan: Callable[[], int | None]
) -> Suspect | None:
    frames = failed.failures[0].frames if failed.failures else ()
    in_gap = [frame for frame in frames if library.gap_at(frame.file, frame.line) == gap]
    if in_gap and not failed.failures[0].killed:
        return _whole_line(library, gap, in_gap[-1].line, STOPPED)
    if line := first_nan():
        return _whole_line(library, gap, line, FIRST_NAN)
    return None


def _sentence(repair: Repair) -> str:
    if repair.steps > 1:
        return SEVERAL_CHANGES
    return MISSING_STEP if repair.edits[0].adds_a_step else ONE_CHANGE


def _touches_the_world(body: Body, run: RunResult) -> bool:
    """Edits of such a body could harm the student's files. The worker refuses those as well."""
    nodes = list(ast.walk(body.tree))
    names = {node.id for node in nodes if isinstance(node, ast.Name)}
    names |= {node.name.split(".")[0] for node in nodes if isinstance(node, ast.alias)}
    names |= {
        (node.module or "").split(".")[0] for node in nodes if isinstance(node, ast.ImportFrom)
    }
    return run.reach.touches or bool(names & OUTSIDE_WORLD)


def _piece(body: Body, node: Code, first_line: int, sentence: str) -> Suspect:
    """The node's text or, if it runs over several lines, its part of the first."""
    start, stop = body.span(node)
    line_start = body.source.rfind(b"\n", 0, start) + 1
    above = body.source[line_start:start].decode()
    text = body.source[start:stop].decode().partition("\n")[0].rstrip()
    return Suspect(file_line(node, first_line), text, len(above.lstrip()), sentence)


def _whole_line(library: Snapshot, gap: Gap, line: int, sentence: str) -> Suspect:
    return Suspect(line, library.line(gap.file, line), 0, sentence)
