"""What the speed benchmark is built from: workspaces, watchers in terminals, and timed commands."""

import os
import random
import re
import shutil
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from statistics import median

import pexpect
import psutil

from ember_cli.authoring.sync import sync
from ember_cli.course.course import Course
from ember_cli.course.snapshot import Gap, Snapshot
from ember_cli.grading.watch_loop import QUIET_SECONDS
from ember_cli.workspace.files import write_library
from ember_cli.workspace.workspace import create

ROOT = Path(__file__).resolve().parent.parent
BIN = Path(sys.executable).parent
EMBER = str(BIN / "ember")
# Plain pytest gets its best case: no plugins, and bytecode that is cached.
ENVIRONMENT = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
ENVIRONMENT |= {"TERM": "xterm-256color", "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTHONPATH": "."}
ENVIRONMENT |= {"PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}", "OPENBLAS_NUM_THREADS": "1"}
PYTEST_OPTIONS = ["-q", "--import-mode=importlib"]


class Desk:
    """A workspace with a copy of the checks beside it, so that plain pytest can run them too."""

    def __init__(self, root: Path, course: Course) -> None:
        self.root, self.course, self._saves = root, course, 0
        create(root, course.root)
        for name in ("exercises", "solutions"):
            shutil.copytree(course.root / name, root / name)

    def solve(self, count: int) -> None:
        solved = {gap: self.course.solution(gap) for gap in self.course.gaps[:count]}
        library = Snapshot.read(self.root / "ember")
        write_library(self.root, library, self.course.handout.with_bodies(solved))

    def chill(self) -> None:
        shutil.rmtree(self.root / ".ember/cache", ignore_errors=True)

    def checks(self, gap: Gap) -> str:
        return str(self.course.lesson_of(gap).checks_path(gap).relative_to(self.course.root))

    def save(self, gap: Gap, right: bool) -> float:
        """Write a body that no cache has seen, and return when the write began."""
        guide = self.course.guide(gap)
        wrong = (guide.wrong or guide.mistakes[0].bodies)[0]
        return self.write(gap, self.course.solution(gap) if right else wrong)

    def write(self, gap: Gap, body: str) -> float:
        self._saves += 1
        library = Snapshot({gap.file: (self.root / gap.file).read_bytes()})
        content = library.with_bodies({gap: f"# {'.' * self._saves}\n{body}"}).files[gap.file]
        began = time.perf_counter()
        (self.root / gap.file).write_bytes(content)
        return began

    def time(self, *command: str, runs: int = 5, cold: bool = False) -> float:
        times = []
        for _ in range(runs + (not cold)):
            if cold:
                self.chill()
            began = time.perf_counter()
            done = subprocess.run(command, cwd=self.root, env=ENVIRONMENT, capture_output=True)
            times.append(time.perf_counter() - began)
            assert done.returncode in (0, 1), done.stdout + done.stderr
        return median(times[-runs:])

    def time_pytest(self, gaps: list[Gap], runs: int = 5) -> float:
        return self.time("pytest", *PYTEST_OPTIONS, *map(self.checks, gaps), runs=runs)


