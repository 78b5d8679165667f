"""Read a table as people save it from a spreadsheet, and write one that a spreadsheet opens."""

import csv
import io
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from ember_cli.kit.milestone import File, Refusal
from ember_cli.kit.sheets import inert

DELIMITERS = ",;\t|"
HEADER_WITHIN = 50
MOST_ROWS, MOST_COLUMNS = 500_000, 1_000
TOTAL = re.compile(r"(grand |sub)?totals?:?", re.IGNORECASE)


def plain_name(name: str) -> str:
    """The same for "Body mass", "body_mass" and "BODY  MASS "."""
    return " ".join(name.replace("_", " ").casefold().split())


def listed(names: Sequence[str], most: int = 12) -> str:
    shown = ", ".join(" ".join(name.split())[:30] for name in names[:most])
    return shown + (f" and {len(names) - most} more" if names[most:] else "")


@dataclass
class Sheet:
    name: str
    delimiter: str
    header: list[str]
    rows: list[list[str]]
    lines: list[int]
    """Where in the file each row ends."""

    def place(self, name: str) -> int:
        wanted = plain_name(name)
        places = [place for place, it in enumerate(self.header) if plain_name(it) == wanted]
        if not places:
            names = listed([it for it in self.header if it.strip()])
            raise Refusal(f"{self.name} has no column {name!r}. It has: {names}.")
        if len(places) > 1:
            raise Refusal(f"{self.name} has two columns named {name!r}. Rename one.")
        return places[0]

    def column(self, name: str) -> list[str]:
        place = self.place(name)
        return [row[place].strip() for row in self.rows]


def read_sheet(file: File, expected: Sequence[str]) -> Sheet:
    """The header is the row near the top that has most of the expected names."""
    delimiter, above = _find_header(file, {plain_name(name) for name in expected})
    reader = csv.reader(io.StringIO(file.text), delimiter=delimiter, skipinitialspace=True)
    header = next(islice(reader, above, None))
    if len(header) > MOST_COLUMNS:
        raise Refusal(f"{file.name} has {len(header):,} columns. The limit is {MOST_COLUMNS:,}.")
    sheet = Sheet(file.name, delimiter, header, [], [])
    _read_rows(sheet, file.text.split("\n", reader.line_num)[reader.line_num :], reader.line_num)
    _drop_footer(sheet)
    while not sheet.header[-1].strip() and not any(row[-1] for row in sheet.rows):
        for row in sheet.header, *sheet.rows:
            row.pop()
    if not sheet.rows:
        raise Refusal(f"{file.name} has no rows under its header.")
    return sheet


def _find_header(file: File, expected: set[str]) -> tuple[str, int]:
    """The delimiter, and how many rows stand above the header."""
    fits = {}
    for delimiter in DELIMITERS:
        rows = csv.reader(io.StringIO(file.text), delimiter=delimiter, skipinitialspace=True)
        with suppress(csv.Error):
            for above, row in enumerate(islice(rows, HEADER_WITHIN)):
                names = [plain_name(cell) for cell in row if cell.strip()]
                words = sum(any(map(str.isalpha, name)) for name in names)
                fits[delimiter, above] = len(expected.intersection(names)), words, len(names)
    if not fits or not max(fits.values())[-1]:
        raise Refusal(f"{file.name} has no row of column names in its first {HEADER_WITHIN}.")
    return max(fits, key=fits.__getitem__)


def _read_rows(sheet: Sheet, rest: list[str], above: int) -> None:
    settings = {"delimiter": sheet.delimiter, "skipinitialspace": True, "strict": True}
    reader, width, line = (
        csv.reader(io.StringIO("".join(rest)), **settings),
        len(sheet.header),
        above,
    )
    try:
        for row in reader:
            line = above + reader.line_num
            if row == sheet.header or not any(map(str.strip, row)):
                continue
            if any(map(str.strip, row[width:])):
                raise Refusal(
                    f"Line {line} of {sheet.name} has {len(row)} cells, and the header {width}. "
                    f"A cell that holds {sheet.delimiter!r} needs quotes around it."
                )
            if len(sheet.rows) == MOST_ROWS:
                raise Refusal(f"{sheet.name} has over {MOST_ROWS:,} rows, the limit. Use a part.")
            sheet.rows.append(row[:width] + [""] * (width - len(row)))
            sheet.lines.append(line)
    except csv.Error as error:
        raise Refusal(
            f"{sheet.name} cannot be read from line {line + 1} on. Is a quote left open? ({error})"
        ) from error


def _drop_footer(sheet: Sheet) -> None:
    """Leave out a row of totals, and notes under the table: sentences that stand alone."""
    while sheet.rows:
        first, *others = (cell.strip() for cell in sheet.rows[-1] if cell.strip())
        is_alone = not others and len(sheet.header) > 2 and first == sheet.rows[-1][0].strip()
        is_note = is_alone and (" " in first or first.startswith("#"))
        if not (is_note or TOTAL.fullmatch(first)):
            return
        if any(first == row[0].strip() for row in sheet.rows[:-1]):
            return  # Other rows have it too, so it is a category.
        del sheet.rows[-1], sheet.lines[-1]


def with_last_column(sheet: Sheet, name: str, cells: Sequence[str]) -> str:
    """The table as text, with no cell that a spreadsheet would run."""
    writer = csv.writer(text := io.StringIO(), delimiter=sheet.delimiter, lineterminator="\n")
    for row, last in zip([sheet.header, *sheet.rows], [name, *cells], strict=True):
        writer.writerow(map(inert, [*row, last]))
    return text.getvalue()
