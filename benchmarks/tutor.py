"""Score the tutor on sets of answers: python benchmarks/tutor.py FILE... [--list]"""

import argparse
import json
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ember_cli.course.course import Course
from ember_cli.course.targets import find
from ember_cli.grading.judge import Judge
from ember_cli.grading.pointing import suspect_of
from ember_cli.grading.pool import map_with_new_judges
from ember_cli.grading.verdict import Verdict
from ember_cli.tutor.finding import Suspect

COURSE = Course(Path(__file__).resolve().parent.parent)


@dataclass(frozen=True)
class Marked:
    answer: dict[str, Any]
    verdict: Verdict
    suspect: Suspect | None
    seconds: float

    @property
    def is_fair(self) -> bool:
        """Whether the suspect lies within a piece that the answer lists, or holds one."""
        if self.suspect is None:
            return False
        line = self.answer["body"].split("\n")[self.suspect.line - self.verdict.line].strip()
        mine = range(self.suspect.column, self.suspect.column + len(self.suspect.text))
        for piece in (
            part.strip() for each in self.answer.get("where", []) for part in each.splitlines()
        ):
            for start in (at for at in range(len(line)) if line.startswith(piece, at)):
                shared = set(mine).intersection(range(start, start + len(piece)))
                if shared and len(shared) >= min(len(mine), len(piece)) - 2:
                    return True
        return False


def mark(judge: Judge, answer: dict[str, Any]) -> Marked:
    """Judge the answer as a student at that gap would have it: the later gaps are blank."""
    (gap,) = find(COURSE, answer["gap"])
    earlier = {other: COURSE.solution(other) for other in COURSE.before(gap)}
    library = COURSE.handout.with_bodies(earlier | {gap: answer["body"]})
    verdict = judge.verdict(library, gap)
    began = time.perf_counter()
    suspect = suspect_of(judge, library, verdict)
    return Marked(answer, verdict, suspect, time.perf_counter() - began)


def summary(marked: list[Marked]) -> str:
    wrong = [each for each in marked if not each.answer["right"]]
    counts = {
        "verdict as labelled": [each.verdict.done == each.answer["right"] for each in marked],
        "fair suspect": [each.is_fair for each in wrong],
        "unfair suspect": [bool(each.suspect) and not each.is_fair for each in wrong],
        "named": [bool(each.verdict.diagnosis) for each in wrong],
        "named or located": [bool(each.verdict.diagnosis) or each.is_fair for each in wrong],
    }
    return ", ".join(
        f"{name} {sum(it)}/{len(it)} ({sum(it) / len(it):.0%})" for name, it in counts.items()
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--list", type=Path, help="write each answer's result here, as JSON")
    options = parser.parse_args()
    results = []
    for path in options.files:
        answers = json.loads(path.read_text("utf-8"))
        marked = list(map_with_new_judges(COURSE, mark, answers))
        print(f"{path.name}: {summary(marked)}")
        results += [
            each.answer
            | {
                "status": each.verdict.status,
                "message": next((c.message for c in each.verdict.checks if c.message), None),
                "diagnosis": each.verdict.diagnosis and vars(each.verdict.diagnosis),
                "suspect": each.suspect and vars(each.suspect),
                "fair": each.is_fair,
                "seconds": each.seconds,
            }
            for each in marked
        ]
    if options.list:
        options.list.write_text(json.dumps(results, indent=1), "utf-8")


if __name__ == "__main__":
    main()
