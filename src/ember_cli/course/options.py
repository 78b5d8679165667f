"""The options that a milestone declares, and the values that a student gives them."""

import re
from contextlib import suppress
from dataclasses import dataclass

from ..errors import EmberError
from .tables import Table

OPTION_KEYS = ("name", "help", "least", "most", "default", "for_prompt")
TAKEN = ("seed", "text", "prompt", "model", "resume", "json", "help")


@dataclass(frozen=True)
class Option:
    name: str
    help: str
    least: float
    most: float
    """If both bounds are whole numbers, so is the value."""
    default: float | None
    for_prompt: bool

    @property
    def is_whole(self) -> bool:
        return isinstance(self.least, int) and isinstance(self.most, int)

    @property
    def range(self) -> str:
        return f"from {self.least:,} to {self.most:,}"

    def read(self, typed: str) -> float:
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
    default = number("default") if "default" in table.values else None
    option = Option(
        name,
        table.get("help", str),
        number("least"),
        number("most"),
        default,
        table.get("for_prompt", bool, False),
    )
    if not option.least <= (option.least if default is None else default) <= option.most:
        raise table.error(f"The option {name} needs least <= default <= most.")
    return option
