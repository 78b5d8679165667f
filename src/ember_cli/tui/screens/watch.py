"""The watch screen: one gap, and its verdict on the last save."""

from dataclasses import dataclass
from datetime import UTC, datetime

from ...course.lesson import Lesson
from ...course.snapshot import Gap
from ...grading.verdict import Verdict
from ...output import verdicts
from ...output.items import BLANK, FAINT, KEY, NOTE, Item, line, say
from ...output.news import success_lines, warning_lines
from ...output.outline import course_bar, finale, mark, tally
from ...output.printing import error_lines, lay_out
from ..events import Event, Key, Tick
from ..screen import CheckAll, Edit, Learn, Open, Request, Screen
from . import changes
from .glossary import GlossaryScreen
from .listing import ListScreen
from .solution import SolutionScreen

WELCOME = (
    "Welcome. You build a library by filling its gaps. Press `e`, or open the file below in any "
    "editor. Replace the `raise` line with your code, and save. This screen checks each save."
)
WELCOME_BACK = "starts a review of about five minutes, to get back into it after your break."
KEYS = {"h": "hint", "l": "list", "e": "edit", "s": "solution", "x": "reset", "u": "undo"}
PRINTS_IN_VIEW = 4


@dataclass(frozen=True)
class Detail:
    """How much is shown about a gap."""

    spacing: bool = False
    background: bool = False
    """The gap's why, and the way to its lesson."""
    every_check: bool = False
    task: bool = False
    """The gap's what, and the hints before the last."""


DETAILS = [
    Detail(spacing=True, background=True, every_check=True, task=True),
    Detail(background=True, every_check=True, task=True),
    Detail(every_check=True, task=True),
    Detail(task=True),
    Detail(),
]
"""The first that fits is drawn. Each leaves out what the student needs least."""


