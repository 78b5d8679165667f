"""Decide a gap's status: run its checks, then find who is to blame and what the mistake is."""

__lazy_modules__ = [
    "ember_cli.execution.actions",
    "ember_cli.execution.messages",
    "ember_cli.execution.results",
    "ember_cli.grading.attempts",
    "ember_cli.grading.blame",
    "ember_cli.grading.healing",
    "ember_cli.grading",
    "ember_cli.tutor.known",
]

from collections.abc import Callable
from dataclasses import asdict, replace

from ..course.bodies import is_blank, is_loan
from ..course.course import Course
from ..course.given import is_as_given
from ..course.lesson import DEFAULT_SECONDS
from ..course.snapshot import Gap, Snapshot, module_name
from ..errors import EmberError
from ..execution.actions import ImportModule, Precompile
from ..execution.limits import STOPPED
from ..execution.messages import News, Position
from ..execution.results import Failure, Frame, RunResult
from ..execution.runner import Runner
from ..tutor.finding import Diagnosis
from ..tutor.known import KnownMistake, alike, behaviour, learn_mistakes
from ..workspace.damage import Damage, DamageError, gap_damage
from . import outside
from .attempts import BRIEFLY, REPEATS, Attempts, relocated, with_solutions
from .blame import find_blame, wrong_gap_called
from .cache import Cache
from .healing import run_healed
from .verdict import Status, Verdict, checks_of, explain

GAPS_AHEAD = 3
"""How many of the coming gaps get their known mistakes worked out in idle time."""

type Early = Callable[[Verdict | Position], None]
"""Hears where slow code has got to, and gets the checks ahead of blame and diagnosis."""


class _Known:
    """What has been found out about one library, which saves time but changes no verdict."""

    def __init__(self, library: Snapshot) -> None:
        self.library = library
        self.verdicts: dict[Gap, Verdict] = {}
        self.imports: dict[str, RunResult] = {}
        self.hanging: dict[str, Damage] = {}
        """The files whose import runs into a limit."""


