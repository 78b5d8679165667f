"""Texts and tables of the student's own, which milestones read and write."""

import unicodedata
from pathlib import Path

from ..errors import EmberError
from .files import write_whole
from .workspace import Workspace

LARGEST = 20_000_000
ENCODINGS = ["utf-8", "windows-1252"]
"""Tried in this order, unless a byte-order mark says UTF-16."""


def read_document(path: Path) -> str:
    import logging

    from bs4.dammit import UnicodeDammit  # Slow to import, and few commands read a document.

    logging.getLogger("bs4.dammit").disabled = True  # The errors below say it better.
    if not path.is_file():
        raise EmberError("There is no such file. Check its name and its folder.", str(path))
    if path.stat().st_size > LARGEST:
        raise EmberError(f"This is over the limit of {LARGEST // 10**6} MB. Use a part.", str(path))
    found = UnicodeDammit(path.read_bytes(), user_encodings=ENCODINGS)
    text = found.unicode_markup or ""
    if not text.strip():
        raise EmberError("This file is empty. Name another.", str(path))
    if found.contains_replacement_characters or "\0" in text:
        raise EmberError("This is not plain text. Save it as text or CSV, in UTF-8.", str(path))
    return unicodedata.normalize("NFC", text.replace("\r\n", "\n").replace("\r", "\n"))


def encoded(text: str) -> bytes:
    """Without a byte-order mark, Excel misreads all that is not ASCII."""
    return text.encode("ascii" if text.isascii() else "utf-8-sig", "replace")


def write_document(workspace: Workspace, path: Path, text: str) -> Path | None:
    """Returns where the file's earlier content is kept, if it had other content."""
    content, kept = encoded(text), None
    if path.is_file() and (old := path.read_bytes()) != content:
        kept = workspace.store.keep(path.stem, old, path.suffix).relative_to(workspace.root)
    write_whole(path, content)
    return kept


def refuse_as_output(path: Path, inputs: list[Path]) -> None:
    """Ahead of the long work, whose result would otherwise have nowhere to go."""
    if not path.parent.is_dir() or (path.exists() and not path.is_file()):
        raise EmberError("No file can be written there. Name one in a folder of yours.", str(path))
    if path.exists() and any(path.samefile(each) for each in inputs):
        raise EmberError("This file is being read. Name a new one for the result.", str(path))
