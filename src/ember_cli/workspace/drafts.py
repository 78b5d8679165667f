"""A file that is open in the built-in editor. Saving never overwrites a change made elsewhere."""

import codecs
from contextlib import suppress
from pathlib import Path

from ..course.markers import parse
from ..course.snapshot import LARGEST_FILE, Snapshot
from ..errors import EmberError
from .files import write_whole
from .merge import Conflict, merge
from .workspace import Workspace


class Draft:
    def __init__(self, workspace: Workspace, path: Path) -> None:
        self._workspace, self._path = workspace, path
        self.name = path.relative_to(workspace.root).as_posix()
        self._opened = source = path.read_bytes()
        self._mark = codecs.BOM_UTF8 if source.startswith(codecs.BOM_UTF8) else b""
        self._newline = "\r\n" if 0 < source.count(b"\n") == source.count(b"\r\n") else "\n"
        if len(source) > LARGEST_FILE:
            raise EmberError("This file is over the limit of 1 MB. Use another editor.", self.name)
        try:
            self.text = source.decode("utf-8-sig").replace(self._newline, "\n")
        except UnicodeDecodeError as error:
            advice = "This file is not UTF-8. Save it as UTF-8 in the editor that wrote it."
            raise EmberError(advice, self.name) from error

    def _encoded(self, text: str) -> bytes:
        return self._mark + text.replace("\n", self._newline).encode(errors="replace")

    def loses_a_gap(self, text: str) -> bool:
        return bool(parse(self._opened).regions.keys() - parse(self._encoded(text)).regions.keys())

    def save(self, text: str) -> None:
        """Changes to other lines or gaps, made since it was opened, are merged in."""
        with self._workspace.store.lock():
            content = self._encoded(text)
            now = self._path.read_bytes() if self._path.exists() else self._opened
            if now != self._opened:
                content = self._merged(now, content)
            write_whole(self._path, content)

    def _merged(self, elsewhere: bytes, here: bytes) -> bytes:
        opened, theirs, ours = (Snapshot({self.name: it}) for it in (self._opened, elsewhere, here))
        edited = (gap for gap in ours.gaps if ours.body(gap) != opened.body(gap))
        if all(theirs.body(gap) in (opened.body(gap), ours.body(gap)) for gap in edited):
            with suppress(Conflict):
                if not (merged := merge(opened, theirs, ours)).orphaned:
                    return merged.library.files[self.name]
        raise EmberError("The same place was changed elsewhere, and that change stays.")

    def keep(self, text: str) -> str:
        """Put text that is not saved where it can be found again, and return that place."""
        path = self._workspace.store.keep(f"{self._path.stem}-unsaved", self._encoded(text))
        return path.relative_to(self._workspace.root).as_posix()
