"""The teacher's cache folder, and what all the processes of all markings share in it."""

import os
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path

from ..workspace.files import write_whole


def cache_folder() -> Path:
    return Path(os.environ.get("EMBER_CACHE") or user_cache_path("ember"))


class MistakeStorage:
    """Keeps how the course's known mistakes behave, and nothing that comes of a hand-in."""

    def __init__(self) -> None:
        self._folder = cache_folder() / "mistakes"

    def read_cached(self, name: str) -> bytes:
        with suppress(OSError):
            return (self._folder / name).read_bytes()
        return b""

    def write_cached(self, name: str, content: bytes) -> None:
        if name.endswith(".mistakes.json"):
            with suppress(OSError):
                write_whole(self._folder / name, content, durable=False)
