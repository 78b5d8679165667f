"""Time ember beside plain tools in one run, and print the tables of docs/benchmarks.md."""

import argparse
import json
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from random import Random
from statistics import mean, median

from rig import EMBER, ROOT, Desk, PytestWatcher, Watcher, multiplied

from ember_cli.course.course import Course
from ember_cli.course.targets import find

Row = tuple[str, ...]
COURSE = Course(ROOT)
(MSE,) = find(COURSE, "L02.mse")
SUSPECT = r"\d+ │ [^\n]*\n[^\n]*\^(\x1b\[\d*m)*\r+\n[^\n]*\n".encode()
"""A line of code, the marks under it, and the sentence."""
IMPORTS = "import typer, rich.markdown"
NO_FORK = "import os, sys\ndel os.fork\nsys.executable = {python!r}"
UP, DOWN, RIGHT, LEFT = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"
PRESSES = {
    "taxi": [(RIGHT, r"w = 1\.1 "), (LEFT, "w = 1 ")],
    "overfit": [(RIGHT, "degree 2"), (LEFT, "degree 1")],
    "backward": [(RIGHT, "step 1 of"), (LEFT, "step 0 of")],
    "boundary": [(RIGHT, "hidden neurons 8"), (LEFT, "hidden neurons 6")],
    "race": [(UP, r"rate 0\.021"), (DOWN, r"rate 0\.019")],
    "attention": [("a", r"\.a_"), ("\x7f", r"\._")],
    "threshold": [(RIGHT, r"threshold 0\.7"), (LEFT, r"threshold 0\.5")],
    "tokens": [("s", "says_"), ("\x7f", "say_")],
    "turning": [(RIGHT, "key at 1"), (LEFT, "key at 0")],
    "top-p": [(RIGHT, r"p 0\.95"), (LEFT, r"p 0\.9 ")],
}
"""For each scene, two keys that undo each other, with the words that answer them."""


def ms(seconds: float) -> str:
    return f"{seconds * 1000:,.0f} ms"


def saves(scratch: Path) -> Iterator[Row]:
    yield "what", "ember", "beside", "ratio"
    ours, theirs = Desk(scratch / "ember", COURSE), Desk(scratch / "ptw", COURSE)
    with Watcher(ours) as ember, PytestWatcher(theirs) as ptw:
        ember.child.expect("still to do")
        a, b = ember.time_saves(MSE, 20), ptw.time_saves(MSE, 10)
        yield "save to verdict, `L02.mse`", ms(a), f"pytest-watcher {ms(b)}", f"{b / a:.1f}x faster"
        named = []
        for _ in range(5):
            ember.rest()
            began = ours.save(MSE, right=False)
            ember.child.expect("»".encode())
            named.append(time.perf_counter() - began)
            ember.time_save(MSE, right=True)
        yield "save to diagnosis, `L02.mse`", ms(median(named)), "", ""
        ours.solve(len(COURSE.gaps) - 1)
        ember.drain(1)
        ember.rest()
        before = ember.cpu()
        ember.drain(10)
        memory = sum(process.memory_info().rss for process in ember.processes())
        yield "idle", f"{(ember.cpu() - before) * 10:.1f}% of a core, {memory / 1e6:.0f} MB", "", ""


def without_fork(scratch: Path) -> Iterator[Row]:
    """The path of Windows and macOS. The supervisor is started by a Python that has lost fork."""
    yield "without fork, a save every 300 ms", "ember", "pytest-watcher", "ratio"
    (scratch / "sitecustomize.py").write_text(NO_FORK.format(python=str(scratch / "python")))
    (scratch / "python").write_text(
        f'#!/bin/sh\nPYTHONPATH="{scratch}" exec "{sys.executable}" "$@"'
    )
    (scratch / "python").chmod(0o755)
    ours, theirs = Desk(scratch / "ember", COURSE), Desk(scratch / "ptw", COURSE)
    with Watcher(ours, PYTHONPATH=str(scratch)) as ember, PytestWatcher(theirs) as ptw:
        ember.child.expect("still to do")
        for (gap,) in (
            find(COURSE, name) for name in ("L02.mse", "L19.Tensor.backward", "L40.keep_top_k")
        ):
            for desk in ours, theirs:
                desk.solve(COURSE.gaps.index(gap))
            ember.drain(1)
            ember.rest()
            b, a = ptw.time_saves(gap, 6, every=0.1), ember.time_saves(gap, 20, every=0.3)
            yield f"`{gap.id}`", ms(a), ms(b), f"{b / a:.1f}x faster"


