"""Compiled code that one worker leaves for the next, filed under a hash of its source."""

import marshal
import os
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from types import CodeType

from ...course.snapshot import digest

FOLDER = Path("code").resolve()
"""In the scratch folder, which is where the supervisor and each worker start."""
MOST_FILES = 2_000


def compile_source(source: bytes, name: str) -> CodeType:
    try:
        return compile(source, name, "exec", dont_inherit=True, optimize=0)
    except (ValueError, RecursionError, MemoryError) as error:
        raise SyntaxError(str(error), (name, 1, 1, "")) from None


@lru_cache(maxsize=256)
def compiled(source: bytes, name: str) -> CodeType:
    path = FOLDER / digest(name.encode(errors="replace"), source)
    with suppress(OSError, EOFError, ValueError):  # A killed worker may have left half a file.
        code: CodeType = marshal.loads(path.read_bytes())
        return code
    code = compile_source(source, name)
    with suppress(OSError):
        FOLDER.mkdir(exist_ok=True)
        path.write_bytes(marshal.dumps(code))
    return code


def prune() -> None:
    """Start afresh once a long day of saves has filled the folder."""
    with suppress(OSError):
        if len(names := os.listdir(FOLDER)) > MOST_FILES:
            for name in names:
                (FOLDER / name).unlink()
