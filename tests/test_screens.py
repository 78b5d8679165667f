"""The screens' state, with no terminal and no threads."""

from concurrent.futures import Future

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from rich.text import Text as RichText

from ember_cli.grading.verdict import Verdict
from ember_cli.grading.watch_loop import Judged, Saved
from ember_cli.grading.watch_state import WatchState
from ember_cli.tui.events import Key, Text, Tick
from ember_cli.tui.key_guard import ALONE_SECONDS, KeyGuard
from ember_cli.tui.navigator import Navigator
from ember_cli.tui.screen import Edit, Learn, Quit
from ember_cli.tui.session import Session
from ember_cli.tui.text_field import TextField
from ember_cli.workspace.workspace import Workspace
from tests.harness import COURSE


class Jobs(list):
    """Takes the place of the background thread, and runs nothing."""

    def submit(self, work):
        self.append(Future())
        return self[-1]


def navigator_for(student):
    workspace = Workspace.open(student.root)
    navigator = Navigator(Session(workspace, WatchState(COURSE, workspace.read()), Jobs()))
    for gap in COURSE.gaps:
        navigator.hear(Judged(Verdict(gap, "todo", 1, ()), True))
    return navigator


@pytest.fixture
def app(student):
    student.put(predict_line="return 700")
    return navigator_for(student)


def press(app, *keys):
    return [app.update(Key(key)) for key in keys][-1]


def text(app):
    return " ".join(RichText.from_ansi("\n".join(app.top.render())).plain.split())


def test_rendering_starts_no_job_and_changes_no_state(app):
    app.follow(Learn(COURSE.lessons[0]))
    for _ in range(30):
        app.top.turn_page()
        jobs, fields = len(app.session.background), [dict(vars(app.top)), dict(vars(app.session))]
        assert app.top.render() == app.top.render()
        assert (len(app.session.background), [vars(app.top), vars(app.session)]) == (jobs, fields)
        app.update(Tick())
    assert app.session.background


def test_a_reset_asks_first_and_its_report_outlasts_keys_and_its_own_save(app, student):
    press(app, "x", "n")
    assert student.body("predict_line") == "return 700"
    press(app, "x", "y", "l")
    app.hear(Saved(student.library(), COURSE.gaps[0]))
    assert "go there" in text(app)
    assert "Reset L01.predict_line" in text(app)
    student.put(predict_line="return 701")
    app.hear(Saved(student.library(), COURSE.gaps[0]))
    assert (len(app.screens), app.session.report) == (1, [])


def test_a_save_withdraws_a_question(app, student):
    press(app, "x")
    student.put(predict_line="return 701")
    app.hear(Saved(student.library(), COURSE.gaps[0]))
    press(app, "y")
    assert student.body("predict_line") == "return 701"


def test_the_list_searches_pasted_text_and_q_is_a_letter_there(app):
    press(app, "l", "/", "q", "q")
    assert "Nothing has that name" in text(app)
    press(app, "backspace", "backspace")
    app.update(Text("grid"))
    press(app, "enter")
    assert app.session.watch.shown.id == "L02.grid_search"
    assert press(app, "q") == Quit()


def test_scrolling_stops_at_both_ends(app):
    app.session.height = 6
    first = text(app)
    press(app, *["down"] * 50, "up", "down")
    assert not app.top.more_below
    press(app, *["pageup"] * 50)
    assert text(app) == first


def test_a_field_edits_at_its_cursor():
    field = TextField()
    assert not field.update(Key("left"))
    for event in (
        Text("one\ntwo x"),
        Key("c-w"),
        Key("home"),
        Key("1"),
        Key("right"),
        Key("delete"),
    ):
        assert field.update(event)
    assert (field.take(), field.text) == ("1oe two ", "")


@pytest.mark.slow
@settings(max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.text("exuyrbnlsh /\r", min_size=2, max_size=10), st.floats(0, ALONE_SECONDS - 0.01))
def test_no_run_of_typed_characters_changes_the_library(student, words, pause):
    student.put(predict_line="return 700")
    app, guard, before = navigator_for(student), KeyGuard(), student.library()
    for number, character in enumerate(words):
        name = "enter" if character == "\r" else character
        if event := guard.press(name, app.top, 100 + number * pause):
            assert not isinstance(app.update(event), Edit)
        assert guard.release(100 + (number + 1) * pause) is None
    if last := guard.release(1000):
        app.update(last)
    assert student.library() == before
