"""The pieces that all output is made of. They are frozen, so each is laid out only once."""

import re
from dataclasses import dataclass

from rich.text import Text

Span = tuple[str, str]
"""Text and its style. Text is never read as markup."""

CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
GOOD, BAD, NOTE, CODE, KEY, FAINT = "green", "red", "magenta", "cyan", "bold blue", "dim"


def visible(text: str) -> str:
    """With escape codes and other control characters spelled out, so that none takes effect."""
    return CONTROL.sub(lambda found: ascii(found[0])[1:-1], text.replace("\r\n", "\n"))


@dataclass(frozen=True)
class Line:
    """A paragraph. `lead` stands before it, and later rows are indented to match."""

    spans: tuple[Span, ...]
    lead: Span = ("", "")
    wrap: bool = True

    def shown(self, coloured: bool) -> list[Span]:
        """Where colour can mark code, its backticks are left out."""
        spans = ((t[1:-1] if coloured and style == CODE else t, style) for t, style in self.spans)
        return [(visible(text), style) for text, style in spans]

    def text(self, coloured: bool = False) -> Text:
        return Text.assemble(*self.shown(coloured))


@dataclass(frozen=True)
class Markup:
    """A course's Markdown."""

    source: str


@dataclass(frozen=True)
class Code:
    source: str


@dataclass(frozen=True)
class Beside:
    left: tuple[str, Code]
    right: tuple[str, Code]


Item = Line | Markup | Code | Beside


def line(*parts: str | Span, lead: str | Span = "", wrap: bool = True) -> Line:
    spans = ((part, "") if isinstance(part, str) else part for part in parts)
    return Line(tuple(spans), (lead, "") if isinstance(lead, str) else lead, wrap)


def say(text: str, style: str = "", lead: str | Span = "") -> Line:
    """One of our own or the course's sentences, in which backticks mark code."""
    parts = enumerate(re.split(r"(`[^`\n]+`)", text))
    return line(*((part, CODE if index % 2 else style) for index, part in parts), lead=lead)


def picture(text: str, lead: str = "") -> list[Item]:
    """Text that must not be wrapped. Lines and points of plots get their colours."""
    styles = ("", "blue", "bold " + NOTE)
    rows = (re.split(r"([\u2800-\u28ff]+)|(●)", row) for row in text.rstrip("\n").split("\n"))
    return [
        line(*((part, styles[i % 3]) for i, part in enumerate(row) if part), lead=lead, wrap=False)
        for row in rows
    ]


def bar(done: int, total: int, width: int) -> tuple[Span, Span]:
    filled = width * done // max(total, 1)
    return ("━" * filled, GOOD), ("─" * (width - filled), FAINT)


def counted(number: int, thing: str) -> str:
    return f"1 {thing}" if number == 1 else f"{number} {thing}s"


def key_line(keys: dict[str, str], width: int) -> Line:
    """A key that does nothing is left out."""
    keys = {key: does for key, does in keys.items() if does}
    space = "  " if sum(len(key + does) + 3 for key, does in keys.items()) - 2 <= width else " "
    return line(*(span for key, does in keys.items() for span in ((key, KEY), f" {does}{space}")))


BLANK = line()
