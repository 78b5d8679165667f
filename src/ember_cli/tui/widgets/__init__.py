"""The pieces of a lesson, as things that respond to events."""

from ...course.lesson import Lesson
from ...course.questions import Question
from ...course.text import Cell, LabLink, MilestoneLink, PlayLink
from ...output.pages import CellPart, Formulas, Piece
from ..session import Session
from .cell import CellState, CellWidget
from .links import FormulasWidget, LabWidget, ScreenLinkWidget
from .questions import question_widget
from .widget import Widget


def widgets_for(session: Session, lesson: Lesson, pages: list[list[Piece]]) -> list[list[Widget]]:
    cells: dict[Cell, CellState] = {}

    def widget(piece: Piece, page: list[Piece]) -> Widget:
        match piece:
            case CellPart(cell):
                state = cells.setdefault(cell, CellState(session, lesson, cell))
                is_whole = CellPart(cell, not piece.is_output) in page
                return CellWidget(session, lesson, piece, state, is_whole)
            case LabLink():
                return LabWidget(session, lesson, piece)
            case PlayLink() | MilestoneLink():
                return ScreenLinkWidget(session, lesson, piece)
            case Formulas():
                return FormulasWidget(session, lesson, piece)
        if isinstance(piece, Question):
            return question_widget(session, lesson, piece, afresh=False)
        return Widget(session, lesson, piece)

    return [[widget(piece, page) for piece in page] for page in pages]
