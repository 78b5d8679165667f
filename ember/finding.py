"""Fetch a name from another of the library's files at the moment when it is first asked for."""

from importlib import import_module
from typing import Any


def fetch(name: str, homes: dict[str, list[str]]) -> Any:
    """Return the file of that name, or else the thing from the file that lists it."""
    file = name if name in homes else next(file for file in homes if name in homes[file])
    module = import_module(f".{file}", __package__)
    return module if name == file else getattr(module, name)
