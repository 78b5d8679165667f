"""A student's folder and a student's terminal, both driven through the real command."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pexpect
import psutil
import pyte
import pytest

from ember_cli.course.course import Course
from ember_cli.course.snapshot import Snapshot

ROOT = Path(__file__).parent.parent
WINDOWS = sys.platform == "win32"
EMBER = str(Path(sys.executable).with_name("ember.exe" if WINDOWS else "ember"))
COURSE = Course(ROOT)
PATIENCE = 60
needs_unix = pytest.mark.skipif(WINDOWS, reason="It needs a Unix shell, its signals or its links.")

LINE = "return w * x + b"
MSE = "return sum((y - p) ** 2 for y, p in zip(ys, preds)) / len(ys)"
MAE = "return sum(abs(y - p) for y, p in zip(ys, preds)) / len(ys)"
HALF_MSE = MSE + " / 2"
GRID = """pairs = [(w, b) for w in ws for b in bs]
return min(pairs, key=lambda p: loss(ys, [predict_line(x, *p) for x in xs]))"""


def copy_tree(source, target, **settings):
    """Without the files' times: Wine 8 lacks the call that would copy them."""
    return shutil.copytree(source, target, copy_function=shutil.copy, **settings)


def environment(**changes):
    dropped = ("VISUAL", "EDITOR", "NO_COLOR", "FORCE_COLOR", "COLUMNS", "LINES")
    dropped += ("PYTHONDONTWRITEBYTECODE",)
    kept = {name: value for name, value in os.environ.items() if name not in dropped}
    wanted = kept | {"TERM": "xterm-256color", "PYTHONIOENCODING": "utf-8"} | changes
    return {name: value for name, value in wanted.items() if value is not None}


class Folder:
    def __init__(self, root):
        self.root = root
        self.basics = root / "ember" / "basics.py"

    def run(self, *args, status=0, typed="", cwd=None, **env):
        done = subprocess.run(
            [EMBER, *map(str, args)],
            cwd=cwd or self.root,
            env=environment(**env),
            input=typed,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=10 * PATIENCE,
        )
        assert status in (None, done.returncode), done.stdout + done.stderr
        assert "ember itself failed" not in done.stderr
        assert "ember_cli" not in done.stderr or "Traceback" not in done.stderr
        return done

    def git(self, *args):
        if not shutil.which("git"):
            pytest.skip("It needs git.")
        identity = ["-c", "user.name=t", "-c", "user.email=t@example.com"]
        run = {"cwd": self.root, "check": True, "capture_output": True, "text": True}
        return subprocess.run(["git", *identity, *args], **run).stdout

    def check(self, *args, **env):
        done = self.run("check", *args, "--json", status=None, **env)
        report = json.loads(done.stdout)
        passed = all(gap["status"] in ("passed", "borrowed") for gap in report.get("gaps", ()))
        assert done.returncode == (2 if "error" in report else int(not passed))
        return report.get("error") or report["gaps"][0]

    def statuses(self):
        gaps = json.loads(self.run("list", "--json").stdout)["gaps"]
        return {gap["id"].partition(".")[2]: gap["status"] for gap in gaps}

    def library(self):
        return Snapshot.read(self.root / "ember")

    def gap(self, name):
        return next(gap for gap in self.library().gaps if name in (gap.name, gap.id))

    def with_body(self, name, body):
        gap = self.gap(name)
        return self.library().with_bodies({gap: body}).files[gap.file]

    def put(self, **bodies):
        for name, body in bodies.items():
            (self.root / self.gap(name).file).write_bytes(self.with_body(name, body))

    def body(self, name):
        return self.library().text(self.gap(name)).strip()

    def replace(self, file, old, new):
        source = (path := self.root / file).read_bytes()
        assert old.encode() in source
        path.write_bytes(source.replace(old.encode(), new.encode(), 1))

    def solve_all(self):
        copy_tree(ROOT / "solutions", self.root / "ember", dirs_exist_ok=True)

    def kept(self):
        return "".join(path.read_text() for path in (self.root / ".ember/kept").glob("*"))


class Terminal:
    """The command in a pseudo-terminal, and the screen as its user sees it."""

    def __init__(self, folder, *args, size=(24, 80), command=EMBER, **env):
        if WINDOWS:
            pytest.skip("It needs a Unix terminal.")
        self.child = pexpect.spawn(
            command,
            list(args),
            cwd=folder.root,
            env=environment(**env),
            dimensions=size,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # CI may ignore it.
        )
        self.child.delaybeforesend = None
        self.screen = pyte.Screen(size[1], size[0])
        self.patience = PATIENCE
        self.stream, self.raw = pyte.ByteStream(self.screen), b""

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.child.close(force=True)

    @property
    def text(self):
        return " ".join(" ".join(self.screen.display).split())

    def read(self, seconds=0.02):
        with suppress(pexpect.TIMEOUT, pexpect.EOF):
            while True:
                data = self.child.read_nonblocking(1 << 16, seconds)
                self.raw += data
                self.stream.feed(data)

    def see(self, *texts):
        self.until(lambda: all(text in self.text for text in texts), texts)

    def until(self, condition, what="the condition"):
        deadline = time.monotonic() + self.patience
        while self.read() or not condition():
            assert time.monotonic() < deadline, f"No {what} in:\n" + "\n".join(self.screen.display)

    def press(self, keys, *texts):
        self.until(lambda: not self.child.getecho(), "keyboard")
        self.child.send(keys)
        self.see(*texts)

    def confirm(self, key, question, *texts):
        """Press a key that asks first, and say yes."""
        self.press(key, question)
        self.press("y", *texts)

    def resize(self, rows, columns):
        self.screen.resize(rows, columns)
        self.child.setwinsize(rows, columns)

    def processes(self):
        main = psutil.Process(self.child.pid)
        return [main, *main.children(recursive=True)]

    def ended(self):
        self.until(lambda: not self.child.isalive(), "exit")
        self.read()
        return self.child.exitstatus


def is_gone(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True
