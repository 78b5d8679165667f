from ember.text import build_vocabulary
from ember_cli.kit.checks import call
from ember_cli.kit.generated import generated


def test_banana():
    """In banana, a gets the id 0, b gets 1 and n gets 2."""
    call(build_vocabulary, "banana").gives({"a": 0, "b": 1, "n": 2})


def test_sorted_order():
    """Ids follow sorted order, not the order of the text."""
    call(build_vocabulary, "zebra.").gives({".": 0, "a": 1, "b": 2, "e": 3, "r": 4, "z": 5})


def test_every_character_counts():
    """Spaces, line ends and capitals are characters of their own."""
    call(build_vocabulary, " aZ Aé\n").gives({"\n": 0, " ": 1, "A": 2, "Z": 3, "a": 4, "é": 5})


def test_tiny_texts():
    """One repeated character gives one id, and no text gives none."""
    call(build_vocabulary, "mmm").gives({"m": 0})
    call(build_vocabulary, "").gives({})


@generated(cases=40)
def test_generated(draw):
    """It is right on many more texts."""
    characters = "abzABZ019 \n\t\r.,'-_éÉßж字"
    text = "".join(draw.choice(characters) for _ in range(draw.whole(0, 4 * draw.size)))
    call(build_vocabulary, text).gives(draw.reference(build_vocabulary)(text))
