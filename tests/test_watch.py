"""The watch screen, in a real pseudo-terminal."""

import os
import random
import signal
import subprocess
import sys

import pytest

from tests.harness import (
    EMBER,
    GRID,
    HALF_MSE,
    LINE,
    MAE,
    MSE,
    WINDOWS,
    Terminal,
    environment,
    is_gone,
)
from tests.saving import SAVES

KEYS = "h hint l list e edit s solution x reset u undo c check g glossary q quit"
if WINDOWS:
    pytest.skip("These need a Unix terminal.", allow_module_level=True)


@pytest.fixture
def watch(student):
    with Terminal(student) as terminal:
        terminal.see("L01.predict_line is still to do")
        yield terminal


def with_site(tmp_path, code):
    """The settings that run this code first in every Python process, also in the worker."""
    script = tmp_path / "python"
    (tmp_path / "sitecustomize.py").write_text(
        f"import os, sys\n{code}\nsys.executable = {str(script)!r}"
    )
    script.write_text(f'#!/bin/sh\nPYTHONPATH="{tmp_path}" exec "{sys.executable}" "$@"')
    script.chmod(0o755)
    return {"PYTHONPATH": str(tmp_path)}


@pytest.mark.slow
@pytest.mark.parametrize("saves_at_once", [False, True])
def test_help_with_a_cold_start_changes_no_verdict_and_ends(student, saves_at_once):
    student.solve_all()
    student.put(keep_top_p="return probabilities")
    with Terminal(student) as terminal:
        if saves_at_once:
            terminal.child.expect("quit")
            student.put(mse=HALF_MSE)
            terminal.see("L02.mse is failing")
            student.put(mse=MSE)
        terminal.see("L47.keep_top_p is failing", "170/171")
        terminal.until(lambda: len(terminal.processes()) == 3, "end of the help")


def test_from_the_first_gap_to_green(student, watch):
    watch.see("Welcome", "ember/basics.py:", KEYS)
    assert student.basics.as_uri().encode() in watch.raw
    student.put(predict_line=LINE)
    watch.see("L01.predict_line passed", "Your ember can now", "L02.mse is still to do", "1/")
    student.put(mse="print('w[i] [/x]')\n" + HALF_MSE)
    watch.see("got 2.5", "expected 5", "half-cost", "w[i] [/x]", KEYS)
    watch.press("hhh", "Hint 3 of 3", "got 2.5", KEYS)
    watch.confirm("x", "Blank L02.mse?", "Reset L02.mse", "L02.mse is still to do")
    watch.confirm("u", "Undo reset L02.mse?", "Undid", "half-cost")
    student.put(mae=MAE)
    watch.see("L02.mae passed", "L02.mse is failing")
    student.put(mse=MSE, grid_search=GRID)
    watch.see("Lesson 03", "4/")
    watch.press("c", "Checked all: ", "4 passed")
    student.put(predict_line="return 0")
    watch.see("An edit broke L01.predict_line, L02.grid_search")


def test_a_blocked_gap_leads_to_the_one_to_blame(student, watch):
    student.put(grid_search=GRID)
    watch.see("L02.grid_search is blocked", "L01.predict_line is still to do")


@pytest.mark.thorough
def test_list_solution_and_a_save_over_any_view(student, watch):
    watch.press("l/grid", "Search: grid")
    watch.press("\r", "L02.grid_search is still to do")
    watch.press("s", "Show the solution?")
    watch.press("y", "The reference")
    student.put(mae="return 0")
    watch.see("L02.mae is failing")


def test_the_editor_opens_at_the_line(student, tmp_path):
    (editor := tmp_path / "my editor").write_text('#!/bin/sh\nread word; echo "$word $1 $2" > said')
    editor.chmod(0o755)
    with Terminal(student, VISUAL=f"'{editor}'") as terminal:
        terminal.see(KEYS)
        terminal.press("e")
        terminal.until(terminal.child.getecho)
        terminal.child.sendline("typed")
        terminal.press("h", "Hint 1")
    line = student.check()["line"]
    assert (student.root / "said").read_text() == f"typed +{line} {student.basics}\n"


def test_every_style_of_save_is_seen_with_no_flash_of_errors(student, watch):
    (student.root / "ember/.#basics.py").symlink_to("nobody@nowhere")
    for name in (".basics.py.swp", "basics.py~", "basics (copy).py"):
        (student.root / "ember" / name).write_bytes(b"\0# --- end ---\n")
    for number, save in enumerate(SAVES * 2, 700):
        save(student.basics, student.with_body("predict_line", f"return {number}"))
        watch.see(f"got {number}")
    assert b"Still watching" not in watch.raw


def test_a_fault_is_shown_and_watch_goes_on(student, watch):
    student.replace("ember/basics.py", "import math", "import nunpy")
    watch.see("nunpy", "Still watching")
    student.replace("ember/basics.py", "import nunpy", "import math")
    watch.see("L01.predict_line is still to do")


def test_a_save_stops_a_slow_check_and_all_that_it_started(student, watch):
    student.put(predict_line="import subprocess\nsubprocess.run(['sleep', '600'])")
    watch.until(lambda: any(process.name() == "sleep" for process in watch.processes()))
    slow = [p for p in watch.processes() if p.name() == "sleep"]
    slow.append(slow[0].parent())
    student.put(predict_line=LINE)
    watch.see("L01.predict_line passed")
    watch.until(lambda: all(map(is_gone, slow)))


