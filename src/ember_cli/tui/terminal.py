"""Own the whole terminal: paint it, read its keys, and always give it back as it was."""

import asyncio
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Self

from ..output.printing import console
from .events import Key, Text

ESCAPE_SECONDS = 0.05
MARK_PASTES, STOP_MARKING_PASTES = "\x1b[?2004h", "\x1b[?2004l"
KEY_NAMES = {"c-m": "enter", "c-j": "enter", "c-i": "tab", "c-h": "backspace", "escape": "esc"}


class Terminal:
    def __init__(self) -> None:
        self._console = console(True)
        self._painted: object = None
        self._keyboard = ExitStack()
        self._on_key: Callable[[Key | Text], None] | None = None

    def __enter__(self) -> Self:
        self._console.set_alt_screen(True)
        sys.stdout.write(MARK_PASTES)
        self._console.show_cursor(False)
        self._painted = None
        return self

    def __exit__(self, *exception: object) -> None:
        self._keyboard.close()
        with suppress(OSError):  # After a hang-up there is no terminal left to restore.
            sys.stdout.write(STOP_MARKING_PASTES)
            self._console.show_cursor(True)
            self._console.set_alt_screen(False)

    @property
    def size(self) -> tuple[int, int]:
        return self._console.size

    def paint(self, rows: list[str]) -> None:
        if (frame := (rows, self.size)) != self._painted:
            self._painted = frame
            # Clearing comes first: after a row that fills the width, it would take the last cell.
            sys.stdout.write("\x1b[H" + "\r\n".join(f"\x1b[K{row}" for row in rows))
            sys.stdout.flush()

    def listen(self, on_key: Callable[[Key | Text], None]) -> None:
        from prompt_toolkit.input import create_input  # Slow, so the first paint does not wait.
        from prompt_toolkit.key_binding import KeyPress
        from prompt_toolkit.keys import Keys

        self._on_key = on_key
        try:
            keyboard = create_input()
        except ImportError:  # Without termios there are no keys, but saves are still judged.
            return

        def pass_on(presses: list[KeyPress]) -> None:
            for press in presses:
                name = str(getattr(press.key, "value", press.key))
                pasted = press.key == Keys.BracketedPaste
                on_key(Text(press.data) if pasted else Key(KEY_NAMES.get(name, name)))

        def read() -> None:
            pass_on(keyboard.read_keys())
            if keyboard.closed:
                on_key(Key("c-c"))
            # Escape also starts the codes of other keys: alone, it counts only after a pause.
            loop = asyncio.get_running_loop()
            loop.call_later(ESCAPE_SECONDS, lambda: pass_on(keyboard.flush_keys()))

        self._keyboard.enter_context(keyboard.raw_mode())
        self._keyboard.enter_context(keyboard.attach(read))

    @contextmanager
    def lent(self) -> Iterator[None]:
        """Let another program use the terminal."""
        self.__exit__()
        try:
            yield
        finally:
            self.__enter__()
            if self._on_key:
                self.listen(self._on_key)
