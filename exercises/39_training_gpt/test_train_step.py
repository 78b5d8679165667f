import numpy as np

from ember.module import Module, Parameter
from ember.optim import SGD
from ember.pretraining import train_step
from ember_cli.kit.checks import expect, require
from ember_cli.kit.generated import generated
from ember_cli.kit.values import show

INPUTS = np.array([[0, 1, 1], [2, 0, 1]])
TARGETS = np.array([[1, 1, 2], [0, 1, 0]])
START = np.array([[0.5, -1.0, 2.0], [1.0, 0.0, -0.5], [0.0, 3.0, 1.0]])


class Table(Module):
    """The smallest language model: a row of logits for each id."""

    def __init__(self):
        self.weight = Parameter(START.copy())

    def forward(self, ids):
        return self.weight[ids]


def by_hand(table, lr, max_norm):
    """The loss, and the table after one step."""
    chances = np.exp(table) / np.exp(table).sum(axis=1, keepdims=True)
    grad = np.zeros_like(table)
    for token, target in zip(INPUTS.flat, TARGETS.flat):
        grad[token] += (chances[token] - np.eye(3)[target]) / INPUTS.size
    grad *= min(1, max_norm / np.linalg.norm(grad))
    return float(-np.log(chances[INPUTS, TARGETS]).mean()), table - lr * grad


def expect_steps(rates, max_norm, first_rate):
    model, table = Table(), START
    optimizer = SGD(model.parameters(), first_rate)
    for count, lr in enumerate(rates, 1):
        train_step(model, optimizer, INPUTS, TARGETS, lr, max_norm)
        _, table = by_hand(table, lr, max_norm)
        what = f"A table of logits after step {count}, with lr {lr} and max_norm {max_norm}"
        expect(what, model.weight.data, table, tol=1e-5)


def test_loss():
    """It returns the loss from before the step, as a plain number."""
    model = Table()
    got = train_step(model, SGD(model.parameters(), 0.5), INPUTS, TARGETS, 0.5, 100)
    expect("The loss that train_step returned", got, by_hand(START, 0.5, 100)[0])


def test_downhill():
    """The knobs take one step downhill."""
    expect_steps([0.5], max_norm=100, first_rate=0.5)


def test_rate():
    """The step uses `lr`, whatever rate the optimiser had before."""
    expect_steps([2], max_norm=100, first_rate=0.5)


def test_clipping():
    """A long gradient is clipped before the step."""
    expect_steps([0.5], max_norm=0.1, first_rate=0.5)


def test_fresh_gradients():
    """Gradients from before are forgotten."""
    expect_steps([0.5, 0.5], max_norm=100, first_rate=0.5)
    model = Table()
    model.weight.grad = np.ones((3, 3))
    train_step(model, SGD(model.parameters(), 0.5), INPUTS, TARGETS, 0.5, 100)
    what = "A step on a model that already had gradients"
    expect(what, model.weight.data, by_hand(START, 0.5, 100)[1], tol=1e-5)


class Tables(Module):
    """Adds the rows of two tables of logits. A third takes no part."""

    def __init__(self, draw, size):
        self.first, self.second, self.idle = (Parameter(draw.array(size, size)) for _ in range(3))

    def forward(self, ids):
        return self.first[ids] + self.second[ids]


@generated(cases=10)
def test_generated(draw):
    """Many more steps are right, whichever knobs the optimiser holds."""
    size, rng = draw.count(2, 3), np.random.default_rng(draw.seed())
    model, trained = Tables(draw, size), draw.whole(1, 2)
    knobs = [model.idle, model.first, model.second]
    optimizer = SGD(knobs[: 1 + trained], draw.positive())
    model.idle.grad = draw.array(size, size)  # Left over from before.
    for step in 1, 2:
        inputs, targets = rng.integers(size, size=(2, *draw.shape(2, 2)))
        lr, max_norm = draw.choice([0, 0.25, 1, 2]), draw.choice([0.1, 0.5, 100])
        idle, first, second = (knob.data.copy() for knob in knobs)
        what = (
            f"step {step}, with lr {lr} and max_norm {max_norm}, on the inputs {show(inputs)} and "
            f"targets {show(targets)}, when the logits are rows of {show(first)} + {show(second)} "
            f"and the optimiser holds an idle table and {trained} of those"
        )
        powers = np.exp(first + second)
        chances, grad = powers / powers.sum(axis=1, keepdims=True), np.zeros((size, size))
        np.add.at(grad, inputs, (chances[inputs] - np.eye(size)[targets]) / inputs.size)
        move = lr * grad * max_norm / max(np.sqrt(trained * (grad**2).sum()), max_norm)
        loss = train_step(model, optimizer, inputs, targets, lr, max_norm)
        expect(f"The loss of {what}", loss, -np.log(chances[inputs, targets]).mean(), tol=1e-6)
        require(isinstance(loss, float | int), f"The loss is a {type(loss).__name__}. Use `item`.")
        expected = [idle, first - move, second - move if trained == 2 else second]
        expect(f"The tables after {what}", [knob.data for knob in knobs], expected, tol=1e-5)
        expect(f"The optimiser's lr after {what}", optimizer.lr, lr)
