"""All that differs between Linux, macOS and Windows."""

import os
import shlex
import shutil
import signal
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from multiprocessing.process import BaseProcess

CAN_FORK = hasattr(os, "fork") and sys.platform != "darwin"
"""On macOS a fork may crash once NumPy has loaded Apple's libraries."""
OWN_GROUP = getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)
"""The flag that keeps Ctrl-C from a new process on Windows. Elsewhere a new session does that."""
ENDING_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


def start_process(work: Callable[..., None], *args: object) -> BaseProcess:
    """A fork of this process where there is fork, and otherwise a new Python."""
    from multiprocessing import get_context  # Only the supervisor needs it.

    context = get_context("fork") if CAN_FORK else get_context("spawn")
    process = context.Process(target=work, args=args)
    process.start()
    return process


def core_count() -> int:
    """Of the cores that this process may use."""
    return os.process_cpu_count() or 1


def lead_own_group() -> None:
    """From here on, `kill` also reaches the processes that this one starts."""
    if sys.platform == "win32":
        import ctypes

        # A job ends all its processes when its last handle closes, as it does when this one ends.
        kernel, extended_limits, kill_on_close = ctypes.windll.kernel32, 9, 0x2000
        limits = (ctypes.c_uint32 * (36 if sys.maxsize > 2**32 else 28))()
        limits[4], job = kill_on_close, kernel.CreateJobObjectW(None, None)
        kernel.SetInformationJobObject(job, extended_limits, limits, ctypes.sizeof(limits))
        kernel.AssignProcessToJobObject(job, ctypes.c_void_p(kernel.GetCurrentProcess()))
    else:
        os.setsid()


def kill(process: BaseProcess) -> None:
    if hasattr(os, "killpg") and process.pid:
        with suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()


def command_line(command: str, arguments: list[str]) -> str | list[str]:
    """What starts a command as the user set it, such as `code --wait`, with more arguments."""
    program, *words = *split_command(command), *arguments
    program = shutil.which(program) or program  # On Windows, `code` is `code.cmd`.
    if program.lower().endswith((".cmd", ".bat")):  # A shell reads those, and would act on an `&`.
        return " ".join(f'"{word}"' for word in (program, *words))
    return [program, *words]


def split_command(command: str) -> list[str]:
    """A command line's words. On Windows a backslash is part of a path, not an escape."""
    return [word.strip('"') for word in shlex.split(command, posix=os.name == "posix")]


def quoted(word: str) -> str:
    """As it is typed into this system's shells."""
    return subprocess.list2cmdline([word]) if sys.platform == "win32" else shlex.quote(word)


def switch_on_escape_codes() -> None:
    """The classic console of Windows shows them as text until it is told otherwise."""
    if sys.platform == "win32":
        from colorama import just_fix_windows_console

        just_fix_windows_console()


def is_git_bash() -> bool:
    """Its own terminal looks like a pair of pipes to a Windows program."""
    streams = (sys.stdin, sys.stdout, sys.stderr)
    is_piped = not any(stream and stream.isatty() for stream in streams)
    return sys.platform == "win32" and "MSYSTEM" in os.environ and is_piped