class WatchScreen(Screen):
    guarded = "exur"
    _checking_all = False

    def keys(self) -> dict[str, str]:
        return {"t": "trace"} | KEYS | {"c": "check", "g": "glossary", "q": "quit"}

    def takes(self, character: str) -> bool:
        return character in "rv" or super().takes(character)

    def update(self, event: Event) -> Request | None:
        session, watch = self.session, self.session.watch
        gap, error = watch.shown, watch.error
        match event:
            case Tick() if self._checking_all and watch.settled:
                self._checking_all = False
                session.message = [line("Checked all: ", *tally(watch.progress).spans)]
            case Tick() if session.after_break and watch.settled:
                session.after_break, session.offers_review = False, self._is_anything_due()
            case Key("v"):
                from .review import ReviewScreen  # Not needed for the first paint.

                return Open(ReviewScreen(session))
            case Key("g"):
                lesson = watch.course.lesson_of(gap) if gap else watch.course.lessons[-1]
                return Open(GlossaryScreen(session, lesson))
            case Key("c"):
                self._checking_all, watch.settled = True, False
                session.message = [line("Checking all…")]
                return CheckAll()
            case Key("l"):
                return Open(ListScreen(session))
            case Key("u"):
                return changes.ask_to_undo(session)
            case Key("r"):
                return changes.ask_to_redo(session)
            case Key("enter"):
                current = watch.course.lesson_of(gap) if gap else None
                return Learn(offered := self._lesson_to_open(current), offered != current)
            case Key("esc"):
                watch.picked = watch.edited = None
            case Key("e") if error and error.file:
                return Edit(session.workspace.root / error.file, error.line or 1)
            case Key(key) if key in ("t", *KEYS) and gap and not error:
                return self._act_on(gap, key)
            case _:
                return super().update(event)
        return None

    def _is_anything_due(self) -> bool:
        from ...grading.schedule import is_anything_due  # Needed only after a break.

        session = self.session
        return is_anything_due(
            session.watch.progress, session.workspace.store.state, datetime.now(UTC)
        )

    def _act_on(self, gap: Gap, key: str) -> Request | None:
        session, library = self.session, self.session.watch.library
        match key:
            case "h":
                session.workspace.reveal_hint(gap)
            case "e":
                suspect = session.watch.suspects.get(gap)
                number = suspect.line if suspect else library.first_line(gap)
                return Edit(session.workspace.root / gap.file, number)
            case "t":
                from .trace import TraceScreen  # Not needed for the first paint.

                return Open(TraceScreen(session, gap))
            case "s":
                return Open(SolutionScreen(session, gap))
            case "x":
                return changes.ask_to_reset(session, gap)
        return None

    def title(self) -> list[Item]:
        watch = self.session.watch
        if (gap := watch.shown) is None:
            return [line(*course_bar(watch.progress), wrap=False)]
        lesson = watch.course.lesson_of(gap)
        marks = (mark(watch.progress, other) for other in lesson.gaps)
        progress = line("  ", *marks, " ", *course_bar(watch.progress))
        room = max(9, self.session.width - progress.text().cell_len)
        name = lesson.name if len(lesson.name) <= room else lesson.name[: room - 1] + "…"
        return [line((name, "bold"), *progress.spans, wrap=False)]

    def body(self, height: int) -> list[Item]:
        watch = self.session.watch
        if error := watch.error:
            waiting = say("Still watching for your next save.")
            return [BLANK, *error_lines(error), *warning_lines(watch), BLANK, waiting]
        if (gap := watch.shown) is None:
            return [*self._news(), self._offer(None), BLANK, *finale(watch.progress)]
        if gap not in (*watch.progress.verdicts, watch.awaited, watch.picked) and not watch.running:
            return [BLANK, line("Checking your work…")]
        # What was printed comes last, to be scrolled to. Its first lines should be in view.
        verdict = None if watch.awaited else watch.progress.verdicts.get(gap)
        printed = verdicts.print_lines(verdict) if verdict else []
        for detail in DETAILS:
            items = self._gap(gap, detail)
            if (
                len(lay_out(items, self.session.width)) + min(len(printed), PRINTS_IN_VIEW)
                <= height
            ):
                break
        return items + printed

    def _news(self) -> list[Item]:
        watch = self.session.watch
        offer = [say(WELCOME_BACK, NOTE, lead=("v ", KEY))] if self.session.offers_review else []
        return [*offer, *success_lines(watch), *warning_lines(watch)]

    def _gap(self, gap: Gap, detail: Detail) -> list[Item]:
        watch, workspace = self.session.watch, self.session.workspace
        guide, verdict = watch.course.guide(gap), watch.progress.verdicts.get(gap)
        news = self._news()
        if not news and gap == watch.course.gaps[0] and verdict and verdict.status == "todo":
            news = [say(WELCOME)]
        if detail.background:
            news.append(self._offer(watch.course.lesson_of(gap)))
        task: list[Item] = [
            line(*verdicts.place(workspace.root, gap, watch.library.first_line(gap)))
        ]
        if detail.task:
            task.append(say(guide.what, lead=("What  ", FAINT)))
        if detail.background:
            task.append(say(guide.why, lead=("Why   ", FAINT)))
        if verdict is None or watch.awaited:
            parts: list[list[Item]] = [news, task, self._checking(gap)]
        else:
            seen = workspace.store.state.hints.get(gap.id, 0)
            hints = verdicts.hint_lines(watch.course, gap, seen)
            parts = [
                news,
                task,
                self._verdict(verdict, detail),
                hints if detail.task else hints[-1:],
            ]
        space = [BLANK] if detail.spacing else []
        return [item for part in parts if part for item in (*space, *part)]

    def _verdict(self, verdict: Verdict, detail: Detail) -> list[Item]:
        blocked = self.session.watch.blocked_by(verdict.gap)
        items: list[Item] = [verdicts.headline(blocked)] if blocked else []
        if blocked and verdict.done:
            name, verdict = verdict.gap.id, blocked
            items.append(say(f"{name} passes its own checks, but has a mistake that shows here:"))
        else:
            items.append(verdicts.headline(verdict))
        items += verdicts.check_lines(verdict, every=detail.every_check)
        if suspect := self.session.watch.suspects.get(verdict.gap):
            items += verdicts.suspect_lines(self.session.watch.library, verdict.gap, suspect)
        return items

    def _checking(self, gap: Gap) -> list[Item]:
        watch, checking = self.session.watch, line("Checking…")
        if watch.running and watch.running.gap == gap:
            return [checking, *verdicts.running_lines(watch.library, watch.running.position)]
        return [checking]

    def _lesson_to_open(self, lesson: Lesson | None) -> Lesson:
        """The lesson that was finished just now, whose ending is still to see, or else this one."""
        watch = self.session.watch
        finished = watch.success and watch.course.lesson_of(watch.success.gap)
        if (
            finished
            and watch.progress.is_done(*finished.gaps)
            and finished not in self.session.ended
        ):
            return finished
        return lesson or watch.course.lessons[-1]

    def _offer(self, lesson: Lesson | None) -> Item:
        offered = self._lesson_to_open(lesson)
        if offered != lesson:
            does, style = f"shows the end of lesson {offered.number}, and what comes next.", NOTE
        elif offered.id in self.session.workspace.store.state.places:
            does, style = "goes back to the lesson.", FAINT
        else:
            does, style = f"starts the new lesson: {offered.question}", NOTE
        return say(does, style, lead=("Enter ", KEY))
