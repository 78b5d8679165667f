"""Draw the pieces of a lesson, as far as they are the same for every student."""

from dataclasses import dataclass

from ..course.course import Course
from ..course.lesson import Lesson
from ..course.questions import ChoiceQuestion, NumberQuestion
from ..course.summary import Term, read_summary
from ..course.text import Block, Cell, LabLink, MilestoneLink, PlayLink, Prose, read_blocks
from .items import BLANK, FAINT, KEY, NOTE, Code, Item, Markup, line, picture, say
from .outline import lesson_ending, lesson_header
from .terms import term_line


@dataclass(frozen=True)
class CellPart:
    """A cell's code or its output, which may be on different pages."""

    cell: Cell
    is_output: bool


@dataclass(frozen=True)
class Terms:
    terms: tuple[Term, ...]
    is_first: bool


@dataclass(frozen=True)
class Formulas:
    formulas: tuple[str, ...]


Piece = Block | CellPart | Terms | Formulas


def opening(block: Piece, course: Course) -> list[Item]:
    match block:
        case Prose(text):
            return [Markup(text)]
        case Cell(code) | CellPart(Cell(code)):
            return [Code(code)]
        case Terms(terms, is_first):
            return [*([line(("Terms", "bold")), BLANK] if is_first else []), *map(term_line, terms)]
        case Formulas(formulas):
            return [line(("Formulas", "bold")), BLANK, *picture("\n".join(formulas), lead="  ")]
        case NumberQuestion() | ChoiceQuestion():
            choices = block.choices if isinstance(block, ChoiceQuestion) else ()
            rows = [say(c.text, lead=(f"  {n}  ", KEY)) for n, c in enumerate(choices, 1)]
            asked: list[Item] = [line((block.kind, "bold " + NOTE)), Markup(block.text)]
            return [*asked, BLANK, *rows] if rows else asked
        case LabLink(title, text, lab):
            items: list[Item] = [say(title, "bold " + NOTE), Markup(text)]
            for gap in lab.gaps:
                guide = course.guide(gap)
                items.append(say(guide.what, lead=(f"{gap.id}  ", "bold")))
                items.append(say(guide.why, lead=("  Why  ", FAINT)))
            return items
        case PlayLink(scene, text):
            return [line((f"Play: {scene}", "bold " + NOTE)), Markup(text)]
        case MilestoneLink(name, text):
            return [line((f"Milestone: {name}", "bold " + NOTE)), Markup(text)]


def working(question: NumberQuestion) -> list[Item]:
    about = "about " if question.rounded else ""
    return [Markup(f"The answer is {about}**{question.answer}**. {question.working}")]


def whole_lesson(course: Course, lesson: Lesson) -> list[Item]:
    """All of a lesson at once, with its answers and the outputs that finished code gives."""
    items = [*lesson_header(course, lesson), BLANK]
    for block in read_blocks(lesson):
        items += opening(block, course)
        match block:
            case Cell(output=output):
                items += [BLANK, *picture(output, lead="  │ ")]
            case NumberQuestion():
                items += [BLANK, *working(block)]
            case ChoiceQuestion(choices=choices):
                items.append(BLANK)
                for number, choice in enumerate(choices, 1):
                    items.append(
                        say(choice.reply, lead=f"  {number}  {'✓' if choice.right else '✗'} ")
                    )
        items.append(BLANK)
    summary = read_summary(lesson)
    if summary.terms:
        items += [*opening(Terms(summary.terms, is_first=True), course), BLANK]
    if summary.formulas:
        items += [*opening(Formulas(summary.formulas), course), BLANK]
    return items + lesson_ending(
        course, lesson, [lab for each in course.lessons for lab in each.labs]
    )
