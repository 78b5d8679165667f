"""A problem report to paste, free of home paths."""

import platform
from importlib.metadata import version
from pathlib import Path

from .. import __version__
from ..errors import EmberError
from ..grading.verdict import Verdict
from ..workspace.workspace import Workspace
from .items import BLANK, Item, line
from .printing import error_lines, lay_out
from .verdicts import full_verdict

LIBRARIES = ("pytest", "numpy", "rich", "typer", "watchdog")


def report(
    workspace: Workspace | None, found: list[tuple[Verdict, str]] | EmberError
) -> list[Item]:
    """`found` holds each gap's verdict and body, or what kept ember from getting them."""
    items: list[Item] = [
        line(f"ember {__version__}, Python {platform.python_version()}, {platform.platform()}"),
        line(", ".join(f"{name} {version(name)}" for name in LIBRARIES)),
    ]
    if workspace and (stamp := workspace.course.version):
        items.append(line(f"course {workspace.course.title} {stamp.number} ({stamp.fingerprint})"))
    if isinstance(found, EmberError):
        items += error_lines(found)
    elif workspace:
        for verdict, body in found:
            items += [BLANK, *full_verdict(workspace.root, workspace.course, verdict)]
            items += [line("The body:"), line(body.rstrip(), lead="    ")]
    text = "\n".join(lay_out(items, 10_000, styled=False))
    private = {workspace.root: "."} if workspace else {}
    for path, stand_in in (private | {Path.home().resolve(): "~", Path.home(): "~"}).items():
        if path.parent != path:
            text = text.replace(str(path), stand_in).replace(repr(str(path))[1:-1], stand_in)
    return [line(text)]
