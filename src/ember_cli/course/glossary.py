"""Look up the course's terms, in British or in American spelling."""

import re
from collections.abc import Sequence
from difflib import get_close_matches

from .summary import Term

SPELLINGS = {
    r"[\s_`-]": "",
    r"([iy])z": r"\1s",
    "our": "or",
    "te?re?": "tr",
    "ll": "l",
    "grey": "gray",
    "ence": "ense",
    "ogue": "og",
    "mme": "m",
}
"""What makes the two spellings of a word the same. The result need not be a word."""


def _either_spelling(text: str) -> str:
    text = text.lower()
    for pattern, same in SPELLINGS.items():
        text = re.sub(pattern, same, text)
    return text


def terms_named(terms: Sequence[Term], word: str) -> list[Term]:
    """Those with the word in a name. Any that have it as a whole name come first."""
    wanted = _either_spelling(word)

    def has(name: str) -> bool:
        return word.lower() in name.lower() or wanted in _either_spelling(name)

    found = [term for term in terms if any(map(has, term.names))]
    return sorted(found, key=lambda term: wanted not in map(_either_spelling, term.names))


def look_up(terms: Sequence[Term], word: str) -> list[Term]:
    """By name or, failing that, by a name much like it or by its meaning."""
    if found := terms_named(terms, word):
        return found
    by_name = {_either_spelling(name): term for term in terms for name in term.names}
    wanted = _either_spelling(word)
    close = [by_name[name] for name in get_close_matches(wanted, by_name, cutoff=0.8)]
    meaning = [term for term in terms if wanted in _either_spelling(term.means)]
    return list(dict.fromkeys([*close, *meaning]))
