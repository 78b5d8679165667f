"""Type a name into a small GPT, and see where it looks and what it expects next."""

from collections.abc import Sequence
from textwrap import wrap

import numpy as np

from ember.arrays import Array
from ember.attention import attention_weights, causal_mask, split_heads
from ember.tensor import no_grad
from ember.text import decode, encode
from ember.transformer import GPT, Block
from ember.writing import generate, softmax_with_temperature
from ember_cli.kit.draw import SHADES
from ember_cli.kit.play import Frame
from exercises.support.name_writer import ALPHABET, CONTEXT, HEADS, VOCABULARY, trained
from exercises.support.scenes import ACROSS, UPWARDS, State, credit, first_that_fits, fit, turned

SCENES = ["attention"]
GAPS = ["L36.attention_weights", "L40.softmax_with_temperature", "L40.generate"]
KEYS = {"a-z": "type", "tab": "pick", "←→": "head", "↑↓": "temperature", "backspace": "delete"}
TEMPERATURES = [0, 0.25, 0.5, 0.75, 1, 1.5, 2, 3, 5]
LONGEST_TEXT = 200
EIGHTHS_UP = " ▁▂▃▄▅▆▇█"
MARGIN = 9
ROOMY_WIDTH, ROOMY_HEIGHT = 64, 18
ROWS_OF_TEXT = 14
WELCOME = "Type the start of a name, such as chris. A dot ends a name."


def frame(
    scene: str | None, state: State | None, key: str, width: int, height: int, own: Sequence[str]
) -> Frame:
    model = trained()
    state = state or {"typed": "", "head": 0, "temperature": 1, "picks": 0, "note": ""}
    state = press(model, state, key)
    text, head, temperature = in_view(state["typed"]), state["head"], state["temperature"]
    looks, odds = read(model, text, temperature)
    if width >= ROOMY_WIDTH and height >= ROOMY_HEIGHT:
        spare = min(height - ROWS_OF_TEXT, 20)
        settings = f"head {head + 1} of {HEADS}   temperature {temperature:g}   text "
        rows = [
            settings + tail("." + state["typed"] + "_", width - len(settings)),
            credit(GAPS, own, width),
            "",
            f"Where head {head + 1} looks from the last character, in percent",
            *draw_looks(text, looks, head, width, spare // 2),
            "",
            f"Next: {favourites(odds, width - len('Next: '))}",
            *(" " * MARGIN + row for row in columns(odds, 2, spare - spare // 2, top=0.5)),
            " " * MARGIN + " ".join(ALPHABET),
            state["note"] or advice(state["typed"]),
        ]
    else:
        rows = [
            first_that_fits(
                width,
                f"head {head + 1}   temperature {temperature:g}",
                f"head {head + 1} temp {temperature:g}",
            ),
            *columns(looks[head], 1, min(max(height - 5, 1), 4), top=1),
            text + "_",
            favourites(odds, width),
            *wrap(state["note"], width),
            credit(GAPS, own, width),
        ]
    return Frame(state, fit(rows, width, height), KEYS, typing=True)


def press(model: GPT, state: State, key: str) -> State:
    if not key:
        return state
    typed, picks, note = state["typed"], state["picks"], ""
    if key == "tab":
        prompt, rng = encode(in_view(typed), VOCABULARY), np.random.default_rng(picks)
        picked = decode(generate(model, prompt, 1, rng, state["temperature"])[-1:], VOCABULARY)
        chance = read(model, in_view(typed), state["temperature"])[1][VOCABULARY[picked]]
        typed, picks = typed + picked, picks + 1
        note = f'It picked "{picked}", which had a chance of {percent(chance)}.'
    elif key == "backspace":
        typed = typed[:-1]
    elif key in (" ", "enter"):
        typed += "."
    elif key.lower() in VOCABULARY:
        typed += key.lower()
    elif len(key) == 1:
        note = "Only a to z, please. It knows those, and the dot between names."
    return {
        "typed": typed[-LONGEST_TEXT:],
        "head": (state["head"] + ACROSS.get(key, 0)) % HEADS,
        "temperature": turned(state["temperature"], TEMPERATURES, UPWARDS.get(key, 0)),
        "picks": picks,
        "note": note,
    }


def in_view(typed: str) -> str:
    """As much as the model can read. The first name has a dot before it, like the others."""
    return ("." + typed)[-CONTEXT:]


def advice(typed: str) -> str:
    if len(typed) >= CONTEXT:
        return f"It reads only the last {CONTEXT} characters. It cannot see the rest."
    return "Tab lets it pick the next character, by these odds." if typed else WELCOME


def read(model: GPT, text: str, temperature: float) -> tuple[Array, Array]:
    """Each head's attention weights for the last character, and the odds of the next one."""
    ids = encode(text, VOCABULARY)[None]
    (block,) = model.blocks.layers
    assert isinstance(block, Block)
    with no_grad():
        x = model.token_embedding(ids) + model.position_embedding(np.arange(len(text)))
        x = block.attention_norm(x)
        query = split_heads(block.attention.query(x), HEADS)
        key = split_heads(block.attention.key(x), HEADS)
        looks = attention_weights(query, key, causal_mask(len(text))).data[0, :, -1]
        return looks, softmax_with_temperature(model(ids).data[0, -1], temperature)


def draw_looks(text: str, looks: Array, chosen: int, width: int, height: int) -> list[str]:
    """The chosen head as columns over the text, and every head as shades under it."""
    cell = min((width - MARGIN) // CONTEXT, 4)
    upper = [
        *columns(looks[chosen], cell, height, top=1),
        "".join(f"{round(100 * weight) or '':^{cell - 1}}".ljust(cell) for weight in looks[chosen]),
        "".join(f"{character:^{cell - 1}} " for character in text) + " _",
    ]
    lower = [
        f"{'●' if head == chosen else ' '} head {head + 1}".ljust(MARGIN)
        + "".join(shade(weight) * (cell - 1) + " " for weight in weights)
        for head, weights in enumerate(looks)
    ]
    return [" " * MARGIN + row for row in upper] + lower


def shade(weight: float) -> str:
    return SHADES[sum(weight > level for level in (0.05, 0.2, 0.4, 0.7))]


def columns(shares: Array, cell: int, height: int, top: float) -> list[str]:
    """A column for each share, `cell` characters apart. Full height is `top`, or the largest."""
    eighths = np.rint(8 * height * shares / max(top, shares.max())).astype(int).tolist()
    return [
        "".join(
            (EIGHTHS_UP[min(max(size - 8 * row, 0), 8)] * max(cell - 1, 1)).ljust(cell)
            for size in eighths
        )
        for row in reversed(range(height))
    ]


def favourites(odds: Array, width: int) -> str:
    """The likeliest characters, as many as fit."""
    likeliest = [token for token in np.argsort(-odds, kind="stable")[:6] if odds[token] > 0]
    entries = [f"{ALPHABET[token]} {percent(odds[token])}" for token in likeliest]
    return first_that_fits(width, *("  ".join(entries[:count]) for count in range(6, 0, -1)))


def percent(chance: float) -> str:
    return f"{chance:.0%}" if chance >= 0.005 else "<1%"


def tail(text: str, width: int) -> str:
    return text if len(text) <= width else "…" + text[1 - width :]
