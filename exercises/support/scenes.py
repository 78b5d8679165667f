"""What the scenes of `ember play` share: whose code is running, dials, and text that fits."""

from collections.abc import Iterable, Sequence
from typing import Any

State = dict[str, Any]
ACROSS = {"left": -1, "right": 1}
UPWARDS = {"down": -1, "up": 1}
EIGHTHS_ACROSS = " ▏▎▍▌▋▊▉"


def credit(gaps: Sequence[str], own: Sequence[str], width: int) -> str:
    """One line on which of these gaps are the student's own, and which are on loan."""
    yours = [gap.partition(".")[2] for gap in gaps if gap in own]
    lent = [gap.partition(".")[2] for gap in gaps if gap not in own]
    groups = {"Your own": yours, "On loan:": lent}
    return first_that_fits(
        width,
        " ".join(f"{lead} {', '.join(names)}." for lead, names in groups.items() if names),
        f"Gaps: {len(yours)} your own, {len(lent)} on loan.",
        f"own {len(yours)}/{len(gaps)}",
    )


def first_that_fits(width: int, *wordings: str) -> str:
    """The first wording that is no wider than this, or else the last."""
    return next((wording for wording in wordings if len(wording) <= width), wordings[-1])


def fit(rows: Iterable[str], width: int, height: int) -> str:
    """The rows as one picture, less whatever would stick out."""
    return "\n".join([row[:width].rstrip() for row in rows][:height])


def turned(setting: float, settings: Sequence[float], notches: int) -> float:
    """The setting that lies this many notches further on. A dial stops at its ends."""
    place = settings.index(setting) + notches
    return settings[min(max(place, 0), len(settings) - 1)]


def bar(share: float, width: int) -> str:
    """A bar over this share of the width. One that is too long ends in an arrow."""
    if share > 1:
        return "█" * (width - 1) + "▶"
    whole, eighths = divmod(round(share * width * 8), 8)
    return ("█" * whole + EIGHTHS_ACROSS[eighths]).rstrip().ljust(width)
