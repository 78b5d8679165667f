"""Type any text, and see the tiny chat model's tokenizer cut it up."""

from collections.abc import Sequence
from unicodedata import east_asian_width

from ember.tokens import BytePairTokenizer, merge_by_rank
from ember.words import split_words
from ember_cli.kit.play import Frame
from exercises.support import tiny_chat
from exercises.support.byte_tokens import barred, visible
from exercises.support.scenes import ACROSS, State, credit, first_that_fits

SCENES = ["tokens"]
GAPS = ["L43.merge_by_rank", "L43.BytePairTokenizer.encode", "L43.BytePairTokenizer.decode"]
KEYS = {"a-z": "type", "←→": "word", "tab": "example", "enter": "clear", "backspace": "delete"}
EXAMPLES = [
    "What does the hen say",
    "The horse, the Horse, the HORSE",
    "colour or color",
    "It's 2025",
    "5 € in the café",
    "η γάτα",
    "<|im_end|>",
]
LONGEST_TEXT = 200
MARGIN = 10
ROOMY_HEIGHT = 15


def frame(
    scene: str | None, state: State | None, key: str, width: int, height: int, own: Sequence[str]
) -> Frame:
    state = press(state or {"typed": EXAMPLES[0], "back": 1, "example": 0}, key)
    tokenizer, text = tiny_chat.tokenizer(), state["typed"]
    words, ids = split_words(text), tokenizer.encode(text)
    counts = len(text), len(text.encode()), len(ids)
    totals = first_that_fits(
        width,
        "characters: {}   bytes: {}   tokens: {}".format(*counts),
        f"tokens: {len(ids)}",
    )
    typed = labelled("text", text + "_", width)
    tokens = labelled("tokens", barred(ids, tokenizer), width)
    if height >= ROOMY_HEIGHT:
        rows = [
            typed,
            labelled("words", "|".join(visible(word.encode()) for word in words), width),
            tokens,
            labelled("ids", " ".join(map(str, ids)), width),
            labelled("decoded", tokenizer.decode(ids), width),
            totals,
            "",
        ]
    else:
        rows = [typed, tokens, totals]
    if words:
        place = len(words) - 1 - state["back"]
        rows.append(labelled(f"word {place + 1}", visible(words[place].encode()), width))
        rows += draw_merges(words[place], tokenizer, width, height - len(rows) - 2)
    else:
        rows.append("Type anything, or press Tab for an example.")
    rows += ["", credit(GAPS, own, width)]
    picture = "\n".join(clip(row, width).rstrip() for row in rows[:height])
    return Frame(state, picture, KEYS, typing=True)


def press(state: State, key: str) -> State:
    """`back` counts the words after the chosen one, so typing keeps the newest in view."""
    typed, example = state["typed"], state["example"]
    if key == "tab":
        example = (example + 1) % len(EXAMPLES)
        typed = EXAMPLES[example]
    elif key == "enter":
        typed = ""
    elif key == "backspace":
        typed = typed[:-1]
    elif len(key) == 1 and key.isprintable():
        typed = (typed + key)[-LONGEST_TEXT:]
    back = state["back"] - ACROSS.get(key, 0) if typed == state["typed"] else 0
    return {"typed": typed, "back": back % max(len(split_words(typed)), 1), "example": example}


def draw_merges(word: str, tokenizer: BytePairTokenizer, width: int, height: int) -> list[str]:
    """The word's bytes, and its tokens after each merge. Middle rows give way if room is short."""
    ids = [tokenizer.byte_ids[byte] for byte in word.encode()]
    rows = [
        labelled("bytes", " ".join(map(str, word.encode())), width),
        labelled("at first", barred(ids, tokenizer), width),
    ]
    pairs = merges_behind(merge_by_rank(ids, tokenizer.merges, tokenizer.ranks), tokenizer)
    for pair in pairs:
        ids = merge_by_rank(ids, {pair: tokenizer.merges[pair]}, {pair: 0})
        rows.append(labelled(f"rank {tokenizer.ranks[pair]}", barred(ids, tokenizer), width))
    if not pairs:
        rows.append("No learnt merge fits.")
    kept = max(height - 2, 1)
    return rows if len(rows) <= kept + 2 else [*rows[:kept], "…", rows[-1]]


def merges_behind(ids: list[int], tokenizer: BytePairTokenizer) -> list[tuple[int, int]]:
    """The merges that these tokens were built by, in the order of their ranks."""
    parts = {token: pair for pair, token in tokenizer.merges.items()}
    found, waiting = set(), list(ids)
    while waiting:
        if pair := parts.get(waiting.pop()):
            found.add(pair)
            waiting += pair
    return sorted(found, key=lambda pair: tokenizer.ranks[pair])


def labelled(label: str, text: str, width: int) -> str:
    """A row that is too long keeps its end, where the typing is."""
    room = width - MARGIN
    if clip(text, room) != text:
        text = "…" + clip(text[::-1], room - 1)[::-1]
    return label.ljust(MARGIN) + text


def clip(text: str, width: int) -> str:
    """As much as fits. Some characters, such as Chinese ones, take two columns."""
    for place, character in enumerate(text):
        width -= 2 if east_asian_width(character) in "WF" else 1
        if width < 0:
            return text[:place]
    return text
