"""`ember export`."""

import shlex
from pathlib import Path

from ..errors import EmberError
from ..grading.exporting import package_of
from ..grading.progress import judging
from ..output.exported import package_files
from ..output.items import NOTE, say
from ..output.printing import show
from ..workspace.edits import summary
from ..workspace.files import refuse_unless_free, write_folder
from .common import open_workspace


def export(folder: Path) -> None:
    workspace = open_workspace()
    refuse_unless_free(folder)
    if folder.resolve().is_relative_to(workspace.folder.resolve()):
        raise EmberError("That is inside your library. Name a folder outside it.", str(folder))
    with judging(workspace) as judge:
        package = package_of(judge, workspace.read())
    write_folder(folder, package_files(package))
    place = shlex.quote(str(folder.resolve()))
    show(say(f"Exported your library. `python -m pip install {place}` installs it."))
    for kind, gaps in (("Borrowed", package.gaps("borrowed")), ("Unfinished", package.unfinished)):
        if gaps:
            show(say(f"{kind}: {summary(gaps)}. The README lists them.", NOTE))
