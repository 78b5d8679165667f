"""Open a file in the student's own editor or, if none is set, in ours."""

import os
import subprocess
from pathlib import Path

from ..errors import EmberError
from ..execution.system import command_line, split_command
from ..output.items import NOTE, Item, say
from ..workspace.drafts import Draft
from ..workspace.workspace import Workspace
from .terminal import Terminal

GO_TO_LINE = {
    **dict.fromkeys(["code", "code-insiders", "codium", "cursor"], ("-g", "{path}:{line}")),
    **dict.fromkeys(["subl", "zed", "hx"], ("{path}:{line}",)),
    **dict.fromkeys(["pycharm", "charm", "kate"], ("--line", "{line}", "{path}")),
    **dict.fromkeys(["notepad", "open"], ("{path}",)),
}


def edit(terminal: Terminal, workspace: Workspace, path: Path, line: int) -> list[Item]:
    """Returns what there is to say afterwards."""
    if editor := os.environ.get("VISUAL", "").strip() or os.environ.get("EDITOR", "").strip():
        _start(editor, terminal, path, line)
        return []
    from .own_editor import OwnEditor  # Slow to import.

    own = OwnEditor(Draft(workspace, path))
    with terminal.lent():
        kept = own.run(line)
    return [say(f"That was not saved. A copy is in {kept}", NOTE)] if kept else []


def _start(editor: str, terminal: Terminal, path: Path, line: int) -> None:
    try:
        place = GO_TO_LINE.get(Path(split_command(editor)[0]).stem.lower(), ("+{line}", "{path}"))
        command = command_line(editor, [part.format(path=path, line=line) for part in place])
        with terminal.lent():
            subprocess.run(command)
    except (OSError, ValueError) as error:
        raise EmberError(
            f"Your editor `{editor}` did not start. Open {path}:{line} yourself."
        ) from error
