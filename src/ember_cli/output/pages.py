"""Cut a lesson into pages, and draw the blocks that need no student."""

from ..course.course import Course
from ..course.lesson import Lesson
from ..course.questions import ChoiceQuestion, NumberQuestion
from ..course.text import Block, Cell, LabLink, MilestoneLink, PlayLink, Prose, read_blocks
from .items import BLANK, FAINT, KEY, NOTE, Code, Item, Markup, line, picture, say
from .outline import lesson_ending, lesson_header

PAGE_ROWS = 21
PAGE_WIDTH = 76


def paginate(blocks: list[Block]) -> list[list[Block]]:
    """Pages that fit 80x24 where they can. Each has at most one block that is not prose."""
    pages: list[list[Block]] = [[]]
    for block, previous in zip(blocks, [None, *blocks]):
        page = pages[-1]
        only_heading = all(map(_is_heading, page))
        # What explains a cell stays with it. After a question or a hand-over, a new page begins.
        closed = any(not isinstance(other, Prose | Cell) for other in page) or (
            not isinstance(block, Prose) and any(isinstance(other, Cell) for other in page)
        )
        full = sum(map(_rows, [*page, block])) > PAGE_ROWS
        if previous and not only_heading and (closed or full or _is_heading(block)):
            # A cell takes along the paragraph that introduces it, if the two fit together.
            introduced = isinstance(block, Cell) and isinstance(previous, Prose)
            fits = _rows(previous) + _rows(block) <= PAGE_ROWS
            spare = not all(map(_is_heading, page[:-1]))
            pages.append([page.pop()] if introduced and fits and spare else [])
        pages[-1].append(block)
    return pages


def _is_heading(block: Block) -> bool:
    return isinstance(block, Prose) and block.text.startswith("#")


def _rows(block: Block) -> int:
    def height(text: str) -> int:
        return sum(len(row) // PAGE_WIDTH + 1 for row in text.split("\n") if "```" not in row) + 1

    match block:
        case Cell(code, output):
            return height(code + output)
        case ChoiceQuestion():
            return height(block.text) + 2 * len(block.choices) + 3
        case Prose():
            return height(block.text)
        case LabLink():
            return height(block.text) + 4 * len(block.lab.gaps) + 2
    return height(block.text) + 6


def opening(block: Block, course: Course) -> list[Item]:
    """The part of a block that is the same for every student."""
    match block:
        case Prose(text):
            return [Markup(text)]
        case Cell(code):
            return [Code(code)]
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
    return items + lesson_ending(
        course, lesson, [lab for each in course.lessons for lab in each.labs]
    )
