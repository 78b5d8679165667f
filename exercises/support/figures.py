"""Tell a table's numbers from its text, whichever way they are written: 1,234.5 or 1.234,5."""

import math
import re
from collections.abc import Sequence

import numpy as np

from ember_cli.kit.milestone import Refusal
from exercises.support.sheets import Sheet

EMPTY = {"", "na", "n/a", "#n/a", "nan", "null", "\\n", "?", "-", "–", "—", "."}
EMPTY_NUMBER = EMPTY | {"none", "missing", "unknown"}
MARKS = {"point": ".", "comma": ","}
AROUND = " '$€£¥₹"
SPELLINGS = str.maketrans(
    {"−": "-", "–": "-", "\u00a0": " ", "\u202f": " ", "\u2009": " ", "’": "'"}
)
FEW_KINDS = 12
SHARE_OF_NUMBERS = 0.9
"""A column with many kinds of cell is one of numbers if at least this share of them are."""


def _pattern(mark: str, other: str) -> re.Pattern[str]:
    whole = rf"[1-9]\d{{0,2}}(?:[{other} ']\d{{2,3}})*[{other} ']\d{{3}}|\d*"
    return re.compile(rf"(?=[{mark}]?\d)({whole})(?:[{mark}](\d*))?([eE][-+]?\d+)?", re.ASCII)


PATTERNS = {".": _pattern(".", ","), ",": _pattern(",", ".")}


def number(cell: str, mark: str) -> float | None:
    """The cell's number with that decimal mark: nan if it is empty, and None if it is text."""
    if cell.casefold() in EMPTY_NUMBER:
        return math.nan
    text = cell.translate(SPELLINGS).strip(AROUND)
    if text[:1] + text[-1:] == "()":
        text = "-" + text[1:-1]
    sign, scale = "-" if text.startswith("-") else "", 100 if text.endswith("%") else 1
    digits = text.removeprefix(sign or "+").removesuffix("%").strip(AROUND)
    if not (found := PATTERNS[mark].fullmatch(digits)):
        return None
    whole, fraction, power = found.groups("")
    value = float(f"{sign}{''.join(filter(str.isdigit, whole))}.{fraction}0{power}") / scale
    return value if abs(value) < 1e100 else None


class Figures:
    """A sheet's columns as numbers. One decimal mark holds for all that could have either."""

    def __init__(self, sheet: Sheet, names: Sequence[str], mark: str | None) -> None:
        self._sheet = sheet
        self._readings = {name: _readings(sheet.column(name)) for name in names}
        shown = {_only_mark(each) for each in self._readings.values()} - {None}
        self.mark = mark or (shown.pop() if len(shown) == 1 else None)

    def holds_numbers(self, name: str) -> bool:
        values = min(self._readings[name].values(), key=_misses).values()
        filled = [value for value in values if value is None or not math.isnan(value)]
        needed = SHARE_OF_NUMBERS if len(filled) > FEW_KINDS else 1
        return bool(filled) and 1 - filled.count(None) / len(filled) >= needed

    def numbers(self, name: str) -> np.ndarray:
        sheet, readings = self._sheet, self._readings[name]
        cells, mark = sheet.column(name), _only_mark(readings) or self.mark
        comma = readings[","]
        for cell, line in zip(cells, sheet.lines):
            value = readings[mark or "."][cell]
            is_plain_csv = sheet.delimiter == "," and "," not in cell
            if value is None:
                raise Refusal(
                    f"Line {line} of {sheet.name} has {cell[:40]!r} among the numbers of {name!r}. "
                    "Mend or empty that cell, or leave the column out with `--ignore`."
                )
            if not (mark or is_plain_csv or math.isnan(value) or comma[cell] in (value, None)):
                raise Refusal(
                    f"Line {line} of {sheet.name} has {cell!r} under {name!r}, which may be "
                    f"{value:g} or {comma[cell]:g}. Add `--decimal point` or `--decimal comma`."
                )
        return np.array([readings[mark or "."][cell] for cell in cells], float)


Reading = dict[str, float | None]


def _readings(cells: list[str]) -> dict[str, Reading]:
    """For each decimal mark, what each kind of cell comes to."""
    point = {cell: number(cell, ".") for cell in set(cells)}
    comma = {cell: number(cell, ",") for cell in point if "." in cell or "," in cell}
    return {".": point, ",": point | comma}


def _misses(reading: Reading) -> int:
    return list(reading.values()).count(None)


def _only_mark(readings: dict[str, Reading]) -> str | None:
    """The mark with which more of a column's cells are numbers, if most of them then are."""
    better, worse = sorted(readings, key=lambda mark: _misses(readings[mark]))
    misses = _misses(readings[better])
    is_clear = misses < _misses(readings[worse]) and 2 * misses < len(readings[better])
    return better if is_clear else None
