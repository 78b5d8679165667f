"""The questions that come before a reset, an undo, a redo or a loan, and what a yes then does."""

from ...course.bodies import is_blank
from ...course.snapshot import Gap, Snapshot
from ...output.changes import after_redo, after_reset, after_start, after_undo
from ...output.items import Code, Item, say
from ...workspace import edits, history
from ..screen import Open, Wrote
from ..session import Session
from .confirm import ConfirmScreen


def ask_to_reset(session: Session, gap: Gap) -> Open:
    workspace = session.workspace

    def reset() -> Wrote:
        change = edits.reset(workspace, [gap])
        return Wrote(change, after_reset(change, workspace.root))

    body: list[Item] = [Code(session.watch.library.text(gap))]
    return Open(ConfirmScreen(session, f"Blank {gap.id}? `u` can bring this back.", body, reset))


def ask_to_undo(session: Session) -> Open | None:
    workspace = session.workspace

    def undo() -> Wrote:
        change = history.undo(workspace)
        return Wrote(change, after_undo(change, workspace.root))

    if (what := history.next_to_undo(workspace)) is None:
        session.message = after_undo(None, workspace.root)
        return None
    details: list[Item] = [say("What you typed since stays. `r` takes an undo back.")]
    return Open(ConfirmScreen(session, f"Undo `{what}`?", details, undo))


def ask_to_redo(session: Session) -> Open | None:
    workspace = session.workspace

    def redo() -> Wrote:
        change = history.redo(workspace)
        return Wrote(change, after_redo(change, workspace.root))

    if (what := history.next_to_redo(workspace)) is None:
        session.message = after_redo(None, workspace.root)
        return None
    details: list[Item] = [say("What you typed since stays.")]
    return Open(ConfirmScreen(session, f"Do `{what}` again?", details, redo))


def ask_to_lend(session: Session, judged: Snapshot, gaps: list[Gap], target: Gap) -> Open | None:
    def lend() -> Wrote:
        return Wrote(edits.lend(session.workspace, judged, gaps, target), after_start(gaps, target))

    if not gaps:
        session.message = after_start(gaps, target)
        return None
    details: list[Item] = [say("`ember undo` takes it back.")]
    if written := [gap for gap in gaps if not is_blank(judged.text(gap))]:
        details.insert(0, say(f"This replaces what you wrote in {edits.summary(written)}."))
    question = f"Borrow finished code for {edits.summary(gaps)}?"
    return Open(ConfirmScreen(session, question, details, lend))
