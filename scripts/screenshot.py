"""Make the README's pictures from the running program: python -m scripts.screenshot"""

import io
import tempfile
from pathlib import Path

from rich.console import Console
from rich.style import Style
from rich.text import Text

from tests.harness import LINE, ROOT, Folder, Terminal

HALF_COST = "return sum((y - p) ** 2 for y, p in zip(ys, preds)) / (2 * len(ys))"
MESSAGES = ["What is the capital of Peru?", "What is 47 + 38?"]


def save(terminal: Terminal, command: str) -> None:
    screen = terminal.screen
    console = Console(record=True, width=screen.columns, file=io.StringIO())
    last = max(row for row in range(screen.lines) if screen.display[row].strip())
    for row in range(last + 1):
        text = Text(screen.display[row])
        for column, cell in screen.buffer[row].items():
            style = Style(color=cell.fg, bold=cell.bold, underline=cell.underscore)
            text.stylize(style, column, column + 1)
        console.print(text)
    svg = console.export_svg(title=f"ember {command}", unique_id="ember")
    # Rich links to a web font. Without it the picture needs no network.
    start, end = svg.index("@font-face"), svg.index(".ember-matrix")
    (ROOT / f"docs/{command}.svg").write_text(svg[:start] + svg[end:], encoding="utf-8")


def main() -> None:
    with tempfile.TemporaryDirectory() as root:
        student = Folder(Path(root))
        student.run("init")
        student.put(predict_line=LINE)
        with Terminal(student) as terminal:
            terminal.see("L02.mse is still to do")
            student.put(mse=HALF_COST)
            terminal.see("half-cost", "Look closely")
            save(terminal, "watch")
        student.solve_all()
        student.run("chat", "--yes", "--prompt=Hi")
        with Terminal(student, "chat", "--temperature=0", PROMPT_TOOLKIT_NO_CPR="1") as terminal:
            for count, message in enumerate(MESSAGES, 1):
                terminal.press(f"{message}\r")
                terminal.until(lambda count=count: terminal.text.count("a second You:") == count)
            save(terminal, "chat")


if __name__ == "__main__":
    main()
