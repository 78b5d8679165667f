"""Markdown and code in the terminal's own colours, which suit a light theme and a dark one."""

from textwrap import wrap

from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.markdown import CodeBlock, Heading, Markdown
from rich.padding import Padding
from rich.syntax import Syntax
from rich.table import Column, Table
from rich.text import Text

from .items import Beside, Code, Markup, visible


def renderable(item: Markup | Code | Beside, width: int) -> RenderableType:
    match item:
        case Markup(source):
            return _Prose(visible(source))
        case Code(source):
            code = _wrapped(visible(source).strip("\n"), width - 2)
            return Padding.indent(Syntax(code, "python", theme="ansi_light", word_wrap=True), 2)
        case Beside(left, right):
            return _side_by_side([left, right], width)


def _side_by_side(sides: list[tuple[str, Code]], width: int) -> RenderableType:
    """One above the other, if a line of either would have to be wrapped."""
    longest = max(cell_len(row) for _, code in sides for row in code.source.split("\n"))
    if 2 * (longest + 3) > width:
        stacked = ((Text(title, "bold"), renderable(code, width), "") for title, code in sides)
        return Group(*(part for side in stacked for part in side))
    columns = (Column(title, ratio=1) for title, _ in sides)
    table = Table(*columns, box=None, expand=True, pad_edge=False)
    table.add_row(*(renderable(code, width // 2) for _, code in sides))
    return table


def _wrapped(code: str, width: int) -> str:
    """The rest of a long line goes under its beginning and further in, so the blocks stay clear."""
    rows = []
    for row in code.expandtabs(4).split("\n"):
        margin = " " * min(len(row) - len(row.lstrip()) + 8, width // 2)
        rows += wrap(row, max(width, 8), subsequent_indent=margin, break_on_hyphens=False) or [""]
    return "\n".join(rows)


class _Heading(Heading):
    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        yield console.render_str(self.text.plain, style="bold", markup=False)


class _CodeBlock(CodeBlock):
    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        if self.lexer_name == "python":
            yield renderable(Code(self.text.plain), options.max_width)
        else:
            rows = "\n".join(f"  {row}" for row in self.text.plain.rstrip().split("\n"))
            yield console.render_str(rows, markup=False, overflow="crop")


class _Prose(Markdown):
    elements = Markdown.elements | {"heading_open": _Heading, "fence": _CodeBlock}