def own_tables(scratch: Path) -> Iterator[Row]:
    yield "`ember train table`", "file", "time", "RMSE", "noise"
    (desk := Desk(scratch / "ember", COURSE)).solve(len(COURSE.gaps))
    desk.time(EMBER, "list", runs=1, cold=True)
    for count in (300, 3_000, 30_000, 300_000):
        rng, path = Random(count), desk.root / "homes.csv"
        with path.open("w") as file:
            print("a,b,c,d,e,f,town,price", file=file)
            for _ in range(count):
                xs, town = [round(rng.gauss(0, 1), 3) for _ in range(6)], rng.randrange(20)
                price = 3 * xs[0] + xs[1] * xs[2] + town % 3 + rng.gauss(0, 0.5)
                print(*xs, f"town {town}", round(price, 3), sep=",", file=file)
        began, command = time.perf_counter(), [EMBER, "train", "table", "--json", "--target=price"]
        done = subprocess.run([*command, f"--data={path}"], cwd=desk.root, capture_output=True)
        seconds, miss = time.perf_counter() - began, json.loads(done.stdout)["value"]
        size = f"{path.stat().st_size / 1e6:.2g} MB"
        yield f"{count:,} rows", size, f"{seconds:.1f} s", f"{miss:.2f}", "0.50"


def gaps(scratch: Path, every: float | None) -> Iterator[Row]:
    """Saves come `every` so many seconds, or else each after a rest."""
    yield "times faster than pytest-watcher", "median", "nine gaps in ten", "slowest gap"
    ours, theirs, found = Desk(scratch / "ember", COURSE), Desk(scratch / "ptw", COURSE), []
    with Watcher(ours) as ember, PytestWatcher(theirs) as ptw:
        ember.child.expect("still to do")
        for gap in COURSE.gaps:
            baseline = ptw.time_saves(gap, 2, every=0.1)
            ember.rest()
            found.append((baseline / ember.time_saves(gap, 4, every), gap.id))
            print(gap.id, f"{found[-1][0]:.1f}", file=sys.stderr)
    found.sort()
    name = f"a save every {ms(every)}" if every else "after a rest"
    middle, tenth = (f"{found[len(found) // part][0]:.1f}" for part in (2, 10))
    yield name, middle, tenth, f"{found[0][0]:.1f} (`{found[0][1]}`)"


def projects(scratch: Path) -> Iterator[Row]:
    """Only the right saves count here, as they train to the end."""
    yield "a project's right body", "ember", "pytest-watcher", "ratio"
    for gap in (gap for gap in COURSE.gaps if COURSE.lab_of(gap).is_project):
        times = []
        for kind in Watcher, PytestWatcher:
            (desk := Desk(scratch / gap.id / kind.__name__, COURSE)).solve(COURSE.gaps.index(gap))
            with kind(desk) as watcher:
                watcher.drain(1)
                times.append(median(watcher.each_time(gap, 6)[1::2]))
        yield f"`{gap.id}`", *map(ms, times), f"{times[1] / times[0]:.1f}x faster"


