"""Cut a lesson into pages for 80x24, at the places where a cut does the least harm."""

from functools import cache

from ..course.course import Course
from ..course.lesson import Lesson
from ..course.questions import ChoiceQuestion, NumberQuestion
from ..course.summary import read_summary
from ..course.text import Cell, LabLink, MilestoneLink, PlayLink, Prose, read_blocks
from .items import Item, say
from .pages import CellPart, Formulas, Piece, Terms, opening, working
from .printing import lay_out

ROWS, WIDTH = 21, 80
SHORT_PAGE = 7
TERMS_TOGETHER = 3

# How much harm each thing does.
UNTHINKABLE, ROW_TOO_MANY, PICTURE_FROM_TEXT, HEADING_MID_PAGE = 10**6, 400, 300, 40
OUTPUT_FROM_CODE, FROM_INTRODUCTION, FROM_SECOND_PARAGRAPH, ROW_TOO_FEW, PAGE = 45, 60, 12, 14, 10


def lesson_pages(course: Course, lesson: Lesson) -> list[list[Piece]]:
    """Its text, and then its terms and formulas."""
    pieces: list[Piece] = []
    for block in read_blocks(lesson):
        if isinstance(block, Cell):
            pieces += [CellPart(block, is_output=False), CellPart(block, is_output=True)]
        else:
            pieces.append(block)
    summary = read_summary(lesson)
    ending: list[Piece] = [
        Terms(summary.terms[at : at + TERMS_TOGETHER], is_first=not at)
        for at in range(0, len(summary.terms), TERMS_TOGETHER)
    ]
    if summary.formulas:
        ending.append(Formulas(summary.formulas))
    return [*paginate(course, pieces), *paginate(course, ending)]


def paginate(course: Course, pieces: list[Piece]) -> list[list[Piece]]:
    rows = [_rows(piece, course) for piece in pieces]

    @cache
    def best_from(start: int) -> tuple[int, list[list[Piece]]]:
        if start == len(pieces):
            return 0, []
        options = []
        for stop in range(start + 1, len(pieces) + 1):
            page, height = pieces[start:stop], sum(rows[start:stop]) + stop - start - 1
            later, rest = best_from(stop)
            harm = _harm_of_page(page, height) + _harm_of_cut(pieces, stop)
            options.append((harm + later, [page, *rest]))
            if height > ROWS and not _is_heading(page[-1]):
                break
        return min(reversed(options), key=lambda option: option[0])

    for start in reversed(range(len(pieces))):  # From the end, so that the recursion stays shallow.
        best_from(start)
    return best_from(0)[1]


def _harm_of_page(page: list[Piece], height: int) -> int:
    """Only one thing on a page takes keys, and nothing follows a question or a hand-over."""
    cells = {piece.cell for piece in page if isinstance(piece, CellPart)}
    if any(map(_ends_a_page, page[:-1])) or len(cells) + _ends_a_page(page[-1]) > 1:
        return UNTHINKABLE
    headings = sum(map(_is_heading, page[1:]))
    missing = 0 if _ends_a_page(page[-1]) else max(0, SHORT_PAGE - height)
    too_many = max(0, height - ROWS)
    return PAGE + HEADING_MID_PAGE * headings + ROW_TOO_FEW * missing + ROW_TOO_MANY * too_many


def _harm_of_cut(pieces: list[Piece], at: int) -> int:
    """Of beginning a new page with that piece."""
    if at == len(pieces):
        return 0
    before, after = pieces[at - 1], pieces[at]
    if _is_heading(before):
        return UNTHINKABLE
    if isinstance(after, CellPart) and after.is_output:
        return OUTPUT_FROM_CODE
    if _is_text(after) and _is_picture(before):
        return PICTURE_FROM_TEXT
    if _is_text(after) and _is_text(before) and at > 1 and _is_picture(pieces[at - 2]):
        return FROM_SECOND_PARAGRAPH
    if isinstance(before, Prose) and (_is_picture(after) or isinstance(after, CellPart)):
        return FROM_INTRODUCTION * (1 if isinstance(after, CellPart) else 3)
    return 0


def _ends_a_page(piece: Piece) -> bool:
    return isinstance(piece, NumberQuestion | ChoiceQuestion | LabLink | PlayLink | MilestoneLink)


def _is_heading(piece: Piece) -> bool:
    return isinstance(piece, Prose) and piece.text.startswith("#")


def _is_picture(piece: Piece) -> bool:
    """A cell's output, a fenced block or a table."""
    if isinstance(piece, Prose):
        return piece.text.startswith(("```", "~~~", "|"))
    return isinstance(piece, CellPart) and piece.is_output


def _is_text(piece: Piece) -> bool:
    return isinstance(piece, Prose) and not _is_heading(piece) and not _is_picture(piece)


def _rows(piece: Piece, course: Course) -> int:
    """With room for the longest reply that it may get."""

    def height(*items: Item) -> int:
        return len(lay_out(items, WIDTH))

    if isinstance(piece, CellPart):
        return max(1, (piece.cell.output if piece.is_output else piece.cell.code).count("\n"))
    rows = height(*opening(piece, course))
    match piece:
        case ChoiceQuestion(choices=choices):
            return rows + 1 + max(height(say(it.reply, lead="✓ 1  ")) for it in choices)
        case NumberQuestion():
            return rows + 2 + height(*working(piece))
        case LabLink():
            return rows + 2
    return rows
