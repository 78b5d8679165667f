"""The blocks of a lesson, as things that respond to events."""

from ...course.lesson import Lesson
from ...course.questions import ChoiceQuestion, NumberQuestion
from ...course.text import Block, Cell, LabLink, MilestoneLink, PlayLink
from ..session import Session
from .cell import CellWidget
from .links import LabWidget, ScreenLinkWidget
from .questions import ChoiceWidget, NumberWidget
from .widget import Widget


def widget_for(session: Session, lesson: Lesson, block: Block) -> Widget:
    match block:
        case NumberQuestion():
            return NumberWidget(session, lesson, block)
        case ChoiceQuestion():
            return ChoiceWidget(session, lesson, block)
        case Cell():
            return CellWidget(session, lesson, block)
        case LabLink():
            return LabWidget(session, lesson, block)
        case PlayLink() | MilestoneLink():
            return ScreenLinkWidget(session, lesson, block)
    return Widget(session, lesson, block)
