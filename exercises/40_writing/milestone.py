"""Train a GPT on a text, watch it learn to write, and let it continue a prompt."""

import unicodedata
from functools import partial
from pydoc_data.topics import topics

import numpy as np

from ember.checkpoints import Tokenizer
from ember.pretraining import text_loss
from ember.text import bigram_counts
from ember.transformer import GPT
from ember.writing import generate
from ember_cli.kit.milestone import Outcome, Refusal, Run
from exercises.support.gpt import Trainer
from exercises.support.gpt_runs import begin, keep, resume, saved_gpt, slowness

AMPLE_TEXT = 200_000
MOST_SCORED = 120_000
MOST_SCORED_IF_STOPPED = 10_000
COLUMNS = 74


def train(run: Run) -> Outcome:
    text = python_reference() if run.text is None else run.text
    seen, held_out = text[: len(text) * 9 // 10], text[len(text) * 9 // 10 :]
    trainer, tokenizer = resume(run, text, run.resume) if run.resume else begin(run, text, seen)
    recipe, start = trainer.recipe, len(trainer.losses)
    ids = tokenizer.encode(seen)
    if (tokens := len(tokenizer.encode(held_out[:MOST_SCORED]))) <= recipe.context:
        raise Refusal(
            f"The held-out tenth of this text has {tokens:,} tokens, too few for a context of "
            f"{recipe.context:,}. Give a longer text, or lower `--context` or `--merges`."
        )
    opening = "\n" if "\n" in seen else text[0]

    def sample(count: int, lines: int) -> str:
        return fit_screen(write(run, trainer.model, tokenizer, opening, count, trainer.seed), lines)

    untrained = sample(COLUMNS, lines=1)
    for loss in trainer.losses:
        run.loss(loss)
    for step in run.steps(recipe.steps, start):
        if step in (start, 10, 30, 60, 100) or step % 200 == 0:  # It changes fastest at first.
            run.sample(sample(160, lines=4))
        run.loss(trainer.take_step(ids))

    taken = len(trainer.losses)
    loss, scored = score(trainer, tokenizer, held_out)
    bigram = score_bigram(tokenizer, seen, scored)
    count = len(scored) - 1
    picture = [
        f"{f'At step {start:,}' if run.resume else 'Before training'}:\n{untrained}\n",
        f"After {taken:,} of {recipe.steps:,} steps:\n{sample(400, lines=7)}\n",
        f"Loss on {count:,} held-out characters: your GPT {loss:.2f}, a bigram {bigram:.2f}.",
    ]
    if taken < recipe.steps:
        picture.append("To go on from here, add --resume.")
    if len(text) < AMPLE_TEXT:
        picture.append(
            f"This text is short. One of {AMPLE_TEXT:,} characters or more teaches more."
        )
    save = partial(keep, trainer, tokenizer, text)
    return Outcome(value=loss, target=0.75 * bigram, picture="\n".join(picture), save=save)


def prompt(run: Run, model: str, text: str) -> str:
    if not text:
        raise Refusal("The prompt is empty. Give your GPT at least one character to continue.")
    gpt, tokenizer = saved_gpt(model)
    if unseen := [each for each in dict.fromkeys(text) if each not in tokenizer.vocabulary]:
        listed = ", ".join(map(repr, unseen[:8])) + (" and more" if unseen[8:] else "")
        raise Refusal(
            f"The text that this model learnt from has no {listed}. "
            "Write the prompt with the characters of that text."
        )
    return printable(text + write(run, gpt, tokenizer, text, run.options["max-tokens"], run.seed))


def python_reference() -> str:
    """The text behind Python's help(), with each paragraph once: a repeat could be memorised."""
    paragraphs = (part.strip("\n") for topic in topics.values() for part in topic.split("\n\n"))
    return "\n\n".join(dict.fromkeys(filter(None, paragraphs)))


def score(trainer: Trainer, tokenizer: Tokenizer, held_out: str) -> tuple[float, str]:
    """The loss for each character, so that any tokens compare, and the text that it is on.

    That text begins with one character more, which was only read.
    """
    recipe = trainer.recipe
    most = MOST_SCORED if len(trainer.losses) == recipe.steps else MOST_SCORED_IF_STOPPED
    # A larger model gets less to read, so that scoring it takes no longer.
    size = slowness(len(tokenizer)) * max(1, recipe.layers * recipe.width**2 / (2 * 64**2))
    runs = max(1, int(most / size) // recipe.context)
    ids = tokenizer.encode(held_out[:MOST_SCORED])
    ids = ids[: min(runs, (len(ids) - 1) // recipe.context) * recipe.context + 1]
    total = text_loss(trainer.model, ids, recipe.context, recipe.batch_size) * (len(ids) - 1)
    guessed = tokenizer.decode(ids[1:])
    return total / len(guessed), tokenizer.decode(ids[:1])[-1] + guessed


def score_bigram(tokenizer: Tokenizer, seen: str, scored: str) -> float:
    """The loss of lesson 33's bigram of characters, with smoothing 1."""
    characters = Tokenizer(tokenizer.vocabulary)
    counts, ids = bigram_counts(characters.encode(seen), len(characters)), characters.encode(scored)
    chances = (counts[ids[:-1], ids[1:]] + 1) / (counts.sum(axis=1)[ids[:-1]] + len(characters))
    return float(-np.log(chances).mean())


def write(run: Run, model: GPT, tokenizer: Tokenizer, opening: str, count: int, seed: int) -> str:
    """The `count` tokens that the model writes after the opening."""
    rng, given = np.random.default_rng([seed, 1]), tokenizer.encode(opening)
    ids = generate(model, given, count, rng, run.options["temperature"], run.options["top-k"])
    return tokenizer.decode(ids[len(given) :])


def printable(text: str) -> str:
    """The text with a space for each control character, which a terminal would obey."""
    return "".join(
        " " if character != "\n" and unicodedata.category(character) == "Cc" else character
        for character in text
    )


def fit_screen(text: str, lines: int) -> str:
    """The first lines that are not blank, wrapped at a space where there is one."""
    rows = [""]
    for character in printable(text):
        if character == "\n":
            rows.append("")
            continue
        rows[-1] += character
        if columns(rows[-1]) > COLUMNS:
            row = rows.pop()
            cut = row.rfind(" ", COLUMNS // 2) + 1 or len(row) - 1
            rows += [row[:cut], row[cut:]]
    return "\n".join([row.rstrip() for row in rows if row.strip()][:lines])


def columns(row: str) -> int:
    """How wide a row is on the screen, where Chinese characters and the like take two columns."""
    return sum(2 if unicodedata.east_asian_width(character) in "WF" else 1 for character in row)
