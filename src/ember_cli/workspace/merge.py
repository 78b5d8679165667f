"""Carry a change over to a library that the student has edited since. Update and undo both do."""

import codecs
from collections.abc import Iterator
from dataclasses import dataclass, field
from difflib import SequenceMatcher

from ..course.bodies import is_blank, is_same_code
from ..course.functions import syntax_error
from ..course.markers import parse
from ..course.moves import moves, with_new_ids
from ..course.snapshot import Gap, Snapshot
from ..errors import EmberError


@dataclass(frozen=True)
class _Piece:
    """A line, or a whole gap. Lines compare without their trailing space, and gaps by their id."""

    key: bytes
    content: bytes = field(compare=False)
    is_gap: bool = False


class Conflict(EmberError):
    """The student and the change both altered the same given lines."""


@dataclass
class Merged:
    library: Snapshot
    orphaned: dict[str, bytes] = field(default_factory=dict)
    """Bodies that have no place in it, by their gap's id."""


def merge(base: Snapshot, mine: Snapshot, new: Snapshot) -> Merged:
    """`mine` with the change from `base` to `new`. What the student wrote stays byte for byte."""
    moved = moves(base, new)
    base, mine = with_new_ids(base, moved), with_new_ids(mine, moved)
    names = base.changed_files(new)
    files = {name: source for name, source in mine.files.items() if name not in names}
    for name in names:
        sources = (library.files.get(name) for library in (base, mine, new))
        if (source := _merge_file(name, *sources)) is not None:
            files[name] = source
    merged = Merged(Snapshot(files))

    def gaps_of(library: Snapshot, *within: Snapshot) -> dict[str, Gap]:
        """Its gaps in the changed files that one of `within` has, by their ids."""
        shared = {name for name in names if any(name in each.files for each in within)}
        return {gap.id: gap for gap in library.gaps if gap.file in shared}

    old_gaps, own_gaps, new_gaps = gaps_of(base, base), gaps_of(mine, base, new), gaps_of(new, new)
    places = gaps_of(merged.library, new)
    for gap_id in own_gaps.keys() | new_gaps.keys():
        own, coming, place = own_gaps.get(gap_id), new_gaps.get(gap_id), places.get(gap_id)
        old_text = base.text(old_gaps[gap_id]) if gap_id in old_gaps else None
        if own and (
            old_text is None or not is_same_code(mine.text(own), old_text)
        ):  # The student's body wins.
            if place and coming:
                merged.library = _carry(mine, own, merged.library, place)
            else:
                merged.orphaned[gap_id] = mine.body(own)
            if coming and new.text(coming) not in (old_text, mine.text(own)):
                _orphan_unless_blank(merged, new, coming)
        elif coming and new.text(coming) != old_text:
            if place:
                merged.library = _carry(new, coming, merged.library, place)
            else:
                _orphan_unless_blank(merged, new, coming)
    return merged


def _orphan_unless_blank(merged: Merged, library: Snapshot, gap: Gap) -> None:
    if not is_blank(text := library.text(gap)) or "#" in text:
        merged.orphaned[gap.id] = merged.orphaned.get(gap.id, b"") + library.body(gap)


def _carry(source: Snapshot, gap: Gap, target: Snapshot, place: Gap) -> Snapshot:
    a, b = source.region(gap), target.region(place)
    if (a.indent, a.newline) == (b.indent, b.newline):
        return target.with_bodies({place: source.body(gap)})
    return target.with_bodies({place: source.text(gap)})


def _merge_file(
    name: str, base: bytes | None, mine: bytes | None, new: bytes | None
) -> bytes | None:
    """The file's given lines, merged. None stands for a file that is not there."""
    if mine is None or mine == base:
        return new
    old, own, coming = (_pieces(source or b"") for source in (base, mine, new))
    if new is None:
        return None if own == old else mine
    if base is None and own != coming:
        raise Conflict("The course now has a file of this name too. Rename yours.", name)
    newline = b"\r\n" if b"\r\n" in mine else b"\n"
    own_gaps = {piece: piece for piece in own if piece.is_gap}
    coming = [own_gaps.get(piece) or _with_newline(piece, newline) for piece in coming]
    lines = [piece.content for piece in _merge_pieces(name, old, own, coming)]
    lines[:-1] = [line if line.endswith(b"\n") else line + newline for line in lines[:-1]]
    if mine.startswith(codecs.BOM_UTF8):
        lines.insert(0, codecs.BOM_UTF8)
    result = b"".join(lines)
    if _is_sound(mine, name) and _is_sound(new, name) and not _is_sound(result, name):
        raise Conflict("The new lines do not fit among yours: is the file indented anew?", name)
    return result


def _with_newline(piece: _Piece, newline: bytes) -> _Piece:
    content = piece.content.replace(b"\r\n", b"\n").replace(b"\n", newline)
    return _Piece(piece.key, content, piece.is_gap)


def _is_sound(source: bytes, name: str) -> bool:
    return not parse(source).problems and not syntax_error(source, name)


def _merge_pieces(
    name: str, old: list[_Piece], own: list[_Piece], new: list[_Piece]
) -> Iterator[_Piece]:
    """Keep the pieces that all three share, and settle each stretch between two of them."""
    in_own, in_new = _places_in(own, old), _places_in(new, old)
    shared = [(place, in_own[place], in_new[place]) for place in in_own if place in in_new]
    old_from = own_from = new_from = 0
    for old_to, own_to, new_to in [*shared, (len(old), len(own), len(new))]:
        mine, theirs = own[own_from:own_to], new[new_from:new_to]
        if (between := _choose(old[old_from:old_to], mine, theirs)) is None:
            line = 1 + sum(piece.content.count(b"\n") for piece in own[:own_from])
            shown = "".join(
                f"\n  {side}: {piece.content.decode(errors='replace').splitlines()[0]}"
                for side, pieces in {"yours": mine, "other": theirs}.items()
                for piece in pieces[:5]
            )
            raise Conflict(
                f"You changed given lines here that would change too.{shown}", name, line
            )
        yield from between
        yield from own[own_to : own_to + 1]
        old_from, own_from, new_from = old_to + 1, own_to + 1, new_to + 1


def _places_in(edited: list[_Piece], old: list[_Piece]) -> dict[int, int]:
    """Where each piece of `old` that survived the edit is now."""
    blocks = SequenceMatcher(None, old, edited, autojunk=False).get_matching_blocks()
    return {block.a + step: block.b + step for block in blocks for step in range(block.size)}


def _choose(old: list[_Piece], own: list[_Piece], new: list[_Piece]) -> list[_Piece] | None:
    """What a stretch becomes, or None for a conflict."""
    if new in (old, own):
        return own
    # The student only added lines around these, as with an import beside one that changes.
    for at in reversed(range(len(own) - len(old) + 1)):
        if own[at : at + len(old)] == old:
            return own[:at] + new + own[at + len(old) :]
    return None


def _pieces(source: bytes) -> list[_Piece]:
    source = source.removeprefix(codecs.BOM_UTF8)

    def lines(part: bytes) -> list[_Piece]:
        return [_Piece(line.rstrip(), line) for line in part.splitlines(keepends=True)]

    pieces, done = [], 0
    for gap_id, region in parse(source).regions.items():
        pieces += lines(source[done : region.head])
        pieces.append(_Piece(gap_id.encode(), source[region.head : region.tail], is_gap=True))
        done = region.tail
    return pieces + lines(source[done:])
