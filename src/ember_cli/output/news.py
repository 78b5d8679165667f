"""What a save has changed, beyond the gap on screen."""

from ..grading.watch_state import WatchState
from .items import BAD, GOOD, NOTE, Item, say
from .verdicts import headline, print_lines

WARNING = ("! ", NOTE)


def success_lines(state: WatchState) -> list[Item]:
    success = state.success
    if success is None or success.gap == state.awaited:
        return []
    items: list[Item] = [headline(success)]
    lab = state.course.lab_of(success.gap)
    if state.progress.is_done(*lab.gaps):
        items.append(say(f"Your ember can now {lab.can}.", GOOD, lead="  "))
    return items + print_lines(success, 3) if success.gap == state.edited else items


def warning_lines(state: WatchState) -> list[Item]:
    items: list[Item] = []
    if broken := [gap.id for gap in state.broken]:
        names = ", ".join(broken[:3]) + (f" and {len(broken) - 3} more" if broken[3:] else "")
        items.append(say(f"An edit broke {names}, which passed before.", BAD, lead=WARNING))
    if (damage := state.damage_elsewhere) and not state.error:
        items.append(say(str(damage.as_error()), BAD, lead=WARNING))
    if state.update_notice:
        items.append(say(state.update_notice, NOTE, lead=WARNING))
    return items
