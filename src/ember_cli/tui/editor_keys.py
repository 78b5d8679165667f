"""The built-in editor's keys for typing Python. Moving and selecting come with prompt_toolkit."""

import re
import textwrap

from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document
from prompt_toolkit.filters import has_selection
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent

keys = KeyBindings()
ENDS_A_BLOCK = re.compile(r"\s*(break|continue|pass)\s*$")


def _step(buffer: Buffer) -> str:
    """One level of indentation, as this file has it."""
    return "\t" if "\n\t" in buffer.text and "\n " not in buffer.text else "    "


@keys.add("enter")
def new_line(event: KeyPressEvent) -> None:
    buffer = event.current_buffer
    buffer.cut_selection()
    before = buffer.document.current_line_before_cursor
    margin, code = before[: len(before) - len(before.lstrip())], before.partition("#")[0].rstrip()
    if code.endswith((":", "(", "[", "{")):
        margin += _step(buffer)
    elif ENDS_A_BLOCK.match(code):
        margin = margin.removesuffix(_step(buffer))
    if not before.strip():
        buffer.delete_before_cursor(len(before))
    buffer.insert_text(f"\n{margin}")


@keys.add("backspace", filter=~has_selection)
def delete_back(event: KeyPressEvent) -> None:
    """In the margin, a whole level."""
    before = event.current_buffer.document.current_line_before_cursor
    in_margin = before and not before.strip(" ")
    event.current_buffer.delete_before_cursor((len(before) - 1) % 4 + 1 if in_margin else 1)


@keys.add("home", filter=~has_selection)
def home(event: KeyPressEvent) -> None:
    """To the start of the code, and from there to the margin."""
    document = event.current_buffer.document
    to_the_code = document.get_start_of_line_position(after_whitespace=True)
    event.current_buffer.cursor_position += to_the_code or document.get_start_of_line_position()


@keys.add("tab")
def indent(event: KeyPressEvent) -> None:
    _shift_lines(event.current_buffer, inwards=True)


@keys.add("s-tab")
def dedent(event: KeyPressEvent) -> None:
    _shift_lines(event.current_buffer, inwards=False)


def _shift_lines(buffer: Buffer, inwards: bool) -> None:
    """The selected lines, or else the cursor's."""
    document, step = buffer.document, _step(buffer)
    start, stop = document.selection_range()
    first, last = (
        document.translate_index_to_position(it)[0] for it in (start, max(start, stop - 1))
    )
    lines = list(document.lines)
    for row in range(first, last + 1):
        lines[row] = step + lines[row] if inwards else lines[row].removeprefix(step)
    shifted, selection = Document("\n".join(lines)), buffer.selection_state

    def moved(index: int) -> int:
        row, column = document.translate_index_to_position(index)
        change = len(lines[row]) - len(document.lines[row]) if column or not selection else 0
        return shifted.translate_row_col_to_index(row, column + change)

    buffer.document = Document(shifted.text, moved(document.cursor_position))
    if selection:
        selection.original_cursor_position = moved(selection.original_cursor_position)
        buffer.selection_state = selection


@keys.add("c-z", save_before=lambda event: False)
def undo(event: KeyPressEvent) -> None:
    event.current_buffer.undo()


@keys.add("c-y", save_before=lambda event: False)
def redo(event: KeyPressEvent) -> None:
    event.current_buffer.redo()


@keys.add("c-c", filter=has_selection)
def copy(event: KeyPressEvent) -> None:
    event.app.clipboard.set_text(_selected(event.current_buffer))
    event.current_buffer.exit_selection()


@keys.add("c-x", eager=True)
def cut(event: KeyPressEvent) -> None:
    if event.current_buffer.selection_state:
        event.app.clipboard.set_text(_selected(event.current_buffer))
        event.current_buffer.cut_selection()


def _selected(buffer: Buffer) -> str:
    """With the indentation of its first line, so that its lines stay in step when pasted."""
    start, stop = buffer.document.selection_range()
    before, text = buffer.text[:start].rpartition("\n")[2], buffer.text[start:stop]
    return before + text if "\n" in text and not before.strip() else text


@keys.add("c-v")
def paste(event: KeyPressEvent) -> None:
    _insert(event.current_buffer, event.app.clipboard.get_data().text)


@keys.add("<bracketed-paste>")
def paste_from_outside(event: KeyPressEvent) -> None:
    _insert(event.current_buffer, event.data)


def _insert(buffer: Buffer, pasted: str) -> None:
    """Whole lines are indented to where the cursor is, unless that is the very margin."""
    buffer.cut_selection()
    text, before = re.sub(r"\r\n?", "\n", pasted), buffer.document.current_line_before_cursor
    if before and not before.strip():
        text = re.sub(r"\n(?=.)", f"\n{before}", textwrap.dedent(text).rstrip("\n"))
    buffer.insert_text(text)
