"""Say what a command did to the student's library."""

from collections.abc import Sequence
from pathlib import Path

from ..course.bodies import is_blank
from ..course.moves import moves
from ..course.snapshot import Gap
from ..workspace.edits import summary
from ..workspace.history import Change
from .items import NOTE, Item, say

NO_PLACE = "What you typed since is safe. One version of {} had no place, and is in {}"


def after_reset(change: Change | None, root: Path) -> list[Item]:
    if change is None:
        return [say("There is nothing to reset: that is blank already.")]
    done = say(f"R{change.what[1:]}. `ember undo` brings your code back.")
    return [done, *_kept(change, root, "The markers of {} were mended. What they held is in {}")]


def after_start(lent: Sequence[Gap], target: Gap) -> list[Item]:
    if not lent:
        return [say(f"Nothing needs lending: you can begin at {target.id}.")]
    return [
        say(f"Borrowed {summary(lent)}. You can begin at {target.id}."),
        say("`ember undo` takes this back, and `ember reset GAP` hands one back to be written."),
    ]


def after_undo(change: Change | None, root: Path) -> list[Item]:
    if change is None:
        return [say("There is nothing to undo.")]
    done = say(f"Undid `{change.what}`. `ember redo` takes this back.")
    return [done, *_kept(change, root, NO_PLACE)]


def after_redo(change: Change | None, root: Path) -> list[Item]:
    if change is None:
        return [say("There is no undo to take back.")]
    done = say(f"Did `{change.what}` again. `ember undo` takes it back.")
    return [done, *_kept(change, root, NO_PLACE)]


def after_update(change: Change | None, root: Path) -> list[Item]:
    if change is None:
        return [say("Your workspace has the newest course.")]
    done = say(f"Finished the {change.what}, with all your work kept. `ember undo` takes it back.")
    gone = _kept(change, root, "The gap {} is gone from its file. Your body is in {}")
    return [done, *_new_gaps(change), *gone]


def _new_gaps(change: Change) -> list[Item]:
    moved = moves(change.before, change.after)
    old = {moved.get(gap, gap).id for gap in change.before.gaps}
    new = sorted((gap for gap in change.after.gaps if gap.id not in old), key=lambda gap: gap.id)
    blank = [gap for gap in new if is_blank(change.after.text(gap))]
    items: list[Item] = []
    if moved:
        first = min(moved, key=lambda gap: gap.id)
        others = f", and {len(moved) - 1} more gaps have new ids" if len(moved) > 1 else ""
        items.append(say(f"{first.id} is now {moved[first].id}{others}."))
    if blank:
        skip = "To pass over those behind you, run `ember start` with the lesson that you are at."
        items.append(say(f"New to write: {summary(blank)}. {skip}"))
    if lent := [gap for gap in new if gap not in blank]:
        back = "`ember reset GAP` hands one over to be written."
        items.append(say(f"New, and borrowed so that your library works: {summary(lent)}. {back}"))
    return items


def _kept(change: Change, root: Path, sentence: str) -> list[Item]:
    kept = change.kept.items()
    return [say(sentence.format(name, path.relative_to(root)), NOTE) for name, path in kept]
