import numpy as np

from ember.caching import Cache
from ember.lora import reply_loss
from ember.module import Module, Parameter
from ember.tensor import Tensor
from ember_cli.kit.checks import call, expect, expect_slopes, require
from ember_cli.kit.generated import generated
from exercises.support.transformers import data_of, numbers

VOCABULARY = 8
TABLE, OUTPUT = numbers(VOCABULARY, 2), numbers(2, VOCABULARY, seed=1)


def fading(length):
    """How much each position counts for each later one: half as much for each step back."""
    places = np.arange(length)
    return np.tril(0.5 ** (places[:, None] - places))


class Fader(Module):
    """A causal model with one table of knobs. It counts what it is asked."""

    context = 100

    def __init__(self, table=TABLE):
        self.embedding = Parameter(table.copy())
        self.reads = self.scored = 0

    def __repr__(self):
        return "<a small model>"

    def new_caches(self):
        return [Cache()]

    def forward(self, ids):
        return self.score(self.read(ids))

    def read(self, ids, caches=None):
        ids = np.asarray(ids)
        require(
            ids.ndim == 2 and len(ids) == 1 and ids.size,
            f"The model reads an array of shape (1, length), and was given {ids.shape}.",
        )
        require(caches is None, "No gradient flows through a cache, so read without one.")
        self.reads += 1
        return Tensor(fading(ids.size)) @ self.embedding[ids]

    def score(self, rows):
        logits = rows @ Tensor(OUTPUT)
        self.scored += logits.data.size // VOCABULARY
        return logits


def plain_loss(table, prompt, reply):
    ids = [*prompt, *reply]
    logits = fading(len(ids)) @ table[ids] @ OUTPUT
    surprises = np.logaddexp.reduce(logits, axis=1, keepdims=True) - logits
    return np.mean([surprises[place - 1, ids[place]] for place in range(len(prompt), len(ids))])


def expect_loss(model, prompt, reply):
    loss = call(reply_loss, model, prompt, reply).result()
    what = f"the loss on the reply {reply} after the prompt {prompt}"
    expect(f"The shape of {what}", data_of(loss).shape, ())
    expected = float(plain_loss(model.embedding.data, prompt, reply))
    expect(f"The value of {what}", loss.item(), expected, rel=1e-6, tol=1e-9)
    return loss


def test_one_each():
    """A reply of one id is judged on the row of the prompt's one id."""
    expect_loss(Fader(), [5], [7])


def test_small():
    """With the prompt 5, 6, it is the mean loss on 7 and then on 2."""
    expect_loss(Fader(), [5, 6], [7, 2])


def test_gradient():
    """The gradient reaches the knobs, also through the prompt's positions."""
    model, prompt, reply = Fader(), [5, 6, 1], [7, 2]
    loss = expect_loss(model, prompt, reply)
    require(loss.requires_grad, "No gradient can flow back. Use tensor operations, not `.data`.")
    loss.backward()
    expect_slopes(
        f"The loss on {reply} after {prompt}",
        lambda embedding: plain_loss(embedding, prompt, reply),
        {"embedding": TABLE},
        {"embedding": model.embedding.grad},
    )


def test_thrifty():
    """The model reads once, and scores only the rows that are judged."""
    model = Fader()
    reply_loss(model, [5, 6, 1, 3], [7, 2, 4])
    expect("How often `model.read` was called", model.reads, 1)
    expect("How many rows were scored for a reply of 3 ids", model.scored, 3)


@generated(cases=8)
def test_generated(draw):
    """It is right for many more prompts and replies."""
    model, highest = Fader(draw.array(VOCABULARY, 2) / 2), draw.choice([2, VOCABULARY - 1])
    prompt, reply = ([draw.whole(0, highest) for _ in range(draw.count())] for _ in range(2))
    expect_loss(model, prompt, reply)
    what = f"How many rows were scored for the reply {reply} after {prompt}"
    expect(what, model.scored, len(reply))
