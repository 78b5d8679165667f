"""Draw a trace: the body beside its values."""

from dataclasses import asdict
from typing import Any

from ..course.functions import find_definition
from ..course.snapshot import decode
from ..execution.results import Step
from ..grading.tracing import GapTrace
from ..tutor.trace import Moment, moments
from .items import BAD, BLANK, FAINT, GOOD, KEY, NOTE, Item, Span, counted, line

CODE_WIDTH = 44


def trace_json(traced: GapTrace) -> dict[str, Any]:
    steps = [asdict(step) for step in traced.trace.steps]
    trace = traced.trace
    return {"id": traced.gap.id, "call": trace.call, "steps": steps, "cut_short": trace.cut_short}


def trace_text(traced: GapTrace) -> list[Item]:
    """Every step in turn, for a pipe."""
    items: list[Item] = [line((traced.gap.id, "bold"), "  ", traced.trace.call)]
    first = traced.trace.steps[0]
    for moment in moments(traced.trace.steps):
        step = moment.step
        if moment.skipped:
            items.append(line((f"     … {counted(moment.skipped, 'more step')}", FAINT)))
        place = f"{step.line:>4}" if step.file == first.file else f"{step.file}:{step.line}"
        code = traced.library.line(step.file, step.line)
        items.append(line((f"{place} ", FAINT), f"{code:<{CODE_WIDTH}}  ", *_news(moment)))
    return [*items, *ending(traced)]


def ending(traced: GapTrace) -> list[Item]:
    items: list[Item] = []
    if traced.trace.cut_short:
        items.append(
            line((f"It goes on: these are its first {len(traced.trace.steps)} steps.", NOTE))
        )
    if traced.failure is None:
        return [*items, line(("The check passes.", GOOD))]
    rows = traced.failure.removeprefix(traced.trace.call).strip().split("\n")
    return [*items, *(line(row, lead=("✗ " if not n else "  ", BAD)) for n, row in enumerate(rows))]


def _news(moment: Moment) -> list[Span]:
    step = moment.step
    return [
        span for name in step.changed for span in (*_value(name, step.values[name]), ("  ", ""))
    ]


def _value(name: str, text: str) -> tuple[Span, Span]:
    if name in ("return", "raised"):
        return ("gives " if name == "return" else "raises ", KEY), (text, NOTE)
    return (f"{name} = ", KEY), (text, NOTE)


def moment_lines(traced: GapTrace, past: list[Moment], width: int, height: int) -> list[Item]:
    """The code with what each line last did, and under it all values at the last of `past`."""
    now = past[-1].step
    numbers, source = _lines_around(traced, now), decode(traced.library.files[now.file]).split("\n")
    room = max(5, height // 2)
    top = max(0, min(numbers.index(now.line) - room // 2, len(numbers) - room))
    margin = min(len(source[n - 1]) - len(source[n - 1].lstrip()) for n in numbers)
    codes = {n: source[n - 1][margin:].expandtabs(4).rstrip() for n in numbers[top : top + room]}
    column = min(max(map(len, codes.values())), width // 2)
    latest = {it.step.line: it for it in past if it.step.file == now.file}
    items: list[Item] = [] if now.file == traced.gap.file else [line((f"In {now.file}:", FAINT))]
    for number, code in codes.items():
        is_now = number == now.line
        news = _news(latest[number]) if number in latest else []
        if not is_now:
            news = [(text, FAINT) for text, _ in news]
        lead = (f"» {number:>3}  ", KEY) if is_now else (f"  {number:>3}  ", FAINT)
        items.append(
            line((f"{code:<{column}}  ", "bold" if is_now else ""), *news, lead=lead, wrap=False)
        )
    values = sorted(now.values.items(), key=lambda item: item[0] not in now.changed)
    return [*items, BLANK, *(line(_value(*it)[1], lead=_value(*it)[0]) for it in values)]


def _lines_around(traced: GapTrace, step: Step) -> list[int]:
    """The lines of the gap that the step is in or beside, and the given ones that run."""
    library, gap = traced.library, traced.library.gap_at(step.file, step.line) or traced.gap
    function = find_definition(library.files[gap.file], gap.name, library.region(gap).head)
    if function is None or gap.file != step.file:
        return [step.line]
    first, last = (
        library.files[gap.file].count(b"\n", 0, at) for at in (function.start, function.stop)
    )
    ran = {it.line for it in traced.trace.steps if it.file == gap.file and first < it.line <= last}
    if step.line not in ran:
        return [step.line]
    region = library.region(gap)
    written = (n for n in range(region.line, region.end_line) if library.line(gap.file, n))
    return sorted({*written, *ran})
