import numpy as np

from ember.module import Module, Parameter
from ember.optim import Optimizer
from ember.tensor import Tensor
from ember.training import fit
from ember_cli.kit.checks import call, expect, require
from ember_cli.kit.generated import generated
from ember_cli.kit.values import show


class Scale(Module):
    """Predicts w times x, from w = 0, and keeps the inputs of each batch."""

    def __init__(self):
        self.w = Parameter(np.zeros(1))
        self.seen = []

    def forward(self, x):
        self.seen.append(x.data.tolist())
        return x * self.w


class Descent(Optimizer):
    def step(self):
        for parameter in self.parameters:
            if parameter.grad is not None:
                parameter.data = parameter.data - self.lr * parameter.grad


def squared(preds, targets):
    return ((preds - targets) ** 2).mean()


def train(model, xs, ys, epochs, batch_size, loss=squared, rate=0.25, seed=0):
    optimizer, rng = Descent([model.w], rate), np.random.default_rng(seed)
    inputs, targets = Tensor(np.array(xs, float)), Tensor(np.array(ys, float))
    return call(fit, model, loss, optimizer, inputs, targets, epochs, batch_size, rng).result()


def test_one_example():
    """Fitting w * 1 to 4 from w = 0, at rate 0.25, scores 16, 4, then 1."""
    model = Scale()
    expect("The losses of three epochs", train(model, [1], [4], 3, 1), [16.0, 4.0, 1.0])
    expect("w, after those three steps", model.w.item(), 3.5)


def test_step_per_batch():
    """Each batch gets its own step, and each epoch its own average."""
    model = Scale()
    history = train(model, [1] * 5, [4] * 5, 2, 2)
    what = "Two epochs whose batches should score 16, 4, 1 and then 1/4, 1/16, 1/64"
    expect(what, history, [7.0, 7 / 64])
    expect("w, after those six steps", model.w.item(), 3.9375)


def test_old_gradient():
    """A gradient left from before plays no part in the first step."""
    model = Scale()
    model.w.grad = np.array([100.0])
    train(model, [1], [4], 1, 1)
    expect("w, after one step that began with an old gradient of 100", model.w.item(), 2.0)


def test_any_loss():
    """It uses the loss that it is given, with the predictions first."""
    history = train(Scale(), [1], [4], 2, 1, lambda preds, targets: (2 * preds + targets).sum())
    expect("Two epochs with the loss 2 * prediction + target", history, [4.0, 3.0])


def test_fresh_batches():
    """Each epoch deals all the examples afresh, using rng."""
    model, twin, other = Scale(), Scale(), Scale()
    for each, seed in [(model, 0), (twin, 0), (other, 1)]:
        train(each, range(12), range(12), 2, 6, rate=0, seed=seed)
    sizes = [len(batch) for batch in model.seen]
    expect("The batch sizes, for 2 epochs of 12 examples, 6 at a time", sizes, [6, 6, 6, 6])
    require(sorted(model.seen[:2]) != sorted(model.seen[2:]), "Both epochs had the same batches.")
    require(model.seen == twin.seen != other.seen, "The order of the examples is not up to rng.")


def replay(seen, target_of, w, rate):
    """The loss on each of these batches, and the last w, by plain arithmetic."""
    losses = []
    for batch in seen:
        losses.append(sum((w * x - target_of[x]) ** 2 for x in batch) / len(batch))
        w -= rate * sum(2 * x * (w * x - target_of[x]) for x in batch) / len(batch)
    return losses, w


@generated(cases=12)
def test_generated(draw):
    """It is right on many more runs, even if the loss is 0 or does not fall."""
    xs = draw.shuffled([-2.0, -1.0, 0.0, 1.0, 2.0])[: draw.count(1, 5)]
    w, rate = draw.number(), draw.choice([0.0, 0.125, 0.25])
    ys = [w * x + 0.0 for x in xs] if draw.chance(0.2) else draw.numbers(len(xs))
    epochs, size = draw.count(1, 4), draw.whole(1, len(xs) + 1)
    dtype, model = draw.choice([np.float32, np.float64]), Scale()
    model.w.data, model.w.grad = np.array([w], dtype), draw.choice([None, np.ones(1, dtype)])
    what = f"{epochs} epochs of fitting w * x to y, {size} at a time, at rate {rate},\n"
    what += f"from w = {w} in {dtype.__name__}, for x = {show(xs)} and y = {show(ys)}"
    inputs, targets = Tensor(np.array(xs, dtype)), np.array(ys, dtype)
    optimizer, rng = Descent([model.w], rate), np.random.default_rng(draw.seed())
    history = call(fit, model, squared, optimizer, inputs, targets, epochs, size, rng).result()

    sizes = [min(size, len(xs) - start) for start in range(0, len(xs), size)]
    expect(f"The batch sizes in {what}", [len(batch) for batch in model.seen], sizes * epochs)
    what += f",\nin the batches {show(model.seen)}"
    used = np.sort(np.concatenate(model.seen).reshape(epochs, -1)).tolist()
    expect(f"Each epoch's inputs, sorted, in {what}", used, [sorted(xs)] * epochs)
    losses, w = replay(model.seen, dict(zip(xs, ys)), w, rate)
    means = np.reshape(losses, (epochs, -1)).mean(axis=1).tolist()
    close = 1e-3 if dtype is np.float32 else 1e-9
    expect(f"The losses of {what}", history, means, rel=close, tol=close)
    expect(f"w, after {what}", model.w.item(), w, rel=close, tol=close)
    require(
        all(isinstance(loss, float | int) for loss in history),
        f"The losses of {what}\nmust be Python numbers, as `item` gives, not NumPy's.",
    )
