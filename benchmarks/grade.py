"""Time `ember grade` beside plain pytest in each folder, on generated classes."""

import argparse
import random
import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from rig import EMBER, ENVIRONMENT, PYTEST_OPTIONS, ROOT

from ember_cli.course.course import Course
from ember_cli.course.snapshot import Gap, Snapshot
from ember_cli.course.targets import find
from ember_cli.execution.system import core_count
from ember_cli.workspace.files import write_library

COURSE = Course(ROOT)


def library_of(number: int, gaps: list[Gap]) -> Snapshot:
    """Half have finished, and the rest are past the middle. One body in twenty is wrong."""
    rng, bodies = random.Random(number), {}
    for gap in gaps[: min(len(gaps), rng.randint(len(gaps) // 2, len(gaps) * 3 // 2))]:
        guide = COURSE.guide(gap)
        wrong = [*guide.wrong, *(body for it in guide.mistakes for body in it.bodies)]
        body = rng.choice(wrong if rng.random() < 0.05 else [COURSE.solution(gap), *guide.right])
        bodies[gap] = f"# Student {number}\n{body}"
    return COURSE.handout.with_bodies(bodies)


def make_class(root: Path, size: int, gaps: list[Gap]) -> list[str]:
    names = [f"student-{number:03}" for number in range(size)]
    for number, name in enumerate(names):
        write_library(root / name, Snapshot({}), library_of(number, gaps))
    return names


def grade(root: Path, names: list[str], lessons: str) -> float:
    env, began = ENVIRONMENT | {"EMBER_CACHE": str(root / "cache")}, time.perf_counter()
    command = [EMBER, "grade", *names, "--lessons", lessons, "--csv", "marks.csv"]
    subprocess.run(command, cwd=root, env=env, check=True, capture_output=True)
    return time.perf_counter() - began


def plain_pytest(root: Path, names: list[str], gaps: list[Gap]) -> float:
    """One folder on each core at a time, with the course's bytecode cached and no tracebacks."""
    for name in ("exercises", "solutions"):
        shutil.copytree(ROOT / name, root / "course" / name)
    paths = (COURSE.lesson_of(gap).checks_path(gap).relative_to(ROOT) for gap in gaps)
    command = ["pytest", *PYTEST_OPTIONS, "--tb=no", *(str(root / "course" / it) for it in paths)]

    def run(name: str) -> None:
        env = ENVIRONMENT | {"PYTHONPATH": f"{root / name}:{root / 'course'}"}
        done = subprocess.run(command, cwd=root / name, env=env, capture_output=True, timeout=600)
        assert b" passed" in done.stdout, done.stdout

    run(names[0])
    began = time.perf_counter()
    with ThreadPoolExecutor(core_count()) as pool:
        list(pool.map(run, names))
    return time.perf_counter() - began


def rows(scratch: Path, lessons: str, large: bool) -> Iterator[tuple[str, float]]:
    gaps = find(COURSE, lessons)
    names = make_class(root := scratch / "thirty", 30, gaps)
    yield "30 folders", grade(root, names, lessons)
    yield "pytest in each of them", plain_pytest(root, names, gaps)
    with (root / names[0] / gaps[0].file).open("a") as file:
        file.write("# Changed\n")
    yield "again, after one student's change", grade(root, names, lessons)
    shutil.rmtree(root / "cache")
    yield "that student alone", grade(root, names[:1], lessons)
    if large:
        names = make_class(root := scratch / "many", 300, gaps)
        yield "300 folders", grade(root, names, lessons)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lessons", default="L01-L08")
    parser.add_argument("--small", action="store_true", help="leave out the class of 300")
    options = parser.parse_args()
    print(f"| `{options.lessons}` | time |\n|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        for what, seconds in rows(Path(scratch), options.lessons, not options.small):
            print(f"| {what} | {seconds:.1f} s |", flush=True)


if __name__ == "__main__":
    main()
