"""The pieces of a lesson that lead to a lab, a scene or a milestone, or that wait for the labs."""

from ...course.lesson import Lesson
from ...course.text import LabLink, MilestoneLink, PlayLink
from ...output.items import BLANK, GOOD, NOTE, Item, say
from ..events import Event, Key
from ..screen import Command, Open, Request, StartLab
from ..screens.play import PlayScreen
from ..screens.train import TrainScreen
from ..session import Session
from .widget import Widget


class LabWidget(Widget):
    def __init__(self, session: Session, lesson: Lesson, link: LabLink) -> None:
        super().__init__(session, lesson, link)
        self.lab = link.lab

    @property
    def done(self) -> bool:
        return self.session.watch.progress.is_done(*self.lab.gaps)

    def keys(self) -> dict[str, str]:
        kind = "project" if self.lab.is_project else "lab"
        return {} if self.done else {"enter": f"start the {kind}", "→": "skip"}

    def update(self, event: Event) -> Request | bool:
        return StartLab(self.lab) if event == Key("enter") and not self.done else False

    def render(self) -> list[Item]:
        can = say(f"Your ember can now {self.lab.can}.", GOOD, lead=("✓ ", GOOD))
        return [*super().render(), BLANK, can] if self.done else super().render()


class FormulasWidget(Widget):
    """They would give the gaps away."""

    def render(self) -> list[Item]:
        labs = (lab for lab in self.lesson.labs if not lab.is_project)
        if self.session.watch.progress.is_done(*(gap for lab in labs for gap in lab.gaps)):
            return super().render()
        return [say("This lesson's formulas appear here once its labs pass.", NOTE)]


class ScreenLinkWidget(Widget):
    def __init__(self, session: Session, lesson: Lesson, link: PlayLink | MilestoneLink) -> None:
        super().__init__(session, lesson, link)
        self._scene = link.scene if isinstance(link, PlayLink) else None
        self._is_chat = isinstance(link, MilestoneLink) and link.name == "chat" and lesson.chat
        self._visited = False

    def keys(self) -> dict[str, str]:
        does = "play" if self._scene else "chat" if self._is_chat else "train"
        return {"p": f"{does} again"} if self._visited else {"enter": does, "→": "skip"}

    def update(self, event: Event) -> Request | bool:
        if event != Key("p") and (event != Key("enter") or self._visited):
            return False
        self._visited = True
        if self._scene:
            return Open(PlayScreen(self.session, self._scene, self.lesson))
        if self._is_chat:
            return Command(("chat",))
        if (milestone := self.lesson.milestone) and milestone.pretrained:  # It may have to ask.
            return Command(("train", milestone.name))
        return Open(TrainScreen(self.session, self.lesson))
