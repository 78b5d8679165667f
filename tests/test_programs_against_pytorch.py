"""Random programs, with ordinary misuse among them, give PyTorch's answer or an error.

Each step is a line of Python that runs on both libraries. A step that PyTorch refuses must be
refused, and one that it takes must give its values and gradients. ember may refuse more only
where a tensor is empty or has no axes. Gradients are not compared where a slope is infinite.
"""

import random
import warnings
from types import SimpleNamespace

import numpy as np
import pytest

from solutions import attention, layers, losses, metrics, nn, vision
from solutions.tensor import Tensor, no_grad

torch = pytest.importorskip("torch")
functional = torch.nn.functional

STEPS = """
    a + b; a - b; a * b; a / b; a @ b; -a; a + c; c - a; c * a; c / a; a ** c; a.abs() ** b; 2 ** a
    a.exp(); a.abs().log(); a.relu(); a.tanh(); a.sigmoid(); a.abs().sqrt(); abs(a); a.clone()
    a.sum(); a.sum(d); a.sum(d, True); a.sum((d, e)); a.sum([d]); a.sum(()); a.mean(); a.mean(d)
    a.mean((d, e), True); a.max(); a.min(); a.max(d).values; a.min(d, True)[0]
    a.max(d).indices * 1.0; a.argmax() * 1.0; a.argmax(d).float(); a.argmin(d, True) * 0.5
    a.reshape(n, -1); a.reshape((m, n)); a.reshape([-1]); a.transpose(d, e); a.T; a.permute(d, e)
    a.permute((2, 0, 1)); a.flatten(); a.flatten(d); a.unsqueeze(d); a.squeeze(); a.squeeze(d)
    a[d]; a[:n]; a[n:]; a[:, d]; a[..., None]; a[[d, e, d]]; a[a > c]; a[:, a[0].argmax()]; a[b > 0]
    a * (a > b); (a == b) * a; (a != c).float(); ((a <= b) & ~(a < c)).float().mean()
    (c >= a) * 2.5
    a * (a > c).sum(); a * float((a > c).any()); a * bool(a); a * float(a); a * int(a); a * len(a)
    a * (c in a); sum(a); a.detach() * b; a * len(f"{a.sum():.2f}"); a * np.asarray(b.detach()).size
    a * len(str(a.tolist()).split("[")); F.softmax(a, d); F.log_softmax(a, d); F.layer_norm(a)
    F.cross_entropy(a, ids); F.embedding(ids, a); F.linear(a, n); F.attend(a, b); F.pool(a, n)
    F.stepped(a, c)
"""
LINES = [line.strip() for row in STEPS.strip().split("\n") for line in row.split(";")]


def with_weight(layer, weight):
    vars(layer)["weight"] = weight
    return layer


def our_step(x, c):
    x = Tensor(x.data.copy(), requires_grad=True)
    (x * x).sum().backward()
    with no_grad():
        x -= c * x.grad
    assert x.requires_grad
    return x.detach()


def their_step(x, c):
    x = x.detach().clone().requires_grad_()
    (x * x).sum().backward()
    with torch.no_grad():
        x -= c * x.grad
    return x.detach()


def their_cross_entropy(logits, ids):
    assert logits.ndim == 2 and logits.numel()  # ember takes nothing but a table.
    return functional.cross_entropy(logits, torch.tensor(ids))


RNG = np.random.default_rng(0)
OURS = SimpleNamespace(
    softmax=losses.softmax,
    log_softmax=losses.log_softmax,
    cross_entropy=losses.cross_entropy,
    layer_norm=lambda x: layers.LayerNorm(2)(x),
    embedding=lambda ids, x: with_weight(nn.Embedding(1, 1, RNG), x.reshape(len(x), -1))(ids),
    linear=lambda x, n: with_weight(nn.Linear(n, 2, RNG), Tensor(np.ones((2, n))))(x),
    attend=lambda x, y: attention.scaled_dot_product_attention(x, y, y),
    pool=lambda x, n: vision.max_pool2d(x[None, None, :, :], n),
    stepped=our_step,
)
THEIRS = SimpleNamespace(
    softmax=functional.softmax,
    log_softmax=functional.log_softmax,
    cross_entropy=their_cross_entropy,
    layer_norm=lambda x: torch.nn.LayerNorm(2, dtype=x.dtype)(x),
    embedding=lambda ids, x: functional.embedding(torch.tensor(ids), x.reshape(len(x), -1)),
    linear=lambda x, n: functional.linear(x, torch.ones(2, n, dtype=x.dtype, requires_grad=True)),
    attend=lambda x, y: functional.scaled_dot_product_attention(x, y, y),
    pool=lambda x, n: functional.max_pool2d(x[None, None, :, :], n),
    stepped=their_step,
)


