"""A progress bar for work that comes in many pieces."""

import sys
from collections.abc import Iterable

from rich.console import Console
from rich.progress import track

from .printing import is_terminal


def tracked[T](results: Iterable[T], doing: str, total: int) -> list[T]:
    quiet, screen = not is_terminal(sys.stderr), Console(stderr=True)
    return list(track(results, doing, total, console=screen, transient=True, disable=quiet))
