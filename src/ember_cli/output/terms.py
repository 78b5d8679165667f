"""Draw the course's terms."""

from collections.abc import Iterable

from ..course.summary import Term
from .items import FAINT, Item, Line, Span, line, say


def _name(term: Term) -> tuple[Span, Span]:
    trade = f" (in the trade: {term.trade})" if term.trade else ""
    return (term.name.replace("`", ""), "bold"), (trade.replace("`", ""), "")


def term_line(term: Term) -> Line:
    return line(*_name(term), ": ", *say(term.means).spans)


def term_row(term: Term) -> Line:
    return line(*_name(term), (f"  a term of lesson {term.lesson.number}", FAINT), wrap=False)


def entries(terms: Iterable[Term]) -> list[Item]:
    items: list[Item] = []
    for term in terms:
        items += [line(*_name(term), (f"  {term.lesson.name}", FAINT)), say(term.means, lead="  ")]
    return items
