"""A gap that is written again for review, in a file outside the student's library."""

from dataclasses import dataclass, replace
from pathlib import Path

from ..course.snapshot import Gap, Snapshot
from ..tutor.finding import Suspect
from ..workspace.workspace import Workspace
from .cache import Cache
from .judge import Judge
from .pointing import suspect_of
from .progress import Progress
from .schedule import Rewrite
from .verdict import Verdict


@dataclass(frozen=True)
class Scratch:
    gap: Gap
    path: Path
    name: str
    """The path within the workspace."""
    start: Snapshot

    @classmethod
    def make(cls, workspace: Workspace, progress: Progress, task: Rewrite) -> Scratch:
        """A copy of the gap's file. It has solutions only where the student's gaps are done."""
        course, gap = progress.course, task.gap
        done = (other for other in course.before(gap) if progress.is_done(other))
        bodies = {other: course.solution(other) for other in done}
        start = course.handout.with_bodies(bodies | ({gap: task.faulty} if task.faulty else {}))
        path = workspace.store.start_scratch(gap.id, start.files[gap.file])
        return cls(gap, path, path.relative_to(workspace.root).as_posix(), start)

    def read(self) -> Snapshot:
        return self.start.with_files({self.gap.file: self.path.read_bytes()})

    def verdict(self, like: Judge, library: Snapshot) -> Verdict:
        """Its messages name the scratch file, and the student's own cache is left alone."""
        verdict = _apart(like).verdict(library, self.gap)

        def renamed(text: str) -> str:
            return text.replace(self.gap.file, self.name)

        checks = (replace(it, message=it.message and renamed(it.message)) for it in verdict.checks)
        named, damage = verdict.diagnosis, verdict.damage
        return replace(
            verdict,
            checks=tuple(checks),
            diagnosis=named and replace(named, text=renamed(named.text)),
            damage=damage and replace(damage, file=self.name, message=UNDO_IT),
        )

    def suspect(self, like: Judge, library: Snapshot, verdict: Verdict) -> Suspect | None:
        return suspect_of(_apart(like), library, verdict)


UNDO_IT = "Something outside the gap is amiss in this scratch file. Put it back as it was."


def _apart(judge: Judge) -> Judge:
    return Judge(judge.course, judge.runner, Cache(judge.course))
