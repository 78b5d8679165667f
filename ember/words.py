"""Cut a text into words as GPT-2 does, so that no token ever spans two. Lesson 43 uses this."""

from itertools import groupby

ENDINGS = ("'s", "'t", "'re", "'ve", "'m", "'ll", "'d")
NOT_SPACES = "\x1c\x1d\x1e\x1f"  # Python counts these four as spaces, and tokenizers do not.


def kind_of(character: str) -> str:
    if character.isalpha():
        return "letter"
    if character.isnumeric():
        return "digit"
    return "space" if character.isspace() and character not in NOT_SPACES else "sign"


def split_words(text: str, single_digits: bool = True) -> list[str]:
    """Return runs of letters, of digits, of signs or of spaces, which join up to the text again.

    A run takes along the one space before it: "It's 42, ok" gives "It",
    "'s", " ", "4", "2", ",", " ok".
    """
    if not single_digits:
        return _runs(text)
    words: list[str] = []
    for are_digits, characters in groupby(text, lambda each: kind_of(each) == "digit"):
        stretch = "".join(characters)
        words += list(stretch) if are_digits else _runs(stretch)
    return words


def _runs(text: str) -> list[str]:
    runs, start = [], 0
    while start < len(text):
        end = _end_of_run(text, start)
        runs.append(text[start:end])
        start = end
    return runs


def _end_of_run(text: str, start: int) -> int:
    for ending in ENDINGS:
        if text.startswith(ending, start):
            return start + len(ending)
    end = start + 1 if text[start] == " " and start + 1 < len(text) else start
    kind = kind_of(text[end])
    while end < len(text) and kind_of(text[end]) == kind:
        end += 1
    leaves_its_last_space = kind == "space" and end < len(text) and end - start > 1
    return end - 1 if leaves_its_last_space else end
