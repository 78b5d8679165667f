"""The options that a milestone declares, and the values that a student gives them."""

import re
from contextlib import suppress
from typing import NamedTuple

from ..errors import EmberError
from .tables import Table

OPTION_KEYS = ("name", "help", "kind", "least", "most", "default", "for_prompt")
TAKEN = ("seed", "text", "prompt", "model", "resume", "json", "help")
KINDS = ("number", "text", "file", "output")


class Option(NamedTuple):
    name: str
    help: str
    for_prompt: bool
    kind: str
    least: float = 0
    most: float = 0
    """If both bounds are whole numbers, so is the value."""
    default: float | None = None

    @property
    def is_whole(self) -> bool:
        return isinstance(self.least, int) and isinstance(self.most, int)

    @property
    def range(self) -> str:
        return f"from {self.least:,} to {self.most:,}"

    def read(self, typed: str) -> float | str:
        if self.kind != "number":
            if not typed:
                raise EmberError(f"`--{self.name}` needs a value after it.")
            return typed
        with suppress(ValueError):
            value = int(typed) if self.is_whole else float(typed)
            if self.least <= value <= self.most:
                return value
        kind = "a whole number" if self.is_whole else "a number"
        raise EmberError(f"`--{self.name}` takes {kind} {self.range}, not {typed[:40]!r}.")


def read_option(table: Table) -> Option:
    def number(key: str) -> float:
        value = table.values.get(key)
        return value if type(value) is int else table.get(key, float)

    name = table.get("name", str)
    if not re.fullmatch(r"[a-z][a-z0-9-]*", name) or name in TAKEN:
        raise table.error(f"An option is named like top-k, and not {', '.join(TAKEN)}: {name!r}.")
    if (kind := table.get("kind", str, "number")) not in KINDS:
        raise table.error(f"An option's kind is one of {', '.join(KINDS)}, not {kind!r}.")
    option = Option(name, table.get("help", str), table.get("for_prompt", bool, False), kind)
    if kind != "number":
        table.only("name", "help", "kind", "for_prompt")
        return option
    default = number("default") if "default" in table.values else None
    option = option._replace(least=number("least"), most=number("most"), default=default)
    if not option.least <= (option.least if default is None else default) <= option.most:
        raise table.error(f"The option {name} needs least <= default <= most.")
    return option
