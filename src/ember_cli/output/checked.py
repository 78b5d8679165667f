"""What `ember check` prints."""

from pathlib import Path

from ..grading.progress import Progress
from . import outline, verdicts
from .items import BLANK, GOOD, Item, say


def checked_lines(root: Path, progress: Progress) -> list[Item]:
    items: list[Item] = []
    many = len(progress.verdicts) > 1
    for gap, verdict in progress.verdicts.items():
        if many and (verdict.damage or verdict.status not in ("failing", "blocked")):
            items += [outline.gap_row(progress, gap), *verdicts.print_lines(verdict, 10)]
        else:
            items += verdicts.full_verdict(root, progress.course, verdict)
    if progress.is_done(*progress.course.gaps):
        return [*items, BLANK, *outline.finale(progress)]
    items += [say(f"Your ember can now {lab.can}.", GOOD) for lab in progress.finished_labs()[-1:]]
    return [*items, *outline.damage_lines(progress), outline.tally(progress)] if many else items
