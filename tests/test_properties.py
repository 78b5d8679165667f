"""Properties of the gap parser and writer, of typed numbers, and of the history."""

import os
import random
import signal
import sys
import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from ember_cli.course.arithmetic import readings
from ember_cli.course.markers import parse, splice
from ember_cli.course.questions import NumberQuestion
from ember_cli.course.snapshot import Snapshot
from ember_cli.execution.worker.compiler import compile_whole, compiled
from ember_cli.workspace import edits, history, updates
from ember_cli.workspace.workspace import Workspace
from tests.harness import Folder, copy_tree, needs_unix

NOISE = st.binary(max_size=12).filter(lambda noise: b"#" not in noise)
MARKERS = [b"# --- gap L01.a ---", b"\t#---gap L01.b --- ", b"  # --- end ---", b"# -- ned --"]
LINES = st.tuples(st.sampled_from(MARKERS) | NOISE, st.sampled_from([b"\n", b"\r\n", b""]))
FILES = st.lists(LINES.map(b"".join), max_size=14).map(b"".join)


@settings(max_examples=400)
@given(FILES)
def test_any_file_round_trips_and_each_problem_has_a_line(source):
    layout = parse(source)
    bodies = {gap: source[region.start : region.stop] for gap, region in layout.regions.items()}
    assert splice(source, layout, bodies) == source
    assert all(b"--" in source.split(b"\n")[problem.line - 1] for problem in layout.problems)


@settings(max_examples=200)
@given(FILES, FILES, NOISE)
def test_replacing_one_body_changes_nothing_else(above, below, noise):
    def file(body):
        return above + b"\n # --- gap L09.it ---\n" + body + b"\n # --- end ---\n" + below

    old = file(b"old")
    assert splice(old, parse(old), {"L09.it": noise + b"\n"}) == file(noise)


@pytest.mark.parametrize(
    ("typed", "answer", "right"),
    [
        *((typed, "8", True) for typed in ("8", "8.0", " +8 ", "8.", "16/2", "8,0")),
        *((typed, "0.25", True) for typed in ("1/4", "0,25", ".25", "2.5e-1", "0,250")),
        *((typed, "9,261", True) for typed in ("9,261", "9261", "9 261")),
        ("−3", "-3", True),
        ("0.254", "0.25", False),
        ("0,250", "250", False),
        *((typed, "8", False) for typed in ("", "eight", "8/0", "nan", "1e999")),
    ],
)
def test_numbers_as_people_type_them(typed, answer, right):
    question = NumberQuestion("", "", 0, answer, False, "", "", ())
    assert any(map(question.accepts, readings(typed))) == right


@given(st.integers(-(10**12), 10**12), st.text(max_size=12))
def test_every_spelling_of_a_number_is_read_and_no_text_raises(number, text):
    assert all(number in readings(spelt) for spelt in (f"{number}", f"{number:,}", f"{number},0"))
    assert all(isinstance(reading, float) for reading in readings(text))


PIECES = ["def f{0}():\n    return here()", "x{0} = here()", "@print\ndef g{0}(a: Late): here()"]
PIECES += ["class C{0}:\n    line = here()", "s{0} = '''\n\n\ndef no(): pass\n'''", "# note\r"]


@given(
    st.lists(st.tuples(st.sampled_from(PIECES), st.integers(1, 4))), st.sampled_from(["\n", "\r\n"])
)
def test_compiling_in_pieces_is_compiling_the_whole(pieces, newline):
    text = "".join(piece.format(n) + "\n" * space for n, (piece, space) in enumerate(pieces))
    source = f"from __future__ import annotations\n{text}".replace("\n", newline).encode()

    def outcome(code):
        lines = []
        names = {"here": lambda: lines.append(sys._getframe(1).f_lineno), "print": lambda f: f}
        for piece in code.pieces:
            exec(piece, names)
        [names[name]() for name in names if name[0] == "f"]
        return lines, {name: it for name, it in names.items() if isinstance(it, str)}, code.names

    assert outcome(compiled(source, "a.py")) == outcome(compile_whole(source, "a.py"))


@pytest.fixture
def outdated(teacher, tmp_path):
    """A workspace whose course has since lost one gap and gained another."""
    teacher.run("init", tmp_path / "start", "--course", teacher.root)
    teacher.run("dev", "new", "--lesson", "Third")
    teacher.replace("solutions/lesson_01.py", "twice x.", "two times x.")
    teacher.replace("info.toml", '    "02_twice_more",\n', "")
    (teacher.root / "solutions/lesson_02.py").unlink()
    teacher.run("dev", "sync")
    return tmp_path / "start"


def lend_first(workspace):
    first, *_, last = workspace.course.gaps
    edits.lend(workspace, workspace.read(), [first], last)


COMMANDS = [
    lambda workspace: edits.reset(workspace, workspace.course.gaps),
    lambda workspace: edits.reset(workspace, workspace.course.gaps[-1:]),
    lend_first,
    updates.update,
    history.undo,
    history.redo,
]


def all_that_comes_back(root):
    """All the code that a student sees while they undo everything, and what is kept for them."""
    seen = b"".join(Snapshot.read(root / "ember").files.values())
    while history.undo(Workspace.open(root)):
        seen += b"".join(Snapshot.read(root / "ember").files.values())
    return seen.decode() + Folder(root).kept()


@pytest.mark.slow
def test_every_replaced_body_can_be_had_back(outdated, tmp_path_factory):
    class Student(RuleBasedStateMachine):
        def __init__(self):
            super().__init__()
            self.folder = Folder(copy_tree(outdated, tmp_path_factory.mktemp("s") / "w"))
            self.owed, self.typed = set(), 0

        @rule(place=st.integers(0, 1))
        def edit(self, place):
            gap = self.folder.library().gaps[place]
            self.typed += 1
            self.folder.put(**{gap.id: f"return 'body {self.typed}'"})

        @rule(command=st.sampled_from(COMMANDS))
        def run(self, command):
            before = self.bodies()
            command(Workspace.open(self.folder.root))
            self.owed |= {body for body in before - self.bodies() if "'body" in body}
            self.owed -= self.bodies()

        def bodies(self):
            return {self.folder.body(gap.id) for gap in self.folder.library().gaps}

        @invariant()
        def is_whole(self):
            assert len(Workspace.open(self.folder.root).read().gaps) == 2

        def teardown(self):
            back = all_that_comes_back(self.folder.root)
            assert all(body in back for body in self.owed)

    run_state_machine_as_test(Student, settings=settings(max_examples=30, stateful_step_count=14))


@needs_unix
@pytest.mark.slow
def test_a_kill_at_any_moment_tears_and_loses_nothing(outdated, tmp_path):
    bodies = {"L01.double": "return 'first'", "L02.double": "return 'second'"}
    Folder(outdated).put(**bodies)
    chance = random.Random(0)
    for number in range(200):
        root = copy_tree(outdated, tmp_path / str(number))
        commands = chance.choices(COMMANDS, k=500)
        if not (child := os.fork()):
            try:
                for command in commands:
                    command(Workspace.open(root))
            finally:
                os._exit(1)
        time.sleep(chance.uniform(0.002, 0.05))
        os.kill(child, signal.SIGKILL)
        assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == -signal.SIGKILL
        for name, source in Snapshot.read(root / "ember").files.items():
            assert source.endswith((b"# --- end ---\n", b"reads this.\n")), name
        back = all_that_comes_back(root)
        assert all(body in back for body in bodies.values())
        assert Workspace.open(root).read().gaps
