"""Begin a run of the `gpt` milestone, keep it, and take it up again."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from ember.bpe import train_bpe
from ember.checkpoints import Tokenizer, load_gpt, save_gpt
from ember.saving import load, save
from ember.text import build_vocabulary, encode
from ember.transformer import GPT
from ember_cli.kit.milestone import Refusal, Run
from exercises.support.gpt import DEFAULT, Recipe, Trainer, new_model, part, under

SHORTEST_TEXT = 5_000
LARGEST_VOCABULARY = 5_000
MOST_PASSES = 20
BPE_SAMPLE, BPE_PIECES = 30_000, 30
"""Merges are learnt from this many characters, taken from that many places in the text."""
SIZES = ("context", "width", "heads", "layers")
AT_REST, FOR_A_CHARACTER = 150e6, 16
"""The bytes that Python with NumPy takes, and that the text does."""


def tokenizer_for(text: str, seen: str, merges: int) -> Tokenizer:
    """It has the characters of the whole text, and merges learnt from the part that is seen."""
    if len(text) < SHORTEST_TEXT:
        raise Refusal(
            f"The text is too short: a GPT needs at least {SHORTEST_TEXT:,} characters, and it has "
            f"{len(text):,}. A whole book works well."
        )
    vocabulary = build_vocabulary(text)
    if len(vocabulary) > LARGEST_VOCABULARY:
        raise Refusal(
            f"The text has {len(vocabulary):,} different characters, and the limit is "
            f"{LARGEST_VOCABULARY:,}. Try a part of it."
        )
    if len(vocabulary) == 1:
        raise Refusal("The text repeats one character. A GPT needs at least 2 to choose between.")
    if not merges:
        return Tokenizer(vocabulary)
    length = BPE_SAMPLE // BPE_PIECES
    starts = range(0, len(seen), max(length, len(seen) // BPE_PIECES))
    sample = encode("".join(seen[start : start + length] for start in starts), vocabulary)
    return Tokenizer(vocabulary, train_bpe(sample.tolist(), len(vocabulary), merges))


def slowness(vocab_size: int) -> float:
    """Roughly how many times longer a token takes with this vocabulary than with English."""
    return max(1.0, 0.8 + vocab_size / 600)


def recipe_for(run: Run, text: str, vocab_size: int, sizes: dict[str, int]) -> Recipe:
    """Train less on a short text, which would be memorised, and with a slow, large vocabulary."""
    recipe, options = replace(DEFAULT, **sizes), run.options
    if recipe.width % recipe.heads:
        raise Refusal(
            f"A width of {recipe.width} cannot be shared among {recipe.heads} heads. "
            "Make `--width` a multiple of `--heads`."
        )
    usual = DEFAULT.steps * DEFAULT.batch_size * DEFAULT.context
    runs = min(MOST_PASSES * 0.9 * len(text), usual / slowness(vocab_size)) / recipe.context
    # Many small steps learn more from few tokens than a few large ones.
    batch_size = options["batch-size"] or int(np.clip(runs // 2000, 4, DEFAULT.batch_size))
    recipe = replace(
        recipe,
        batch_size=batch_size,
        steps=options["steps"] or max(1, int(runs / batch_size)),
        peak=options["rate"] or DEFAULT.peak * min(1, DEFAULT.width / recipe.width),
    )
    needed = AT_REST + FOR_A_CHARACTER * len(text) + recipe.memory(vocab_size)
    if needed > run.memory:
        raise Refusal(
            f"That would take about {needed / 1e9:,.1f} GB of memory, and the limit is "
            f"{run.memory / 1e9:g} GB. Lower `--width`, `--layers`, `--context` or `--batch-size`."
        )
    return recipe


def begin(run: Run, text: str, seen: str) -> tuple[Trainer, Tokenizer]:
    tokenizer = tokenizer_for(text, seen, run.options["merges"])
    recipe = recipe_for(run, text, len(tokenizer), {name: run.options[name] for name in SIZES})
    model = new_model(recipe, len(tokenizer), np.random.default_rng(run.seed))
    return Trainer(model, recipe, run.seed), tokenizer


def progress_file(model: str) -> Path:
    return Path(model).with_suffix(".resume.npz")


def _checksum(text: str) -> int:
    return zlib.crc32(text.encode())


def keep(trainer: Trainer, tokenizer: Tokenizer, text: str, path: str) -> None:
    """The model goes in one file, and what only `--resume` needs in a second."""
    save_gpt(trainer.model, tokenizer, path)
    state = under("recipe", asdict(trainer.recipe)) | {"seed": str(trainer.seed)}
    state |= under("last", trainer.state()) | under("before_the_fall", trainer.before_the_fall)
    save(state | {"text": _checksum(text)}, progress_file(path))


def saved_gpt(path: str) -> tuple[GPT, Tokenizer]:
    try:
        return load_gpt(path)
    except OSError as error:
        raise Refusal(f"{path} cannot be read: {error.strerror or error}.") from None
    except ValueError as error:
        raise Refusal(f"{error} `ember train gpt` makes a new one.") from None


def resume(run: Run, text: str, path: str) -> tuple[Trainer, Tokenizer]:
    """A model with no record of its training is the starting point of a new run."""
    model, tokenizer = saved_gpt(path)
    sizes = dict(zip(SIZES, (model.context, model.width, model.heads, len(model.blocks))))
    _refuse_changes(run, sizes | {"merges": len(tokenizer.merges)})
    if progress_file(path).exists():
        with _refusing_damage(progress_file(path)):
            return _taken_up(run, text, model, load(progress_file(path))), tokenizer
    if unseen := set(text) - tokenizer.vocabulary.keys():
        raise Refusal(f"This model has never seen {min(unseen)!r}. Give `--text` its own text.")
    tokenizer_for(text, text, merges=0)
    return Trainer(model, recipe_for(run, text, len(tokenizer), sizes), run.seed), tokenizer


def _taken_up(run: Run, text: str, model: GPT, state: dict) -> Trainer:
    if state["text"] != _checksum(text):
        raise Refusal("This model was trained on another text. Give the same `--text` as then.")
    old = Recipe(**{name: value.item() for name, value in part("recipe", state).items()})
    _refuse_changes(run, {"rate": old.peak, "batch-size": old.batch_size})
    recipe = replace(old, steps=run.options["steps"] or old.steps)
    start, before_the_fall = part("last", state), part("before_the_fall", state)
    taken = len(start["losses"])
    if taken >= recipe.steps:
        raise Refusal(f"This model has had {taken:,} steps. Give `--steps` a larger total.")
    trainer = Trainer(model, recipe, int(state["seed"]))
    if recipe.steps == old.steps:
        trainer.before_the_fall = before_the_fall
    else:
        start = before_the_fall or start
        if (shared := len(start["losses"])) > recipe.fall_begins:
            raise Refusal(f"From here, the rate needs a total of {2 * shared:,} `--steps` to fall.")
    trainer.restore(start)
    return trainer


def _refuse_changes(run: Run, fixed: dict[str, float]) -> None:
    for name, value in fixed.items():
        if name in run.chosen and run.chosen[name] != value:
            raise Refusal(f"This model has `--{name} {value:g}`, and a resumed run keeps that.")


@contextmanager
def _refusing_damage(path: Path) -> Iterator[None]:
    try:
        yield
    except BadZipFile, EOFError, KeyError, OSError, TypeError, ValueError:
        advice = "Without that file, `--resume` begins a new run from the model's knobs."
        raise Refusal(f"{path} is damaged. {advice}") from None