@pytest.mark.slow
def test_runaway_code_steals_no_keys_and_watch_goes_on(student, watch):
    for body, words in (
        ("return input()", "it called input()"),
        ("breakpoint()", "it called breakpoint()"),
        ("import ctypes\nctypes.string_at(0)", "Python itself ended"),
        ("return [b'x' * 10**8 for _ in range(50)]", "Stopped: "),
        ("return predict_line(x, w, b)", "RecursionError"),
        ("while True: print('\\x1b[2J')", "still running"),
    ):
        student.put(predict_line=body)
        watch.see(words, KEYS)
    watch.press("h", "Hint 1")


@pytest.mark.thorough
def test_saves_are_seen_when_no_events_come(student, tmp_path):
    no_watches = "from watchdog.observers import Observer\n"
    no_watches += "def refuse(*a, **k): raise OSError(28, '')\nObserver.schedule = refuse"
    with Terminal(student, **with_site(tmp_path, no_watches)) as terminal:
        terminal.see("is still to do")
        for number in (701, 702):
            student.put(predict_line=f"return {number}")
            os.utime(student.basics, (0, 0))
            terminal.see(f"got {number}")


@pytest.mark.thorough
def test_a_system_without_fork_termios_or_alarms(student, tmp_path):
    windows = "import signal\ndel os.fork, os.killpg, signal.SIGALRM\n"
    windows += "sys.modules.update(termios=None, resource=None)"
    with Terminal(student, **with_site(tmp_path, windows)) as terminal:
        terminal.see("is still to do")
        for body, words in (("import os\nos._exit(0)", "Python itself ended"), (LINE, "passed")):
            student.put(predict_line=body)
            terminal.see(words)


@pytest.mark.parametrize("way", ["q", "\x03", signal.SIGTERM, signal.SIGHUP, signal.SIGKILL])
def test_every_way_out_leaves_no_process_and_restores_the_terminal(student, watch, way):
    watch.press("h", "Hint 1")
    student.put(predict_line="while True: pass")
    watch.see("Checking…")
    processes = watch.processes()
    watch.child.send(way) if isinstance(way, str) else watch.child.kill(way)
    assert watch.ended() == (0 if isinstance(way, str) else None if way == 9 else 128 + way)
    watch.until(lambda: all(map(is_gone, processes)))
    if way != signal.SIGKILL:
        assert watch.raw.endswith(b"\x1b[?25h\x1b[?1049l")
        assert watch.child.getecho()


def test_any_size_is_readable(student, watch):
    sizes = ((40, 20), (24, 2480), (3, 5), (12, 80), (24, 80))
    for number, (rows, columns) in enumerate(sizes, 700):
        watch.resize(rows, columns)
        watch.screen.erase_in_display(2)
        student.put(predict_line=f"return {number}")
        watch.see(*((f"got {number}", "q quit") if rows > 3 else ("quit",)))


@pytest.mark.thorough
@pytest.mark.parametrize(
    "env", [{"FORCE_COLOR": "1"}, {"PYTHONIOENCODING": "ascii"}, {"PYTHONIOENCODING": "cp1252"}]
)
def test_a_pipe_gets_one_plain_result_for_each_save(student, env):
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "env": environment(**env)}
    with subprocess.Popen([EMBER, "watch"], cwd=student.root, **pipes) as process:
        printed = b""
        for body, words in ((None, b"to do"), ("return 700", b"failing"), (LINE, b"L02.mse is")):
            student.put(**({"predict_line": body} if body else {}))
            while words not in printed:
                printed += next(process.stdout)
        process.terminate()
    assert [printed.count(words) for words in (b"is failing", b"passed every", b"\x1b")] == [
        1,
        1,
        0,
    ]


@pytest.mark.thorough
def test_a_dumb_terminal_gets_no_codes_and_no_colour_is_honoured(student):
    for env, code in (({"TERM": "dumb"}, b"\x1b"), ({"NO_COLOR": "1"}, b"35m")):
        with Terminal(student, **env) as terminal:
            terminal.see("is still to do")
            assert code not in terminal.raw


@pytest.mark.slow
def test_the_ending_after_a_restart(graduate):
    with Terminal(graduate) as terminal:
        terminal.see("You have finished the course: 100%", "ember train finetune", "ember chat")


@pytest.mark.slow
def test_a_soak_of_1000_saves_ends_on_the_last_and_stays_flat(student, watch):
    chance, usage = random.Random(0), []
    trouble = ["while True: pass", "import os\nos.abort()", "return (", "print('x' * 10**6)", LINE]
    for number in range(1, 1001):
        body = chance.choice(trouble) if number % 10 else f"return {number}.5"
        chance.choice(SAVES)(student.basics, student.with_body("predict_line", body))
        watch.read(chance.choice([0, 0.005, 0.03]))
        if number % 10 == 0:
            watch.see(f"got {number}.5")
        if number % 200 == 0:
            watch.read(1.5)
            all_of = watch.processes()
            memory = sum(process.memory_info().rss for process in all_of)
            usage.append((len(all_of), sum(process.num_fds() for process in all_of), memory))
    assert usage[-1][:2] == usage[0][:2]
    assert usage[-1][2] < usage[0][2] + 12e6  # Room for bounded caches to fill.
