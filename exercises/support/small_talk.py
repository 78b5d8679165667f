"""The little world that the tiny chat model was trained on."""

from numpy.random import Generator

COLOURS = {
    "sky": "blue", "grass": "green", "snow": "white", "sun": "yellow", "rose": "red",
    "night": "black", "sea": "blue", "leaf": "green", "lemon": "yellow", "milk": "white",
    "coal": "black", "cherry": "red",
}  # fmt: skip
ANIMALS = {
    "cow": ("moo", "field"), "cat": ("meow", "house"), "dog": ("woof", "house"),
    "duck": ("quack", "pond"), "frog": ("croak", "pond"), "owl": ("hoot", "tree"),
    "sheep": ("baa", "field"), "bee": ("buzz", "hive"), "hen": ("cluck", "barn"),
    "pig": ("oink", "barn"), "crow": ("caw", "tree"), "horse": ("neigh", "field"),
}  # fmt: skip
NAMES = ["Ada", "Ben", "Cleo", "Dan", "Eva", "Finn", "Gus", "Ida", "Jo", "Kim", "Leo", "Mia"]
Exchange = tuple[str, str]


def facts() -> list[Exchange]:
    """Each question that has one right answer, with that answer."""
    found = [(f"What colour is the {it}?", f"The {it} is {COLOURS[it]}.") for it in COLOURS]
    for animal, (sound, home) in ANIMALS.items():
        found.append((f"What does the {animal} say?", f"The {animal} says {sound}."))
        found.append((f"Where does the {animal} live?", f"The {animal} lives in the {home}."))
    sums = ((a, b) for a in range(5) for b in range(5))
    return found + [(f"What is {a} plus {b}?", f"{a} plus {b} is {a + b}.") for a, b in sums]


def story(rng: Generator) -> str:
    """Its hero is often the cat and seldom the horse, so that some tokens are unlikely."""
    hero = list(ANIMALS)[min(rng.geometric(0.3), len(ANIMALS) - 1)]
    friend, thing = rng.choice(list(ANIMALS)), rng.choice(list(COLOURS))
    return f"One day the {hero} met the {friend}. They saw the {COLOURS[thing]} {thing}."


def conversation(rng: Generator) -> list[Exchange]:
    """One to three exchanges. The answer to one question depends on an earlier one."""
    exchanges, name, known = [], None, facts()
    for _ in range(rng.integers(1, 4)):
        luck = rng.random()
        if luck < 0.18 and not name:
            name = rng.choice(NAMES)
            exchanges.append((f"My name is {name}.", f"Hello, {name}."))
        elif luck < (0.6 if name else 0.24):
            answer = f"Your name is {name}." if name else "You have not told me."
            exchanges.append(("What is my name?", answer))
        elif luck < 0.36:
            exchanges.append(("Tell me a story.", story(rng)))
        elif luck < 0.4:
            exchanges.append((str(rng.choice(["Hi", "Hello"])), "Hello. Ask me about animals."))
        else:
            exchanges.append(known[rng.integers(len(known))])
    return exchanges
