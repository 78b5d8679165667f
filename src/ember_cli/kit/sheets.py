"""Cells for a file that a spreadsheet will open."""

import re

FORMULA = re.compile(r"\s*(?![-+]?[\d.,]+([eE][-+]?\d+)?$)[-+=@].|[\t\r]", re.DOTALL)


def inert(cell: str) -> str:
    """With an apostrophe in front, if a spreadsheet would run it as a formula."""
    return f"'{cell}" if FORMULA.match(cell) else cell
