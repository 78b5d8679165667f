"""The three-way merge behind `update` and `undo`."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ember_cli.course.snapshot import Snapshot
from ember_cli.workspace.merge import Conflict, merge

NAME = "ember/a.py"


def library(*lines):
    """A library of one file. A pair stands for a function with a gap: its name and its body."""
    gap = "def {0}():\n    # --- gap L01.{0} ---\n    {1}\n    # --- end ---"
    text = "".join(f"{gap.format(*line) if isinstance(line, tuple) else line}\n" for line in lines)
    return Snapshot({NAME: text.encode()})


def test_both_sides_changes_arrive():
    base = library("a = 1", ("f", "pass"), "b = 2")
    mine = library("import os", "a = 1", ("f", "return 1"), "b = 2")
    new = library("a = 10", ("f", "pass"), "b = 2", ("g", "pass"))
    merged = merge(base, mine, new)
    assert merged.library == library(
        "import os", "a = 10", ("f", "return 1"), "b = 2", ("g", "pass")
    )
    assert not merged.orphaned


def test_the_same_line_changed_in_two_ways_is_a_conflict_at_that_line():
    with pytest.raises(Conflict, match=r"yours: b = 3\n  other: b = 4") as caught:
        merge(*(library("a = 1", f"b = {number}") for number in (2, 3, 4)))
    assert caught.value.line == 2


def test_the_same_change_on_both_sides_is_made_once():
    both = library("a = 1", "b = 2")
    assert merge(library("a = 1"), both, both).library == both


def test_a_body_that_loses_its_gap_or_its_place_is_orphaned():
    gone = merge(library(("f", "pass")), library(("f", "return 1")), library("a = 1"))
    assert gone.orphaned == {"L01.f": b"    return 1\n"}
    taken = merge(*(library(("f", body)) for body in ("pass", "return 1", "return 2")))
    assert taken.library == library(("f", "return 1"))
    assert taken.orphaned == {"L01.f": b"    return 2\n"}


def test_line_ends_and_a_byte_order_mark_stay_the_students():
    def windows(each):
        return Snapshot({NAME: b"\xef\xbb\xbf" + each.files[NAME].replace(b"\n", b"\r\n")})

    base, new = library("a = 1"), library("a = 1", ("f", "pass"))
    assert merge(base, windows(base), new).library == windows(new)


@given(st.lists(st.sampled_from(["keep", "add", "change", "drop", "insert"]), max_size=12))
def test_added_lines_survive_any_change_to_the_others(steps):
    base, mine, new, both = [], [], [], []
    for number, step in enumerate(steps):
        old, own = [f"a{number} = 0"], [f"mine{number} = 0"] if step == "add" else []
        changed = {"change": [f"a{number} = 1"], "drop": [], "insert": [*old, f"b{number} = 0"]}
        fence = [f"fence{number} = 0"]
        base += old + fence
        mine += old + own + fence
        new += changed.get(step, old) + fence
        both += changed.get(step, old) + own + fence
    assert merge(library(*base), library(*mine), library(*new)).library == library(*both)
