"""All that differs between Linux, macOS and Windows."""

import os
import shlex
import signal
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from multiprocessing.process import BaseProcess

CAN_FORK = hasattr(os, "fork")
ENDING_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


def start_process(work: Callable[..., None], *args: object) -> "BaseProcess":
    """A fork of this process where there is fork, and otherwise a new Python."""
    from multiprocessing import get_context  # Only the supervisor needs it.

    context = get_context("fork") if CAN_FORK else get_context("spawn")
    process = context.Process(target=work, args=args)
    process.start()
    return process


def core_count() -> int:
    """Of the cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def lead_own_group() -> None:
    """From here on, `kill` also reaches the processes that this one starts."""
    if hasattr(os, "setsid"):
        os.setsid()


def kill(process: "BaseProcess") -> None:
    if hasattr(os, "killpg") and process.pid:
        with suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()


def split_command(command: str) -> list[str]:
    """A command line's words. On Windows a backslash is part of a path, not an escape."""
    return [word.strip('"') for word in shlex.split(command, posix=os.name == "posix")]