class Judge:
    def __init__(self, course: Course, runner: Runner, cache: Cache) -> None:
        self.course, self.runner, self.cache = course, runner, cache
        self._known = _Known(Snapshot({}))
        self.wrong: set[Gap] = set()
        """In marking, the gaps so far that fail. Any of them that is called serves as the blame."""
        self.files_read: set[str] = set()
        """Those outside the library, by all runs so far, also where no verdict was cached."""

    def recall(self, library: Snapshot, gap: Gap) -> Verdict | None:
        """The cached verdict, if nothing that led to it has changed."""
        found = self.cache.get(gap, "verdict", library)
        return Verdict.from_dict(found) if found else None

    def verdict(self, library: Snapshot, gap: Gap, early: Early | None = None) -> Verdict:
        if recalled := self.recall(library, gap):
            return recalled
        if self._known.library is not library:
            self._known = _Known(library)
        if gap in self._known.verdicts:
            return self._known.verdicts[gap]
        attempts = Attempts(self.course, self.runner, gap)
        try:
            verdict = self._decide(attempts, library, early or (lambda verdict: None))
        except DamageError as error:
            verdict = replace(self._verdict(library, gap, "failing"), damage=error.damage)
        self.files_read.update(*(run.reach.files for run in attempts.results))
        if verdict.hit_a_limit:
            self._known.verdicts[gap] = verdict
        unrepeatable = verdict.diagnosis and verdict.diagnosis.mistake == "unsteady"
        if not unrepeatable and not self._known.hanging:
            runs = attempts.results
            on_all_files = bool(verdict.damage) or not runs
            self.cache.put(gap, "verdict", asdict(verdict), library, runs, on_all_files)
        return verdict

    def _verdict(
        self,
        library: Snapshot,
        gap: Gap,
        status: Status,
        run: RunResult | None = None,
        diagnosis: Diagnosis | None = None,
    ) -> Verdict:
        checks = checks_of(run or RunResult(), self.course.titles(gap), library)
        return Verdict(gap, status, library.first_line(gap), checks, diagnosis)

    def _decide(self, attempts: Attempts, library: Snapshot, early: Early) -> Verdict:
        course, gap = self.course, attempts.gap
        if damage := gap_damage(library, course, gap):
            raise damage.as_error()
        body = library.text(gap)
        if is_blank(body):
            self._try_import(attempts, library)
            misplaced = outside.answer_elsewhere(library, course, gap)
            return self._verdict(library, gap, "failing" if misplaced else "todo", None, misplaced)

        own = first = self._first_run(attempts, library, early)
        if any(library.gap_at(f.file, f.line) in (gap, None) for f in first.reach.chance):
            own = attempts.repeat_if_lucky(library, first)
        self._raise_if_damaged(attempts, library, own)
        if misplaced := outside.diagnose_code_outside(attempts, library, own):
            return self._verdict(library, gap, "failing", None, misplaced)
        if own.passed:
            status: Status = "borrowed" if is_loan(body, course.solution(gap)) else "passed"
            early(passed := self._verdict(library, gap, status, own))
            return passed
        if first.passed:
            return self._verdict(library, gap, "failing", own, _unsteady(own))
        early(self._verdict(library, gap, "failing", own))
        return self._explain(attempts, library, own)

    def _first_run(self, attempts: Attempts, library: Snapshot, early: Early) -> RunResult:
        """An earlier gap that never ends costs the time limit once, not once for each caller."""
        earlier, stuck = self.course.before(attempts.gap), list[Position]()

        def go_on(news: News) -> bool:
            if (
                isinstance(news, Position)
                and _innermost_gap(news.frames, library) in earlier
                and not stuck
            ):
                stuck.append(news)
                return False
            if isinstance(news, Position):
                early(news)
            return True

        if self.course.lab_of(attempts.gap).is_project:  # Taking long is no sign of trouble there.
            return attempts.run(self._without_hanging_files(library))
        run = attempts.run(self._without_hanging_files(library), go_on)
        if not stuck or not run.killed:
            return run
        other = _innermost_gap(stuck[0].frames, library)
        if other is None or not self.verdict(library, other).hit_a_limit:
            attempts.results.pop()
            return attempts.run(self._without_hanging_files(library), go_on)
        failure = Failure("Timeout", f"{STOPPED} it is stuck in {other.id}.", stuck[0].frames)
        if not run.checks:
            return replace(run, failure=failure)
        return replace(run, checks=[*run.checks[:-1], replace(run.checks[-1], failure=failure)])

    def _explain(self, attempts: Attempts, library: Snapshot, own: RunResult) -> Verdict:
        """Why the checks failed: by chance, through another gap, or through this one."""
        from ..tutor.diagnosis import diagnose  # Slow to import, and a cached verdict needs none.

        course, gap = self.course, attempts.gap
        lent = with_solutions(library, course, (other for other in course.gaps if other != gap))
        loops_itself = own.killed and _innermost_gap(own.failures[-1].frames, library) == gap
        alone = attempts.run(lent, share_of_time=BRIEFLY if loops_itself else 1)
        repeats = [alone]
        if alone.reach.chance and not alone.killed:
            repeats += [attempts.run(lent) for _ in range(REPEATS)]
        if len({run.passed for run in repeats}) > 1:
            return self._verdict(library, gap, "failing", own, _unsteady(own))
        if alone.passed:
            called = wrong_gap_called(attempts, library, own, self.wrong)
            if blame := called or find_blame(attempts, library, own):
                return replace(self._verdict(library, gap, "blocked", own), blame=blame)
            return self._verdict(library, gap, "failing", own, _unsteady(own))
        alone = own if loops_itself and alone.killed else relocated(alone, lent, library)
        named = None if alone.killed else outside.altered_given_code(attempts, library, alone)
        named = named or diagnose(alone, library, gap, course, lambda: self.known_mistakes(gap))
        if not named and not all(alike(behaviour(run), behaviour(alone)) for run in repeats):
            named = _unsteady(alone)
        if not alike(behaviour(alone), behaviour(own)):
            alone = _with_remark(alone, "(This is with the course's bodies in your other gaps.)")
        return self._verdict(library, gap, "failing", alone, named)

    def _try_import(self, attempts: Attempts, library: Snapshot) -> None:
        """A blank gap has nothing to run, but is still told if its file cannot be imported."""
        file, imports = attempts.gap.file, self._known.imports
        given = self.course.solutions
        if all(is_as_given(library, given, name) for name in {*library.files, *given.files}):
            return
        if file not in imports:
            action = ImportModule(module_name(file))
            usable = self._without_hanging_files(library)
            imports[file] = run_healed(self.runner, usable, action, DEFAULT_SECONDS)
        attempts.results.append(imports[file])
        self._raise_if_damaged(attempts, library, imports[file])

    def _without_hanging_files(self, library: Snapshot) -> Snapshot:
        """So that each further gap that imports one does not wait for the limit again."""
        hanging = self._known.hanging
        return (
            library.with_files(dict.fromkeys(hanging, b"raise ImportError")) if hanging else library
        )

    def _raise_if_damaged(self, attempts: Attempts, library: Snapshot, run: RunResult) -> None:
        course, gap, hanging = self.course, attempts.gap, self._known.hanging
        if needed := run.imported & hanging.keys():
            raise hanging[min(needed)].as_error()
        if damage := outside.import_damage(run, library, course):
            if run.killed:
                hanging[damage.file] = damage
            raise damage.as_error()
        if run.failure and not run.failure.frames:  # The checks themselves did not load.
            said = explain(run.failure, library).rstrip(".")
            if attempts.run(course.solutions).failure:
                path = course.lesson_of(gap).checks_path(gap)
                raise EmberError(f"These checks cannot run. {said}.", str(path))
            message = f"The checks of {gap.id} cannot start. {said}. Put back what they need."
            damage = outside.marker_damage(run.imported, library, course)
            raise (damage or Damage(gap.file, None, message)).as_error()

    def known_mistakes(self, gap: Gap) -> list[KnownMistake]:
        solutions = self.course.solutions
        if (found := self.cache.get(gap, "mistakes", solutions)) is not None:
            return [KnownMistake.from_dict(fields) for fields in found]
        known, runs = learn_mistakes(self.runner, self.course, gap)
        self.cache.put(
            gap, "mistakes", [asdict(each) for each in known], solutions, runs, always=True
        )
        return known

    def get_ready_for(self, library: Snapshot, gap: Gap) -> None:
        """Use idle time to make the next save of this gap quick."""
        for near in [gap, *self.course.after(gap)[:GAPS_AHEAD]]:
            self.known_mistakes(near)
        # A new worker is slow until it has run the checks once.
        Attempts(self.course, self.runner, gap).run(self.course.solutions)
        self.runner.run(library, Precompile(), DEFAULT_SECONDS)


def _unsteady(run: RunResult) -> Diagnosis:
    text = "Your code gives different results from run to run, on the same input."
    if places := sorted(f"{frame.file}:{frame.line}" for frame in run.reach.chance):
        text += f" At {places[0]} it draws on the clock, on unseeded chance or on the computer."
    return Diagnosis("unsteady", f"{text} Let it depend on its arguments alone.")


def _with_remark(run: RunResult, remark: str) -> RunResult:
    checks = [
        replace(it, failure=replace(it.failure, remark=remark)) if it.failure else it
        for it in run.checks
    ]
    return replace(run, checks=checks)


def _innermost_gap(frames: tuple[Frame, ...], library: Snapshot) -> Gap | None:
    return next(filter(None, (library.gap_at(it.file, it.line) for it in reversed(frames))), None)
