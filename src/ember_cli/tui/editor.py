"""Open a file in the student's own editor."""

import os
import subprocess
from pathlib import Path

from ..errors import EmberError
from ..execution.system import split_command
from .terminal import Terminal

GO_TO_LINE = {
    **dict.fromkeys(["code", "code-insiders", "codium", "cursor"], ("-g", "{path}:{line}")),
    **dict.fromkeys(["subl", "zed", "hx"], ("{path}:{line}",)),
    **dict.fromkeys(["pycharm", "charm", "kate"], ("--line", "{line}", "{path}")),
    **dict.fromkeys(["notepad", "open"], ("{path}",)),
}


def edit(terminal: Terminal, path: Path, line: int) -> None:
    if not (editor := os.environ.get("VISUAL", "").strip() or os.environ.get("EDITOR", "").strip()):
        raise EmberError(
            f"Open {path}:{line} in any editor. To have this key do it, set one before you start "
            'ember: `export EDITOR=nano`, or in PowerShell `$env:EDITOR = "notepad"`.'
        )
    try:
        command = split_command(editor)
        place = GO_TO_LINE.get(Path(command[0]).stem.lower(), ("+{line}", "{path}"))
        with terminal.lent():
            subprocess.run([*command, *(part.format(path=path, line=line) for part in place)])
    except (OSError, ValueError) as error:
        raise EmberError(
            f"Your editor `{editor}` did not start. Open {path}:{line} yourself."
        ) from error
