"""Let the tiny chat model answer a token at a time, and see which tokens top-p keeps."""

from collections.abc import Sequence

import numpy as np

from ember.arrays import Array
from ember.chatting import END, chat_ids, keep_top_p
from ember.tensor import no_grad
from ember.text import sample
from ember.tokens import BytePairTokenizer
from ember.writing import softmax_with_temperature
from ember_cli.kit.play import Frame
from exercises.support import tiny_chat
from exercises.support.scenes import (
    ACROSS,
    UPWARDS,
    State,
    bar,
    credit,
    first_that_fits,
    fit,
    turned,
)

SCENES = ["top-p"]
GAPS = ["L47.keep_top_p", "L47.chat_ids"]
KEYS = {"space": "draw", "←→": "p", "↑↓": "temperature", "backspace": "undo", "tab": "question"}
QUESTIONS = ["Tell me a story.", "What does the cow say?", "What is 7 plus 8?", "Who are you?"]
OPENING = "One day the"  # The story starts at its first real choice.
PS = [0.1, 0.3, 0.5, 0.7, 0.8, 0.9, 0.95, 0.99, 1]
TEMPERATURES = [0, 0.3, 0.7, 1, 1.5, 2, 3, 5]
LONGEST_REPLY, MOST_BARS = 40, 14
ROOMY_WIDTH, ROOMY_HEIGHT = 56, 12
LABEL = 12


def frame(
    scene: str | None, state: State | None, key: str, width: int, height: int, own: Sequence[str]
) -> Frame:
    tokenizer = tiny_chat.tokenizer()
    start = {"question": 0, "reply": tokenizer.encode(OPENING), "p": 0.9, "temperature": 1}
    state = press(tokenizer, state or {**start, "draws": 0}, key)
    p, temperature = state["p"], state["temperature"]
    settings = first_that_fits(
        width, f"p {p:g}   temperature {temperature:g}", f"p {p:g} temp {temperature:g}"
    )
    question, said = QUESTIONS[state["question"]], spelt(tokenizer, state["reply"])
    said += "" if is_over(tokenizer, state) else "_"
    roomy = width >= ROOMY_WIDTH and height >= ROOMY_HEIGHT
    rows = [settings, tail(said, width)]
    if roomy:
        exchange = f"You  {question}", f"It   {tail(said, width - len('It   '))}"
        rows = [settings, credit(GAPS, own, width), "", *exchange, ""]
    if is_over(tokenizer, state):
        rows.append(first_that_fits(width, "The reply is over. Space starts another.", "Over."))
    else:
        draw = table if roomy else short_list
        rows += draw(tokenizer, *odds(tokenizer, state), width, height - len(rows))
    return Frame(state, fit(rows, width, height), KEYS)


def press(tokenizer: BytePairTokenizer, state: State, key: str) -> State:
    question, reply, draws = state["question"], state["reply"], state["draws"]
    if key == "tab":
        question, reply = (question + 1) % len(QUESTIONS), []
    elif key == "backspace":
        reply = reply[:-1]
    elif key in (" ", "enter") and is_over(tokenizer, state):
        reply = []
    elif key in (" ", "enter"):
        _, kept = odds(tokenizer, state)
        reply, draws = [*reply, int(sample(kept, np.random.default_rng(draws)))], draws + 1
    return {
        "question": question,
        "reply": reply,
        "p": turned(state["p"], PS, ACROSS.get(key, 0)),
        "temperature": turned(state["temperature"], TEMPERATURES, UPWARDS.get(key, 0)),
        "draws": draws,
    }


def is_over(tokenizer: BytePairTokenizer, state: State) -> bool:
    return tokenizer.controls[END] in state["reply"] or len(state["reply"]) >= LONGEST_REPLY


def odds(tokenizer: BytePairTokenizer, state: State) -> tuple[Array, Array]:
    """The next token's probabilities, before top-p and after it."""
    ids = chat_ids([("user", QUESTIONS[state["question"]])], tokenizer) + state["reply"]
    with no_grad():
        logits = tiny_chat.model()(np.array([ids])).data[0, -1]
    chances = softmax_with_temperature(logits.astype(float), state["temperature"])
    return chances, keep_top_p(chances, state["p"])


def table(
    tokenizer: BytePairTokenizer, chances: Array, kept: Array, width: int, height: int
) -> list[str]:
    """A bar for each of the likeliest tokens: solid if it is kept, and faint if it is not."""
    rows, total, room = [f"{'next':<{LABEL}} chance  total"], 0.0, min(width - LABEL - 16, 48)
    for token in likeliest(chances, min(height - 3, MOST_BARS)):
        total += chances[token]
        drawn = bar(chances[token], room) if kept[token] else "░" * round(chances[token] * room)
        numbers = f"{percent(chances[token]):>6} {percent(total):>6}"
        verdict = drawn if kept[token] else f"{drawn} out".lstrip()
        rows.append(f"{spelt(tokenizer, [token]):<{LABEL}} {numbers}  {verdict}")
    count = f"Top-p keeps {np.count_nonzero(kept)} of {len(kept)} tokens"
    return [*rows, "", f"{count}, with {percent(kept.sum())} of the chance."]


def short_list(
    tokenizer: BytePairTokenizer, chances: Array, kept: Array, width: int, height: int
) -> list[str]:
    rows = [
        f"{percent(chances[token]):>4} {'●' if kept[token] else ' '} {spelt(tokenizer, [token])}"
        for token in likeliest(chances, min(max(height - 1, 0), MOST_BARS))
    ]
    return [f"● {np.count_nonzero(kept)} kept", *rows]


def likeliest(chances: Array, count: int) -> list[int]:
    return [int(token) for token in np.argsort(-chances, kind="stable")[:count] if chances[token]]


def spelt(tokenizer: BytePairTokenizer, ids: list[int]) -> str:
    """A hot model draws stray bytes. They are shown as ?, so that they cannot upset the screen."""
    text = tokenizer.decode(ids).replace("\n", "\\n")
    return "".join(character if " " <= character <= "~" else "?" for character in text)


def percent(chance: float) -> str:
    return f"{chance:.0%}" if chance >= 0.005 else "<1%"


def tail(text: str, width: int) -> str:
    return text if len(text) <= width else "…" + text[1 - width :]
