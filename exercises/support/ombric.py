"""Verse in Ombric, a made-up language in which it pays to look far back, for lesson 40's project.

A verse has three lines of five words. All its words begin with one letter, drawn afresh each time.
"""

from random import Random

INITIALS = "bdfghjkptvwz"
ENDINGS = (
    ("alune", "orrim"),
    ("essal", "umory"),
    ("ilson", "acrel"),
    ("ennic", "oulas"),
    ("yrmue", "iscar"),
)


def ombric(verses: int, seed: int) -> str:
    """That many verses, of 108 characters each."""
    random = Random(seed)
    return "".join(_verse(random) for _ in range(verses))


def _verse(random: Random) -> str:
    initial = random.choice(INITIALS)
    lines = [" ".join(initial + random.choice(pair) for pair in ENDINGS) for _ in range(3)]
    return ",\n".join(lines).capitalize() + ".\n"
