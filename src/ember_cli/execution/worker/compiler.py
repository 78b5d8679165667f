"""Compile a file a definition at a time, so that a save costs only the function that it changed."""

import __future__

import os
import re
import warnings
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from types import CodeType

DEFINITION = re.compile(rb"\n\r?\n\r?\n(?=def |class |@)")
"""Two blank lines before a definition. Files are cut there."""


@dataclass(frozen=True)
class Compiled:
    pieces: tuple[CodeType, ...]
    """Running these in order is running the file."""
    names: frozenset[str]
    """Every global name, attribute and module that the code mentions."""


def compile_whole(source: bytes, file: str, flags: int = 0) -> Compiled:
    try:
        code = compile(source, file, "exec", flags, dont_inherit=True, optimize=0)
    except (ValueError, RecursionError, MemoryError) as error:
        raise SyntaxError(str(error), (file, 1, 1, "")) from None
    return Compiled((code,), _names_in(code))


_compile_piece = lru_cache(maxsize=4096)(compile_whole)


@lru_cache(maxsize=512)
def compiled(source: bytes, file: str) -> Compiled:
    if os.path.isabs(file):  # The course's files do not change, and pieces take twice the memory.
        return compile_whole(source, file)
    pieces: list[CodeType] = []
    names: set[str] = set()
    lines_above = flags = 0
    try:
        for text in DEFINITION.split(source):
            piece = _compile_piece(text, file, flags)
            pieces.append(code := _moved_down(piece.pieces[0], lines_above))
            names |= piece.names
            flags |= code.co_flags & __future__.annotations.compiler_flag
            lines_above += len((text + b"\n").splitlines()) + 2
    except SyntaxError:  # It may be a string that was cut in two. If not, this tells the real line.
        return compile_whole(source, file)
    return Compiled(tuple(pieces), frozenset(names))


def precompile(source: bytes, file: str) -> None:
    with suppress(SyntaxError), warnings.catch_warnings(action="ignore"):
        compiled(source, file)


class Backlog:
    """Files to compile when there is time. One version of each will do: most of a file stays."""

    def __init__(self) -> None:
        self._waiting: dict[str, bytes | None] = {}
        self._done: set[str] = set()

    def add(self, sources: Mapping[str, bytes], paths: Iterable[str]) -> None:
        wanted = {**sources, **dict.fromkeys(path for path in paths if path.endswith(".py"))}
        self._waiting |= {file: wanted[file] for file in wanted.keys() - self._done}

    def compile_while(self, is_idle: Callable[[], bool]) -> None:
        while self._waiting and is_idle():
            file, source = self._waiting.popitem()
            self._done.add(file)
            with suppress(OSError):
                precompile(Path(file).read_bytes() if source is None else source, file)


def _moved_down(code: CodeType, lines: int) -> CodeType:
    if not lines:
        return code
    inner = (_moved_down(it, lines) if isinstance(it, CodeType) else it for it in code.co_consts)
    return code.replace(co_firstlineno=code.co_firstlineno + lines, co_consts=tuple(inner))


def _names_in(code: CodeType) -> frozenset[str]:
    inner = (_names_in(each) for each in code.co_consts if isinstance(each, CodeType))
    return frozenset(code.co_names).union(*inner)
