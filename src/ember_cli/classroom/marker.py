"""Judge hand-ins one after another, each in a new worker."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from ..course.bodies import blanked, is_loan
from ..course.course import Course
from ..course.snapshot import Gap, Snapshot
from ..errors import EmberError
from ..execution.runner import Runner
from ..grading.cache import Cache, hash_path
from ..grading.judge import Judge
from ..grading.verdict import Check, Verdict
from .handins import HandIn, hand_in
from .storage import MistakeStorage


@dataclass(frozen=True)
class Marked:
    verdicts: Sequence[Verdict] = ()
    error: str | None = None
    """If so, there are no verdicts."""
    paths: Mapping[str, str] | None = None
    """The hash of each other file that the verdicts rest on. None if they might not come again."""


class Marker:
    def __init__(self, course: Course, gaps: Sequence[Gap], seed: int) -> None:
        self._course, self._gaps, self._seed = course, gaps, seed
        cache = Cache(course, MistakeStorage(), seed)
        self._judge = Judge(course, Runner(course.root, seed), cache)
        self._fair: set[Gap] = set()

    def close(self) -> None:
        self._judge.runner.close()

    def mark(self, library: Snapshot) -> Marked:
        try:
            return self._mark(library)
        except EmberError:
            raise  # The course or the computer is at fault, and would be for every hand-in.
        except Exception as error:
            return Marked(error=f"ember itself failed on this hand-in, with {error!r}.")

    def _mark(self, library: Snapshot) -> Marked:
        try:
            handed = hand_in(library, self._course)
        except EmberError as error:
            return Marked(error=error.message, paths={})
        self._renew()
        library, verdicts = handed.library, []
        paths: dict[str, str] = {}
        is_repeatable = True
        for gap in self._gaps:
            judged = self._library_for(library, gap)
            verdict = self._verdict(handed, judged, gap)
            if judged is not library and verdict.status == "blocked":
                untried = tuple(Check(check.title, passed=False) for check in verdict.checks)
                verdict = replace(verdict, checks=untried)
            verdicts.append(verdict)
            if verdict.status in ("todo", "failing"):
                self._judge.wrong.add(gap)
            rests_on = self._judge.cache.paths(gap, "verdict", judged)
            paths |= rests_on or {}
            if self._is_endless(verdict):
                library = blanked(library, [gap])  # Or each gap that calls it would wait too.
            elif rests_on is None and gap not in handed.damaged:
                # A gap that another slows down earns its mark whether or not it ends in time.
                is_repeatable &= verdict.hit_a_limit and verdict.status != "failing"
        paths |= {path: hash_path(path) for path in self._judge.files_read}
        self._refuse_an_unfair_seed(verdicts)
        return Marked(verdicts, paths=paths if is_repeatable else None)

    def _library_for(self, library: Snapshot, gap: Gap) -> Snapshot:
        """A project meets the wrong gaps blank, as training on those cannot cost it its mark.

        If it calls one, it then trains only among the course's bodies. Should it fail there, it
        gets its chance on the library as it is.
        """
        if not (self._course.lab_of(gap).is_project and self._judge.wrong):
            return library
        spared = blanked(library, list(self._judge.wrong))
        return library if self._judge.verdict(spared, gap).status == "failing" else spared

    def _is_endless(self, verdict: Verdict) -> bool:
        """A project may only be slow, and end in time on another day."""
        is_project = self._course.lab_of(verdict.gap).is_project
        return verdict.hit_a_limit and verdict.status == "failing" and not is_project

    def _verdict(self, handed: HandIn, library: Snapshot, gap: Gap) -> Verdict:
        if damage := handed.damaged.get(gap):
            return Verdict(gap, "failing", damage.line or 1, (), damage=damage)
        verdict = self._judge.verdict(library, gap)
        if verdict.status == "blocked" and is_loan(library.text(gap), self._course.solution(gap)):
            return replace(verdict, status="borrowed", blame=None)
        return verdict

    def _renew(self) -> None:
        course, self._judge.wrong, self._judge.files_read = self._course, set(), set()
        checks = [course.lesson_of(gap).checks_path(gap) for gap in self._gaps]
        helpers = course.root.glob("exercises/[!0-9]*/*.py")
        references = map(course.solution_path, course.solutions.files)
        self._judge.runner.renew(course.solutions, [*checks, *helpers, *references])

    def _refuse_an_unfair_seed(self, verdicts: Sequence[Verdict]) -> None:
        """A course is proved with seed 0. On another, a check might reject even its solution."""
        failing = {it.gap for it in verdicts if it.status == "failing" and not it.damage}
        if not self._seed or not (unproved := failing - self._fair):
            return
        self._renew()
        for gap in unproved:
            if not self._judge.verdict(self._course.solutions, gap).done:
                raise EmberError(
                    f"With the seed {self._seed}, the course's own body fails the checks of "
                    f"{gap.id}. Choose another seed."
                )
        self._fair |= unproved
