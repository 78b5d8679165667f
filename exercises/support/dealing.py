"""The check that examples which were dealt into groups are all still there."""

from collections.abc import Sequence
from typing import Any

from ember_cli.kit.checks import require
from ember_cli.kit.values import show

__tracebackhide__ = True


def expect_each_once(
    what: str, groups: Sequence[Any], rows: Sequence[Sequence[float]], ys: Sequence[float]
) -> None:
    """Fail unless the groups, each (rows, targets), hold just these examples, in any order."""
    dealt = [(list(row), y) for group in groups for row, y in zip(*group)]
    require(
        all(len(group_rows) == len(group_ys) for group_rows, group_ys in groups)
        and sorted(dealt) == sorted(zip(map(list, rows), ys)),
        f"{what}\ngot       {show(groups)}\n"
        "Every example should be there exactly once, and every row with its own target.",
    )
