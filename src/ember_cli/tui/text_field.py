"""One line of text that the student enters, edited by prompt_toolkit."""

from ..output.items import FAINT, KEY, Line, line
from .events import Event, Key, Text


class TextField:
    def __init__(self) -> None:
        from prompt_toolkit.buffer import (
            Buffer,  # Slow to import, and the first paint has no field.
        )

        self._buffer = Buffer(multiline=False)

    @property
    def text(self) -> str:
        return self._buffer.text

    def take(self) -> str:
        """The text, which leaves the field empty."""
        text = self.text
        self._buffer.reset()
        return text

    def update(self, event: Event) -> bool:
        """Whether the field used the event. An empty one leaves the arrows to the screen."""
        buffer, document = self._buffer, self._buffer.document
        match event:
            case Text(text):
                buffer.insert_text(" ".join(text.splitlines()))
            case Key(character) if len(character) == 1:
                buffer.insert_text(character)
            case Key("backspace"):
                buffer.delete_before_cursor()
            case Key("delete"):
                buffer.delete()
            case Key("c-w"):
                buffer.delete_before_cursor(-(document.find_start_of_previous_word(WORD=True) or 0))
            case Key("c-u"):
                buffer.delete_before_cursor(buffer.cursor_position)
            case Key("left") if self.text:
                buffer.cursor_left()
            case Key("right") if not document.is_cursor_at_the_end:
                buffer.cursor_right()
            case Key("home" | "c-a") if self.text:
                buffer.cursor_position = 0
            case Key("end" | "c-e") if self.text:
                buffer.cursor_position = len(self.text)
            case _:
                return False
        return True

    def render(self, label: str) -> Line:
        document = self._buffer.document
        before, after = document.text_before_cursor, document.text_after_cursor
        cursor = (after[0], "reverse") if after else ("_", FAINT)
        return line(before, cursor, after[1:], lead=(label, KEY))