def suspects(scratch: Path, path: Path) -> Iterator[Row]:
    yield "save to suspect", "found", "median", "nine in ten", "slowest"
    wrong = [answer for answer in json.loads(path.read_text("utf-8")) if not answer["right"]]
    desk, times = Desk(scratch / "ember", COURSE), []
    with Watcher(desk) as ember:
        ember.child.expect("still to do")
        for answer in sorted(wrong, key=lambda answer: answer["gap"]):
            (gap,) = find(COURSE, answer["gap"])
            desk.solve(COURSE.gaps.index(gap))
            ember.drain(0.1)
            ember.rest()
            began = desk.write(gap, answer["body"])
            ember.child.expect(re.escape(gap.id) + " is failing")
            if pointed := ember.last_news(SUSPECT):
                times.append(pointed - began)
    times.sort()
    figures = (times[len(times) // 2], times[len(times) * 9 // 10], times[-1])
    yield f"`{path.name}`", f"{len(times)} of {len(wrong)}", *map(ms, figures)


def play(scratch: Path) -> Iterator[Row]:
    yield "from a key to its picture", "median", "nine in ten", "slowest"
    (desk := Desk(scratch / "ember", COURSE)).solve(len(COURSE.gaps))
    desk.time(EMBER, "list", runs=1, cold=True)
    for scene, presses in PRESSES.items():
        with Watcher(desk, "play", scene) as ember:
            ember.child.expect("esc")
            ember.drain(1.5)
            times = sorted(ember.time_key(*press) for _ in range(40) for press in presses)
        yield f"`{scene}`", *map(ms, (median(times), times[len(times) * 9 // 10], times[-1]))


def first_verdict(desk: Desk, cold: bool, runs: int) -> float:
    times = []
    for _ in range(runs + (not cold)):
        if cold:
            desk.chill()
        with Watcher(desk) as ember:
            ember.child.expect("still to do")
            times.append(time.perf_counter() - ember.began)
            ember.rest()
    return median(times[-runs:])


def commands(scratch: Path) -> Iterator[Row]:
    yield "warm / cold cache", "start", "middle", "end"
    columns = [_column(Desk(scratch / str(share), COURSE), share) for share in (0, 0.5, 1)]
    for name in columns[0]:
        yield name, *(column[name] for column in columns)


def tenfold(scratch: Path) -> Iterator[Row]:
    """A generated course of ten times the size, with all its gaps but one solved."""
    yield "ten times the course", "time"
    desk = Desk(scratch / "ember", multiplied(COURSE, 10, scratch / "course"))
    desk.solve(len(desk.course.gaps) - 1)
    yield "`list`, cold", ms(desk.time(EMBER, "list", runs=1, cold=True))
    for command in ("hint", "reset", "list", "check"):
        yield f"`{command}`", ms(desk.time(EMBER, command))
    yield "`watch` to first verdict", ms(first_verdict(desk, cold=False, runs=3))
    yield "save to verdict, `L02.mse`", ms(_save_to_verdict(desk))


def _save_to_verdict(desk: Desk) -> float:
    desk.solve(1)
    with Watcher(desk) as ember:
        ember.child.expect("still to do")
        return ember.time_saves(MSE, 8)


def _column(desk: Desk, share: float) -> dict[str, str]:
    course = desk.course
    desk.solve(solved := int(share * (len(course.gaps) - 1)))
    words = ("hint", "reset", "list", "check")
    colds = {word: desk.time(EMBER, word, runs=1, cold=True) for word in words}
    calls = {IMPORTS: (sys.executable, "-c", IMPORTS), "--help": (EMBER, "--help")}
    calls |= {word: (EMBER, word) for word in words}
    # In turn, as the machine's speed drifts.
    rounds = [{name: desk.time(*call, runs=1) for name, call in calls.items()} for _ in range(9)]
    found = {f"`{name}`": ms(median(each[name] for each in rounds)) for name in calls}
    for word in words:
        found[f"`{word}`"] += f" / {ms(colds[word])}"
    cold = first_verdict(desk, cold=True, runs=1)
    found["`watch` to first verdict"] = (
        f"{ms(first_verdict(desk, cold=False, runs=5))} / {ms(cold)}"
    )
    found["pytest on that gap"] = ms(desk.time_pytest([course.gaps[solved]]))
    desk.solve(solved + 1)
    found["`check --all`, that gap solved, cold"] = ms(
        desk.time(EMBER, "check", "--all", runs=3, cold=True)
    )
    found["pytest on the solved gaps"] = ms(desk.time_pytest(course.gaps[: solved + 1], runs=3))
    found["save to verdict, `L02.mse`"] = ms(_save_to_verdict(desk))
    return found


def milestones(scratch: Path, seeds: int, only: list[str] | None) -> Iterator[Row]:
    yield "milestone", "reached", "lowest", "mean", "highest", "target", "slowest"
    (desk := Desk(scratch / "ember", COURSE)).solve(len(COURSE.gaps))
    for name in (lesson.milestone.name for lesson in COURSE.lessons if lesson.milestone):
        if name not in (only or [name]):
            continue
        calls = ([EMBER, "train", name, "--json", f"--seed={seed}"] for seed in range(seeds))
        runs = [
            json.loads(subprocess.run(c, cwd=desk.root, capture_output=True).stdout) for c in calls
        ]
        values = [run["value"] for run in runs]
        figures = (f"{x:.4g}" for x in (min(values), mean(values), max(values), runs[0]["target"]))
        reached = f"{sum(run['reached'] for run in runs)} of {seeds}"
        yield f"`{name}`", reached, *figures, f"{max(run['seconds'] for run in runs):.1f} s"


def main() -> None:
    tables = {"saves": saves, "play": play, "commands": commands, "tenfold": tenfold}
    tables |= {"gaps": partial(gaps, every=None), "hurried": partial(gaps, every=0.3)}
    tables |= {"projects": projects, "without-fork": without_fork, "table": own_tables}
    tables["milestones"] = lambda scratch: milestones(scratch, options.seeds, options.milestone)
    tables["suspects"] = lambda scratch: suspects(scratch, options.answers)
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=tables, action="append", help="a table; else all")
    parser.add_argument("--seeds", type=int, default=10, help="for each milestone")
    parser.add_argument("--milestone", action="append", help="one of them; else all")
    parser.add_argument("--answers", type=Path, default=ROOT / "tests/data/answers_unseen.json")
    options = parser.parse_args()
    for name in options.only or tables:
        with tempfile.TemporaryDirectory() as scratch:
            for number, row in enumerate(tables[name](Path(scratch))):
                print(
                    "| " + " | ".join(row) + " |" + f"\n{'|---' * len(row)}|" * (not number),
                    flush=True,
                )
        print()


if __name__ == "__main__":
    main()
