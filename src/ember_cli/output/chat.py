"""A conversation in the terminal: the student's messages, and each reply as it is written."""

import re
import signal
import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from rich.cells import cell_len

from ..errors import EmberError
from ..execution.messages import Listening, News, Position, Said
from ..kit.chat import Answer
from .items import BLANK, FAINT, NOTE, counted, line, say, visible
from .printing import WIDEST, console, is_terminal, show

WELCOME = "Type a message and press Enter. Ctrl-C stops a reply, and Ctrl-D leaves."


def typed_messages() -> Iterator[str]:
    """From the keyboard or, in a pipe, one on each line."""
    if not (is_terminal(sys.stdin) and is_terminal(sys.stdout)):
        yield from filter(None, map(str.strip, sys.stdin))
        return
    from prompt_toolkit import PromptSession  # Slow to import.

    session: PromptSession[str] = PromptSession([("bold ansiblue", "You: ")])
    show(line((WELCOME, FAINT)), BLANK)
    with suppress(EOFError, KeyboardInterrupt):
        while True:
            if message := session.prompt().strip():
                yield message


class Typewriter:
    """Prints text as it comes. In a terminal, a word that would pass the edge moves down whole."""

    def __init__(self) -> None:
        self._width = min(console(True).width, WIDEST)
        self._column, self._word = 0, ""

    def write(self, text: str) -> None:
        if not is_terminal(sys.stdout):
            return print(visible(text), end="", flush=True)
        for part in re.findall(r"\s|\S+", visible(text).expandtabs(4)):
            self._word = "" if part.isspace() else self._word + part
            size, shown = cell_len(self._word), part
            if part == "\n" or (part.isspace() and self._column >= self._width - 1):
                shown, self._column = "\n", 0
            elif self._column + cell_len(part) < self._width:
                self._column += cell_len(part)
            elif size < self._width // 2:
                begun = size - cell_len(part)
                shown, self._column = "\b \b" * begun + "\n" + self._word, size
            else:
                shown, self._column, self._word = "\n" + part, cell_len(part), part
            print(shown, end="", flush=True)


class Talker:
    """Our side of the conversation with the worker."""

    def __init__(self, messages: Iterator[str], is_once: bool, quiet: bool) -> None:
        self._messages, self._is_once, self._quiet = messages, is_once, quiet
        self._typewriter = Typewriter()
        self.answer: Answer | None = None
        self.stopping = False

    def hear(self, news: News) -> bool | str:
        match news:
            case Position():
                return True
            case Said(piece) if not self._quiet:
                self._typewriter.write(piece)
            case Listening(last):
                signal.signal(signal.SIGINT, signal.default_int_handler)
                self._finish(last)
                if (message := next(self._messages, None)) is None:
                    return False
                self._typewriter, self.stopping = Typewriter(), False
                signal.signal(signal.SIGINT, self._stop)
                return message
        return not self.stopping

    def _stop(self, *_: object) -> None:
        if self.stopping:
            raise KeyboardInterrupt
        self.stopping = True

    def _finish(self, last: Answer | str | None) -> None:
        if isinstance(last, str):
            if self._is_once:
                raise EmberError(last)
            show(say(last, NOTE), error=True)
        elif last:
            self.answer = last
            if not self._quiet:
                show(BLANK)
            if last.note:
                show(say(last.note, NOTE), error=True)
            if is_terminal(sys.stdout) and not self._quiet:
                speed = f"{counted(len(last.ids), 'token')}, {last.tokens_per_second:.0f} a second"
                show(line((f"Stopped after {speed}" if self.stopping else speed, FAINT)), BLANK)


def answer_json(answer: Answer) -> dict[str, Any]:
    return {
        "text": answer.text,
        "prompt_ids": answer.prompt_ids,
        "ids": answer.ids,
        "tokens_per_second": round(answer.tokens_per_second, 1),
    }
