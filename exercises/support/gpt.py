"""Recipes for training a GPT, and a training run that can be stopped and taken up again."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from ember.arrays import Array
from ember.optim import AdamW
from ember.pretraining import learning_rate, random_windows, train_step
from ember.transformer import GPT

WARM_UP = 100
State = dict[str, Array]


@dataclass(frozen=True)
class Recipe:
    """The sizes of a GPT, and how it is trained."""

    context: int = 32
    width: int = 64
    heads: int = 4
    layers: int = 2
    embedding_scale: float = 0.3
    batch_size: int = 32
    steps: int = 2800
    peak: float = 1e-2
    beta1: float = 0.8
    beta2: float = 0.99
    weight_decay: float = 0.1
    max_norm: float = 1.0

    @property
    def fall_begins(self) -> int:
        return self.steps // 2

    def rate(self, step: int) -> float:
        """It climbs, holds, and then falls to 0. Up to the fall, runs of any length are alike."""
        held = learning_rate(step, WARM_UP + 1, WARM_UP, self.peak, floor=self.peak)
        fallen, fall = max(0, step - self.fall_begins), self.steps - self.fall_begins
        return held * learning_rate(fallen, fall, 0, 1.0)

    def memory(self, vocab_size: int) -> float:
        """About how many bytes the training takes at its peak."""
        knobs = (12 * self.layers * self.width + 2 * vocab_size + self.context) * self.width
        in_a_block = 30 * self.width + 4 * self.heads * self.context
        for_a_token = (self.layers + 0.5) * in_a_block + 8 * vocab_size
        return 4 * (16 * knobs + self.batch_size * self.context * for_a_token)


DEFAULT = Recipe()
SHORT = Recipe(layers=1, steps=1400, peak=1.6e-2, beta1=0.7, weight_decay=0.05)


def new_model(recipe: Recipe, vocab_size: int, rng: Generator) -> GPT:
    """An untrained GPT, whose embeddings start small."""
    model = GPT(vocab_size, recipe.context, recipe.width, recipe.heads, recipe.layers, rng)
    for embedding in model.token_embedding, model.position_embedding:
        embedding.weight.data *= recipe.embedding_scale
    return model


def under(prefix: str, state: State) -> State:
    return {f"{prefix}.{name}": array for name, array in state.items()}


def part(prefix: str, state: State) -> State:
    """The reverse of `under`."""
    start = f"{prefix}."
    return {name.removeprefix(start): it for name, it in state.items() if name.startswith(start)}


class Trainer:
    def __init__(self, model: GPT, recipe: Recipe, seed: int) -> None:
        self.model, self.recipe, self.seed = model, recipe, seed
        betas = recipe.beta1, recipe.beta2
        self._optimizer = AdamW(model.parameters(), betas=betas, weight_decay=recipe.weight_decay)
        self.losses: list[float] = []
        self.before_the_fall: State = {}
        """A longer run goes on from here."""

    def take_step(self, ids: Array) -> float:
        recipe, step = self.recipe, len(self.losses)
        if step == recipe.fall_begins:
            self.before_the_fall = self.state()
        rng = np.random.default_rng([self.seed, 2, step])  # So a batch depends on no earlier one.
        batch = random_windows(ids, recipe.context, recipe.batch_size, rng)
        loss = train_step(self.model, self._optimizer, *batch, recipe.rate(step), recipe.max_norm)
        self.losses.append(loss)
        return loss

    def state(self) -> State:
        model, optimizer = self.model.state_dict(), self._optimizer.state_dict()
        return (
            under("model", model)
            | under("optimizer", optimizer)
            | {"losses": np.array(self.losses)}
        )

    def restore(self, state: State) -> None:
        self.model.load_state_dict(part("model", state))
        self._optimizer.load_state_dict(part("optimizer", state))
        self.losses = state["losses"].tolist()
