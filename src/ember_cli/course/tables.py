"""Read a course's TOML files, and refuse a faulty one with its name and the cause."""

import tomllib
from pathlib import Path
from typing import Any

from ..errors import EmberError

KINDS = {
    str: "text",
    int: "a whole number",
    float: "a number",
    bool: "true or false",
    list: "a list",
    dict: "a table",
}


def read_text(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise EmberError(
            f"This course file cannot be read: {error.strerror}.", str(path)
        ) from error
    except UnicodeDecodeError as error:
        raise EmberError("This course file is not UTF-8. Save it as UTF-8.", str(path)) from error


class Table:
    """A TOML table whose values are taken out by name and type."""

    def __init__(self, values: dict[str, Any], path: Path) -> None:
        self.values, self.path = values, path

    @classmethod
    def read(cls, path: Path) -> Table:
        try:
            return cls(tomllib.loads(read_text(path)), path)
        except tomllib.TOMLDecodeError as error:
            raise EmberError(f"This is not valid TOML: {error}.", str(path)) from error

    def error(self, message: str) -> EmberError:
        return EmberError(message, str(self.path))

    def only(self, *keys: str) -> Table:
        for key in sorted(self.values.keys() - keys):
            raise self.error(f"`{key}` is not a known key. Here they are: {', '.join(keys)}.")
        return self

    def get[T](self, key: str, kind: type[T], default: T | None = None) -> T:
        value = self.values.get(key, default)
        if value is None:
            raise self.error(f"`{key}` is missing. Add it, as {KINDS[kind]}.")
        return self._checked(f"`{key}`", value, kind)

    def each[T](self, key: str, kind: type[T], default: list[T] | None = None) -> tuple[T, ...]:
        values = self.get(key, list, default)
        return tuple(self._checked(f"Each item of `{key}`", value, kind) for value in values)

    def tables(self, key: str, *keys: str) -> list[Table]:
        return [Table(values, self.path).only(*keys) for values in self.each(key, dict, [])]

    def _checked[T](self, what: str, value: Any, kind: type[T]) -> T:
        value = float(value) if kind is float and type(value) is int else value
        if type(value) is not kind:
            raise self.error(f"{what} must be {KINDS[kind]}, not {value!r}.")
        return value
