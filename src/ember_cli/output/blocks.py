"""Markdown and code in the terminal's own colours, which suit a light theme and a dark one."""

from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.markdown import CodeBlock, Heading, Markdown
from rich.padding import Padding
from rich.syntax import Syntax
from rich.table import Column, Table

from .items import Beside, Code, Markup, visible


def renderable(item: Markup | Code | Beside) -> RenderableType:
    match item:
        case Markup(source):
            return _Prose(visible(source))
        case Code(source):
            code = visible(source).strip("\n")
            return Padding.indent(Syntax(code, "python", theme="ansi_light", word_wrap=True), 2)
        case Beside(left, right):
            columns = (Column(title, ratio=1) for title, _ in (left, right))
            table = Table(*columns, box=None, expand=True, pad_edge=False)
            table.add_row(renderable(left[1]), renderable(right[1]))
            return table


class _Heading(Heading):
    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        yield console.render_str(self.text.plain, style="bold", markup=False)


class _CodeBlock(CodeBlock):
    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        if self.lexer_name == "python":
            yield renderable(Code(self.text.plain))
        else:
            rows = "\n".join(f"  {row}" for row in self.text.plain.rstrip().split("\n"))
            yield console.render_str(rows, markup=False, overflow="crop")


class _Prose(Markdown):
    elements = Markdown.elements | {"heading_open": _Heading, "fence": _CodeBlock}
