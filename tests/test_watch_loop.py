"""The watch loop and the state that follows from its events, with a judge that runs no code."""

import subprocess
import sys
from queue import SimpleQueue
from unittest.mock import Mock

import pytest

from ember_cli.errors import EmberError
from ember_cli.grading.verdict import Verdict
from ember_cli.grading.watch_loop import Failed, Judged, Saved, Settled, WatchLoop
from ember_cli.grading.watch_state import WatchState
from ember_cli.workspace.damage import Damage
from ember_cli.workspace.workspace import Workspace
from tests.harness import COURSE, PATIENCE, ROOT

LINE, MSE, MAE, GRID = COURSE.gaps[:4]


def judged(gap, status, complete=True, **more):
    return Judged(Verdict(gap, status, 1, (), **more), complete)


class Watching:
    def __init__(self, root):
        self.events, self.judge = SimpleQueue(), Mock()
        self.judge.verdict = lambda library, gap, early: judged(gap, "todo").verdict
        self.library = (workspace := Workspace.open(root)).read()
        self.loop = WatchLoop(workspace, self.judge, self.library, self.events.put)

    def sweep(self):
        events = [self.events.get(timeout=PATIENCE)]
        while not isinstance(events[-1], Settled | Failed):
            events.append(self.events.get(timeout=PATIENCE))
        return events


@pytest.fixture
def watching(student):
    with (watching := Watching(student.root)).loop:
        assert [event.verdict.gap for event in watching.sweep()[:-1]] == COURSE.gaps
        yield watching


def test_a_loop_that_was_never_stopped_does_not_keep_python_alive(student):
    script = (
        "import pathlib, sys; from tests.test_watch_loop import Watching\n"
        "(watching := Watching(pathlib.Path(sys.argv[1]))).loop.__enter__(); watching.sweep()"
    )
    command = [sys.executable, "-c", script, student.root]
    assert subprocess.run(command, cwd=ROOT, timeout=PATIENCE).returncode == 0


def test_the_edited_gap_is_judged_first_and_each_gap_once(student, watching):
    student.put(mae="return 1")
    saved, *verdicts, _ = watching.sweep()
    assert saved == Saved(student.library(), MAE)
    assert [event.verdict.gap for event in verdicts] == [MAE, LINE, MSE, *COURSE.gaps[3:]]


def test_of_several_edited_gaps_the_one_on_screen_comes_first(student, watching):
    watching.loop.focus = MAE
    both = watching.library.with_bodies({MSE: "return 1", MAE: "return 2"})
    student.basics.write_bytes(both.files[MSE.file])
    assert watching.sweep()[0].edited == MAE


def test_a_half_written_file_is_never_reported(student, watching):
    whole = student.with_body("mse", "return 1")
    watching.loop.wake(watching.library.with_files({MSE.file: whole[:3000]}))
    student.basics.write_bytes(whole)
    assert watching.sweep()[0] == Saved(student.library(), MSE)


def test_an_error_is_reported_and_the_next_save_is_judged(student, watching):
    usual, watching.judge.verdict = watching.judge.verdict, Mock(side_effect=EmberError("No."))
    student.put(mse="return 1")
    assert watching.sweep()[-1].error.message == "No."
    watching.judge.verdict = usual
    student.put(mse="return 2")
    assert watching.sweep()[-1] == Settled()


def state_after(*events):
    state = WatchState(COURSE, COURSE.handout)
    for event in events:
        state.update(event)
    return state


def test_the_edited_gap_is_shown_until_it_passes():
    events = [judged(LINE, "todo"), Saved(COURSE.handout, MAE), judged(MAE, "failing")]
    assert state_after(*events).shown == MAE
    passed = state_after(*events, Saved(COURSE.handout, MAE), judged(MAE, "passed"))
    assert (passed.shown, passed.success.gap) == (LINE, MAE)


def test_a_blocked_gap_shows_the_one_to_blame():
    state = state_after(Saved(COURSE.handout, GRID), judged(GRID, "blocked", blame=MSE))
    assert (state.shown, state.blocked_by(MSE).gap) == (MSE, GRID)


def test_half_a_verdict_counts_only_for_the_gap_that_is_awaited():
    state = state_after(Saved(COURSE.handout, MSE), judged(MAE, "failing", complete=False))
    assert (state.awaited, state.progress.verdicts) == (MSE, {})


def test_a_gap_that_passed_and_fails_is_broken_but_a_reset_one_is_not():
    passes = [judged(LINE, "passed"), judged(MSE, "passed")]
    assert state_after(*passes, judged(LINE, "failing"), judged(MSE, "todo")).broken == [LINE]


def test_damage_is_an_error_only_on_the_gap_that_is_shown():
    damage = Damage("ember/basics.py", 3, "Mend it.")
    elsewhere = state_after(judged(LINE, "todo"), judged(GRID, "failing", damage=damage), Settled())
    assert (elsewhere.error, elsewhere.damage_elsewhere) == (None, damage)
    assert state_after(judged(LINE, "failing", damage=damage)).error.line == 3


def test_a_project_that_must_run_again_is_judged_last(student, watching):
    student.put(learn_electricity="return 1")
    watching.sweep()
    watching.judge.recall.return_value = None
    student.put(mae="return 1")
    _, *verdicts, _ = watching.sweep()
    assert verdicts[-1].verdict.gap.name == "learn_electricity"
    assert len(verdicts) == len(COURSE.gaps)
