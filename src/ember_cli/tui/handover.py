"""Run a command that needs the plain terminal, such as a chat, from within a lesson."""

import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from .terminal import Terminal


def hand_over(terminal: Terminal, root: Path, words: tuple[str, ...]) -> None:
    with terminal.lent():
        before = signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is for the command.
        try:
            subprocess.run([sys.executable, "-P", "-m", "ember_cli", *words], cwd=root)
            with suppress(EOFError):
                input("\nPress Enter to go back to the lesson. ")
        finally:
            signal.signal(signal.SIGINT, before)
