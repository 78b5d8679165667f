"""Make the README's picture from the running program: python -m scripts.screenshot"""

import io
import tempfile
from pathlib import Path

from rich.console import Console
from rich.style import Style
from rich.text import Text

from tests.harness import LINE, ROOT, Folder, Terminal

HALF_COST = "return sum((y - p) ** 2 for y, p in zip(ys, preds)) / (2 * len(ys))"


def main() -> None:
    with tempfile.TemporaryDirectory() as root:
        student = Folder(Path(root))
        student.run("init")
        student.put(predict_line=LINE)
        with Terminal(student) as terminal:
            terminal.see("L02.mse is still to do")
            student.put(mse=HALF_COST)
            terminal.see("half-cost", "Look closely")
            screen = terminal.screen
    console = Console(record=True, width=screen.columns, file=io.StringIO())
    for row in range(screen.lines):
        text = Text(screen.display[row])
        for column, cell in screen.buffer[row].items():
            style = Style(color=cell.fg, bold=cell.bold, underline=cell.underscore)
            text.stylize(style, column, column + 1)
        console.print(text)
    svg = console.export_svg(title="ember watch", unique_id="ember")
    # Rich links to a web font. Without it the picture needs no network.
    start, end = svg.index("@font-face"), svg.index(".ember-matrix")
    (ROOT / "docs/watch.svg").write_text(svg[:start] + svg[end:], encoding="utf-8")


if __name__ == "__main__":
    main()
