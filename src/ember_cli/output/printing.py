"""Lay items out as rows of text, and print them on any stream."""

import codecs
import io
import json
import os
import sys
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any, TextIO

from rich.cells import cell_len
from rich.console import Console
from rich.segment import Segment
from rich.text import Text
from rich.theme import Theme

from ..errors import EmberError
from .items import BAD, Item, Line, say

JSON_FORMAT = 1
WIDEST = 100
PLAIN = dict(zip("✓✗○●◆»━─│┤└░▒▓█·→←↑↓…", "+xo*b>=-||+.:%#.><^v.", strict=True))


def prepare_streams() -> None:
    """On a stream that is not Unicode, our marks become plain characters, and nothing raises."""

    def plainly(error: UnicodeError) -> tuple[str, int]:
        assert isinstance(error, UnicodeEncodeError)
        text = error.object[error.start : error.end]
        return "".join(PLAIN.get(c, "." if "⠀" <= c <= "⣿" else "?") for c in text), error.end

    codecs.register_error("ember", plainly)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="ember")


def is_terminal(stream: TextIO | None) -> bool:
    return bool(stream and stream.isatty()) and os.environ.get("TERM") not in ("dumb", "unknown")


@cache
def console(styled: bool) -> Console:
    theme = Theme({"markdown.code": "cyan", "markdown.item.number": "bold"})
    colours = "standard" if styled else None
    return Console(force_terminal=styled, color_system=colours, theme=theme, highlight=False)  # type: ignore[arg-type]


@lru_cache(maxsize=1024)
def rows(item: Item, width: int, styled: bool = True) -> tuple[str, ...]:
    screen = console(styled)
    if not isinstance(item, Line):
        from .blocks import renderable  # Slow to import, and a verdict needs none of it.

        laid_out = screen.render_lines(
            renderable(item, width), screen.options.update(width=width), pad=False
        )
        return tuple(_paint(row, screen).rstrip() for row in laid_out)
    spans, indent = item.shown(styled and not screen.no_color), cell_len(item.lead[0])
    plain, room = "".join(text for text, _ in spans), max(width - indent, 1)
    if plain.isprintable() and not plain.endswith(" ") and cell_len(plain) <= room:
        pieces = (Segment(t, screen.get_style(s or "none")) for t, s in (item.lead, *spans) if t)
        return (_paint(pieces, screen),)  # Most rows are like this, and need no laying out.
    lead = Text.assemble(item.lead)
    wrapped = Text.assemble(*spans).wrap(screen, room, no_wrap=not item.wrap, overflow="fold")
    found = []
    for number, row in enumerate(wrapped):
        row.rstrip()
        segments = (*(Text(" " * indent) if number else lead).render(screen), *row.render(screen))
        found.append(_paint(segments, screen))
    return tuple(found)


def _paint(segments: Iterable[Segment], screen: Console) -> str:
    if not screen.is_terminal:
        return "".join(segment.text for segment in segments)
    if screen.no_color:
        segments = Segment.remove_color(segments)
    return "".join(style.render(text) if style else text for text, style, _ in segments)


def lay_out(items: Iterable[Item], width: int, styled: bool = True) -> list[str]:
    return [row for item in items for row in rows(item, width, styled)]


def show(*items: Item, error: bool = False, prose: bool = False) -> None:
    stream = sys.stderr if error else sys.stdout
    styled = is_terminal(stream)
    # In a pipe a message stays on one line, where a script can find it.
    width = min(console(True).width, WIDEST) if styled else 80
    for item in items:
        room = width if styled or prose or not isinstance(item, Line) else 10_000
        print(*rows(item, room, styled), sep="\n", file=stream)
    stream.flush()


def show_json(**fields: Any) -> None:
    print(json.dumps({"format": JSON_FORMAT, **fields}, indent=1))


def error_lines(error: EmberError) -> list[Item]:
    return [say(str(error), lead=("✗ ", BAD))]


def show_error(error: EmberError, as_json: bool) -> None:
    if as_json:
        show_json(error={"file": error.file, "line": error.line, "message": error.message})
    show(*error_lines(error), error=True)


def confirm(question: str) -> None:
    """Go on only if the student says yes."""
    print(f"{question} [y/N] ", end="", file=sys.stderr, flush=True)
    if (sys.stdin.readline() if sys.stdin else "").strip().lower() not in ("y", "yes"):
        raise EmberError("Nothing was done. Answer y, or add `--yes`.")
