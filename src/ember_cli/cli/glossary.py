"""`ember glossary`."""

from ..course.glossary import look_up
from ..errors import EmberError
from ..output.printing import show
from ..output.terms import entries
from .common import open_workspace


def glossary(word: str) -> None:
    terms = open_workspace().course.terms
    if not terms:
        raise EmberError("This course lists no terms.")
    found = (
        look_up(terms, word) if word else sorted(terms, key=lambda it: it.name.lower().lstrip("`_"))
    )
    if not found:
        raise EmberError(f"The course has no term like {word}. `ember glossary` lists them all.")
    show(*entries(found), prose=True)
