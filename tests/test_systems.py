"""What differs between systems. These need no terminal, so they run on Windows too."""

import json
import os
import subprocess
import sys
import threading
import time
from pathlib import Path

import psutil
import pytest

from ember_cli.execution.system import command_line
from ember_cli.workspace import files
from tests.harness import EMBER, LINE, MSE, PATIENCE, WINDOWS, environment, is_gone

only_windows = pytest.mark.skipif(not WINDOWS, reason="It is about Windows.")
PRESS_CTRL_C = """
import os, signal, subprocess, sys
signal.signal(signal.SIGINT, lambda *_: None)
if os.name == "nt":
    import ctypes
    ctypes.windll.kernel32.SetConsoleCtrlHandler(None, False)
ember = subprocess.Popen(sys.argv[1:], stdin=subprocess.DEVNULL)
sys.stdin.read()
os.kill(0, getattr(signal, "CTRL_C_EVENT", signal.SIGINT))
sys.exit(ember.wait(60))
"""
MILESTONE = """
import pathlib, time
from ember_cli.kit.milestone import Outcome
def train(run):
    for step in run.steps(10**6):
        time.sleep(0.05)
        if step == 10:
            pathlib.Path({flag!r}).touch()
    return Outcome(1, 2, "", lambda path: pathlib.Path(path).write_text("knobs"))
"""


class Piped:
    """ember in a console of its own, where Ctrl-C reaches every process, as from a keyboard."""

    def __init__(self, folder, *args, **env):
        alone = {"creationflags": subprocess.CREATE_NO_WINDOW} if WINDOWS else {"process_group": 0}
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        command = [sys.executable, "-c", PRESS_CTRL_C, EMBER, *args]
        self.process = subprocess.Popen(
            command, cwd=folder.root, env=environment(**env), encoding="utf-8", **pipes, **alone
        )
        self.lines = []
        self.reader = threading.Thread(target=self.lines.extend, args=[self.process.stdout])
        self.reader.start()

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.ctrl_c()

    def see(self, words):
        wait_for(lambda: words in "".join(self.lines))

    def ctrl_c(self):
        self.process.stdin.close()
        self.reader.join(2 * PATIENCE)
        return self.process.wait()


def wait_for(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_saves_an_endless_loop_and_ctrl_c_in_a_piped_watch(student):
    with Piped(student, "watch") as watch:
        watch.see("is still to do")
        student.put(predict_line="while True: pass")
        watch.see("still running after 2 seconds")
        student.put(predict_line=LINE)
        watch.see("L01.predict_line passed")
        assert watch.ctrl_c() == 0


def test_ctrl_c_in_training_keeps_the_model(teacher, tmp_path):
    folder, flag = teacher.root / "exercises/01_first_steps", tmp_path / "begun"
    with (folder / "lesson.toml").open("a") as file:
        file.write('[milestone]\nname = "m"\ntitle = "M"\nmetric = "score"\nbetter = "higher"')
    (folder / "milestone.py").write_text(MILESTONE.format(flag=str(flag)))
    with Piped(teacher, "train", "m") as training:
        wait_for(flag.exists)
        assert training.ctrl_c() == 130
        training.see("stopped at step")
    assert (teacher.root / "models/m-1.npz").read_text() == "knobs"


@pytest.mark.thorough
def test_a_process_that_a_body_starts_is_ended(student):
    sleeper = "subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(300)'])"
    student.put(predict_line=f"import subprocess, sys\nprint({sleeper}.pid)\nraise ValueError")
    pids = [int(pid) for pid in student.check("L01")["output"].split()]
    assert pids
    for pid in pids:
        wait_for(lambda pid=pid: not psutil.pid_exists(pid) or is_gone(psutil.Process(pid)))


def test_a_scripts_arguments_arrive_as_typed(student):
    (student.root / "x.py").write_text("import json, sys\nprint(json.dumps(sys.argv[1:]))")
    typed = ["*", "costs $OS", "%PATH%", "~"]
    assert json.loads(student.run("run", "x.py", *typed).stdout) == typed


def test_a_file_that_is_held_open_is_tried_again_and_then_named(tmp_path, monkeypatch):
    refusals, replace = [], Path.replace

    def held(draft, target):
        if refusals:
            raise refusals.pop()
        return replace(draft, target)

    monkeypatch.setattr(Path, "replace", held)
    monkeypatch.setattr(files, "WAITS", (0, 0))
    refusals += [PermissionError(13, "Access is denied", "draft.tmp")] * 5
    with pytest.raises(PermissionError) as raised:
        files.write_whole(tmp_path / "real.py", b"first")
    assert raised.value.filename == str(tmp_path / "real.py")
    files.write_whole(tmp_path / "real.py", b"second")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"second"]


@only_windows
def test_commands_name_the_file_that_another_program_holds(student):
    student.put(mse=MSE)
    with student.basics.open(), (student.root / ".ember/state.json").open():
        assert "basics.py" in (said := student.run("reset", "mse", status=2).stderr)
        assert ".tmp" not in said
        assert "state.json" in student.run("hint", "mse").stderr
    assert student.body("mse") == MSE


@only_windows
def test_an_editor_that_is_a_batch_file_gets_its_arguments_as_text(tmp_path, monkeypatch):
    (tmp_path / "code.cmd").write_text("@echo %*")
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    done = subprocess.run(command_line("code", ["R&D.py"]), capture_output=True, text=True)
    assert done.stdout.strip() == '"R&D.py"'


@only_windows
def test_git_bash_is_told_what_to_do(student):
    assert "winpty" in student.run("learn", MSYSTEM="MINGW64").stderr
    assert "winpty" not in student.run("learn", MSYSTEM=None).stderr


@only_windows
def test_a_console_gets_its_escape_codes_switched_on():
    script = """
import ctypes, msvcrt, sys
from ember_cli.execution.system import switch_on_escape_codes
kernel, mode = ctypes.windll.kernel32, ctypes.c_uint32()
console = msvcrt.get_osfhandle(sys.stdout.fileno())
kernel.SetConsoleMode(console, 3)
switch_on_escape_codes()
kernel.GetConsoleMode(console, ctypes.byref(mode))
sys.exit(mode.value)
"""
    done = subprocess.run([sys.executable, "-c", script], creationflags=subprocess.CREATE_NO_WINDOW)
    assert done.returncode == 7
