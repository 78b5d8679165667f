"""The two models that gpt.py trains in PyTorch, eagerly and on two threads."""

import math
from collections.abc import Callable

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from ember.arrays import Array
from ember.pretraining import learning_rate, random_windows
from exercises.support.gpt import Recipe

torch.set_num_threads(2)


class Block(nn.Module):
    """Query, key and value come from one product, as is usual in PyTorch."""

    def __init__(self, width: int, heads: int, bend: type[nn.Module], bias: bool) -> None:
        super().__init__()
        self.heads = heads
        self.inward = nn.Sequential(
            nn.LayerNorm(width, bias=bias), nn.Linear(width, 3 * width, bias)
        )
        self.output = nn.Linear(width, width, bias)
        self.feed_forward = nn.Sequential(
            nn.LayerNorm(width, bias=bias),
            nn.Linear(width, 4 * width, bias),
            bend(),
            nn.Linear(4 * width, width, bias),
        )

    def forward(self, x: Tensor) -> Tensor:
        query, key, value = self.inward(x).unflatten(2, (3, self.heads, -1)).permute(2, 0, 3, 1, 4)
        gathered = functional.scaled_dot_product_attention(query, key, value, is_causal=True)
        x = x + self.output(gathered.transpose(1, 2).flatten(2))
        return x + self.feed_forward(x)


class GPT(nn.Module):
    def __init__(self, recipe: Recipe, vocab_size: int, bend: type[nn.Module], bias: bool) -> None:
        super().__init__()
        self.tokens = nn.Embedding(vocab_size, recipe.width)
        self.positions = nn.Embedding(recipe.context, recipe.width)
        self.blocks = nn.Sequential(
            *[Block(recipe.width, recipe.heads, bend, bias) for _ in range(recipe.layers)]
        )
        self.norm = nn.LayerNorm(recipe.width, bias=bias)
        self.output = nn.Linear(recipe.width, vocab_size, bias)

    def forward(self, ids: Tensor) -> Tensor:
        x = self.tokens(ids) + self.positions.weight[: ids.shape[1]]
        return self.output(self.norm(self.blocks(x)))

    @torch.no_grad()
    def logits(self, ids: Array) -> Array:
        return self(torch.from_numpy(ids)).numpy()


Setup = tuple[GPT, torch.optim.Optimizer, Callable[[int], float]]


def ours(recipe: Recipe, vocab_size: int, seed: int) -> Setup:
    """The course's model, started and trained as exercises/support/gpt.py does it."""
    torch.manual_seed(seed)
    model = GPT(recipe, vocab_size, nn.ReLU, bias=True)
    for layer in model.modules():
        if isinstance(layer, nn.Embedding):
            nn.init.normal_(layer.weight, std=recipe.embedding_scale)
        elif isinstance(layer, nn.Linear):
            nn.init.zeros_(layer.bias)
    optimizer = torch.optim.AdamW(
        model.parameters(), betas=(recipe.beta1, recipe.beta2), weight_decay=recipe.weight_decay
    )
    return model, optimizer, recipe.rate


def nanogpt(recipe: Recipe, vocab_size: int, seed: int) -> Setup:
    """nanoGPT's choices: GELU, no biases, tied embeddings, GPT-2's start, only matrices decayed."""
    torch.manual_seed(seed)
    model = GPT(recipe, vocab_size, nn.GELU, bias=False)
    model.output.weight = model.tokens.weight
    matrices = [parameter for parameter in model.parameters() if parameter.ndim == 2]
    vectors = [parameter for parameter in model.parameters() if parameter.ndim == 1]
    for matrix in matrices:
        nn.init.normal_(matrix, std=0.02)
    for block in model.blocks:
        for layer in block.output, block.feed_forward[-1]:
            nn.init.normal_(layer.weight, std=0.02 / math.sqrt(2 * recipe.layers))
    groups = [{"params": matrices}, {"params": vectors, "weight_decay": 0.0}]
    optimizer = torch.optim.AdamW(
        groups, betas=(recipe.beta1, recipe.beta2), weight_decay=recipe.weight_decay
    )

    def rate(step: int) -> float:
        return learning_rate(step, recipe.steps, recipe.steps // 20, recipe.peak, recipe.peak / 10)

    return model, optimizer, rate


def train(setup: Setup, recipe: Recipe, ids: Array, seed: int) -> None:
    model, optimizer, rate = setup
    rng = np.random.default_rng(seed)
    for step in range(recipe.steps):
        batch = random_windows(ids, recipe.context, recipe.batch_size, rng)
        inputs, targets = map(torch.from_numpy, batch)
        loss = functional.cross_entropy(model(inputs).flatten(0, 1), targets.flatten())
        optimizer.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(model.parameters(), recipe.max_norm)
        for group in optimizer.param_groups:
            group["lr"] = rate(step)
        optimizer.step()
