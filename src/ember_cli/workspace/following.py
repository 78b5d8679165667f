"""When gaps and lessons get new ids, move what is stored about them along."""

from collections.abc import Callable, Mapping

from ..course.moves import lesson_moves, moves
from ..course.snapshot import Snapshot
from .files import write_whole
from .store import Store


def follow_moves(store: Store, before: Snapshot, after: Snapshot) -> None:
    if not (moved := moves(before, after)):
        return
    gaps, lessons = {old.id: new.id for old, new in moved.items()}, lesson_moves(moved, before)
    staying = {gap.id for gap in before.gaps} - gaps.keys()

    def new_name(name: str) -> str:
        """Of a gap, a lesson, a question (L02.1a2b3c4d) or a cell (L02_1a2b3c)."""
        if name in gaps or name in staying:
            return gaps.get(name, name)
        lesson = name.replace("_", ".").partition(".")[0]
        return lessons.get(lesson, lesson) + name.removeprefix(lesson)

    with store.changing() as state:
        state.hints, state.places = (
            _renamed(state.hints, new_name),
            _renamed(state.places, new_name),
        )
        state.answers = _renamed(state.answers, new_name)
        state.tries = _renamed(state.tries, new_name)
    _move_cells(store, new_name)


def _renamed[T](table: Mapping[str, T], new_name: Callable[[str], str]) -> dict[str, T]:
    """An entry that moves takes the place of one that was there."""
    staying = {name: value for name, value in table.items() if new_name(name) == name}
    return staying | {new_name(name): table[name] for name in table if name not in staying}


def _move_cells(store: Store, new_name: Callable[[str], str]) -> None:
    old = {path.stem: path.read_bytes() for path in store.cell_path("*").parent.glob("*.py")}
    new = _renamed(old, new_name)
    for name in (name for name in old if old[name] not in new.values()):
        store.keep(name, old[name])
    for name in (name for name in new if new[name] != old.get(name)):
        write_whole(store.cell_path(name), new[name])
    for name in old.keys() - new.keys():
        store.cell_path(name).unlink()