class Watcher:
    """`ember watch` in a pseudo-terminal."""

    command = (EMBER, "watch")

    def __init__(self, desk: Desk, *other_command: str, **more_env: str) -> None:
        self.desk, self.began = desk, time.perf_counter()
        program, *args = (EMBER, *other_command) if other_command else self.command
        self.child = pexpect.spawn(
            program, args, cwd=desk.root, env=ENVIRONMENT | more_env, timeout=120
        )
        self.child.delayafterread = self.child.delaybeforesend = None

    def __enter__(self) -> Watcher:
        return self

    def __exit__(self, *exception: object) -> None:
        self.child.close(force=True)

    def verdict(self, gap: Gap, right: bool) -> str:
        return re.escape(f"{gap.id} {'passed every' if right else 'is failing'}")

    def processes(self) -> list[psutil.Process]:
        main = psutil.Process(self.child.pid)
        return [main, *main.children(recursive=True)]

    def cpu(self) -> float:
        with suppress(psutil.Error):
            return sum(sum(process.cpu_times()[:4]) for process in self.processes())
        return self.cpu()

    def drain(self, seconds: float) -> None:
        end = time.perf_counter() + seconds
        while (left := end - time.perf_counter()) > 0:
            with suppress(pexpect.TIMEOUT):
                self.child.read_nonblocking(1 << 16, left)
        self.child.expect([r"(?s).+", pexpect.TIMEOUT], timeout=0)

    def rest(self) -> None:
        """Wait until it has nothing left to do, not even after a pause."""
        before = -1.0
        while (now := self.cpu()) - before > 0.015:
            before = now
            self.drain(QUIET_SECONDS + 0.05)

    def last_news(self, pattern: bytes) -> float | None:
        """When the text that matches took its last form, before all came to rest."""
        before, text, when = -1.0, None, None
        while (now := self.cpu()) - before > 0.03:
            before = now
            while self.child.expect([pattern, pexpect.TIMEOUT], timeout=0.3) == 0:
                if self.child.after != text:
                    text, when = self.child.after, time.perf_counter()
        return when

    def time_key(self, key: str, answer: str) -> float:
        self.drain(
            random.uniform(0.1, 0.15)
        )  # So that it falls at any point of a moving scene's beat.
        began = time.perf_counter()
        self.child.send(key)
        self.child.expect(answer)
        return time.perf_counter() - began

    def time_save(self, gap: Gap, right: bool) -> float:
        began = self.desk.save(gap, right)
        self.child.expect(self.verdict(gap, right))
        return time.perf_counter() - began

    def time_saves(self, gap: Gap, count: int, every: float | None = None) -> float:
        return median(self.each_time(gap, count, every))

    def each_time(self, gap: Gap, count: int, every: float | None = None) -> list[float]:
        """Of wrong and right saves in turn: after a rest, or at a steady beat."""
        times = [0.0]
        for number in range(count):
            self.drain(max(0.01, every - times[-1])) if every else self.rest()
            times.append(self.time_save(gap, right=bool(number % 2)))
        return times[1:]


class PytestWatcher(Watcher):
    """pytest-watcher with its default settings, on the checks of the gap that is saved."""

    def __init__(self, desk: Desk) -> None:
        # With watchdog 7 it sees files in folders only under a whole path, and with this pattern.
        watched = (str(desk.root), "--patterns=**/*.py")
        self.command = (str(BIN / "ptw"), *watched, *PYTEST_OPTIONS, "@checks.txt")
        super().__init__(desk)
        self.drain(1.5)

    def verdict(self, gap: Gap, right: bool) -> str:
        return r"\d+ passed" if right else r"\d+ failed"

    def time_save(self, gap: Gap, right: bool) -> float:
        (self.desk.root / "checks.txt").write_text(self.desk.checks(gap))
        patience = 30 if self.desk.course.lab_of(gap).is_project else 5
        for _ in range(10):
            began = self.desk.save(gap, right)
            # It drops a save that comes while its last run is ending. Such a save is made again.
            if not self.child.expect([self.verdict(gap, right), pexpect.TIMEOUT], timeout=patience):
                seconds = time.perf_counter() - began
                self.child.expect("show menu")
                self.drain(0.03)
                return seconds
        raise TimeoutError(f"pytest-watcher gives no verdict on {gap.id}.")


def multiplied(course: Course, times: int, root: Path) -> Course:
    """The course, followed by copies of itself, each with a package of its own in the library."""
    for name in ("exercises", "solutions"):
        shutil.copytree(course.root / name, root / name, ignore=shutil.ignore_patterns("*.pyc"))
    info = (course.root / "info.toml").read_text("utf-8")
    for copy in range(1, times):
        shift = copy * len(course.lessons)
        places = {"solutions": f"solutions/copy{copy}", "exercises/support": f"exercises/aid{copy}"}
        names = [f"{int(lesson.number) + shift}_copy" for lesson in course.lessons]
        for lesson, name in zip(course.lessons, names):
            places[f"exercises/{lesson.folder.name}"] = f"exercises/{name}"
        for source, target in places.items():
            for path in shutil.copytree(root / source, root / target, ignore=_copies).rglob("*.py"):
                path.write_text(_moved(path.read_text("utf-8"), copy, shift), "utf-8")
        info += f'[[parts]]\ntitle = "Copy {copy}"\nlessons = {names}\n'
    (root / "info.toml").write_text(info, "utf-8")
    sync(Course(root))
    return Course(root)


_copies = shutil.ignore_patterns("copy*", "play.py")


def _moved(code: str, copy: int, shift: int) -> str:
    code = re.sub(r"gap L(\d+)", lambda found: f"gap L{int(found[1]) + shift}", code)
    code = re.sub(r"from ember\b", f"from ember.copy{copy}", code)
    return code.replace("exercises.support", f"exercises.aid{copy}")