def attempt(line, **names):
    try:
        return eval(line, {"np": np, **names})
    except (AssertionError, IndexError, RuntimeError, TypeError, ValueError) as error:
        return error


def agree(ours, theirs, story):
    theirs = theirs.detach().numpy()
    assert ours.shape == theirs.shape, story
    np.testing.assert_allclose(ours, theirs, rtol=1e-5, atol=1e-6, err_msg=story)


def run_program(seed):
    """Returns the lines that both libraries took."""
    luck, pairs, taken = random.Random(seed), [], []
    for _ in range(3):
        shape = [luck.choice([0, 1, 1, 2, 2, 2, 2, 2, 3, 3]) for _ in range(luck.randint(0, 3))]
        array = np.random.default_rng(luck.randrange(999)).integers(-4, 5, shape) / 2
        pairs.append((Tensor(np.array(array), True), torch.tensor(array, requires_grad=True)))
    leaves, story = list(pairs), f"seed {seed}: {[ours.data for ours, _ in pairs]}"
    for _ in range(8):
        line, (a, b) = luck.choice(LINES), (luck.choice(pairs) for _ in "ab")
        ids = luck.choice([[0, 1], [1, 0, 1], [0], [0, -1], [True, False], [[0], [1]], [0, 5]])
        plain = {name: luck.randint(-2, 2) for name in "cde"} | {"ids": np.array(ids)}
        plain |= {name: luck.randint(1, 3) for name in "nm"}
        ours = attempt(line, a=a[0], b=b[0], F=OURS, **plain)
        theirs = attempt(line, a=a[1], b=b[1], F=THEIRS, **plain)
        here = f"{story}\n{line}, with a = {a[0]}, b = {b[0]}, {plain}"
        if 0 in (a[0].numel(), b[0].numel()) and line in ("F.attend(a, b)", "a[b > 0]"):
            continue  # One library or the other looks no further than that one is empty.
        if isinstance(ours, Exception) or isinstance(theirs, Exception):
            assert isinstance(ours, Exception), f"{here}\nPyTorch refuses: {theirs}"
            is_odd = any(each[0].ndim == 0 or each[0].numel() == 0 for each in (a, b))
            assert isinstance(theirs, Exception) or is_odd, f"{here}\nember refuses: {ours}"
        elif isinstance(ours, Tensor):
            agree(ours.data, theirs, here)
            assert ours.requires_grad == theirs.requires_grad, here
            if (
                np.all(np.abs(ours.data) < 1e4)
                and ours.dtype == np.float64 == theirs.detach().numpy().dtype
            ):
                # Both go on from the same numbers, so that rounding settles no tie.
                ours.data = theirs.detach().numpy().copy()
                pairs.append((ours, theirs))
                story = here
            taken.append(line)
    ours, theirs = pairs[-1]
    if theirs.requires_grad:
        for _ in range(2):
            (ours * ours).sum().backward()
            (theirs * theirs).sum().backward(retain_graph=True)
        grads = [leaf.grad for pair in leaves for leaf in pair if leaf.grad is not None]
        may_be_steep = any(word in story for word in ("sqrt", "**", "log()", "/"))
        if not may_be_steep or all(np.isfinite(np.asarray(grad)).all() for grad in grads):
            for our_leaf, their_leaf in leaves:
                assert (our_leaf.grad is None) == (their_leaf.grad is None), story
                if their_leaf.grad is not None:
                    agree(our_leaf.grad, their_leaf.grad, story)
                    our_leaf.grad *= 0
    return taken


def test_random_programs():
    with warnings.catch_warnings(action="ignore"):
        taken = {line for seed in range(2000) for line in run_program(seed)}
    assert taken == set(LINES)


def test_metrics_take_tensors():
    logits, targets = np.eye(3)[[0, 1, 1]], [0, 1, 2]
    right = (torch.tensor(logits).argmax(1) == torch.tensor(targets)).double().mean().item()
    assert metrics.accuracy(Tensor(logits, True), Tensor(targets)) == right
