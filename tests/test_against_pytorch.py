"""The finished library agrees with PyTorch: values, gradients and optimiser steps."""

import operator
import re
import sys
from functools import partial
from pathlib import Path

import numpy as np
import pytest

import solutions
from solutions import attention, layers, losses, nn, optim, pretraining, transformer, vision
from solutions.arrays import broadcast_shape, matmul_shape
from solutions.module import Parameter
from solutions.tensor import Tensor
from solutions.text import Embedding, build_vocabulary

torch = pytest.importorskip("torch")
functional = torch.nn.functional


@pytest.fixture(params=range(4), ids="seed{}".format)
def rng(request):
    return np.random.default_rng(request.param)


def sizes(rng, count):
    """Sizes that all differ, so that a swapped axis cannot hide."""
    return tuple(int(size) for size in rng.permutation(np.arange(2, 8))[:count])


def assert_close(ours, theirs):
    theirs = theirs.detach().numpy()
    tolerance = 2e-4 if theirs.dtype == np.float32 else 1e-9
    np.testing.assert_allclose(ours, theirs, rtol=tolerance, atol=tolerance, strict=True)


def assert_same_result(rng, ours, theirs, leaves):
    """Compare two results, and what one random gradient sends back to each pair of leaves."""
    assert_close(ours.data, theirs)
    gradient = rng.standard_normal(ours.shape).astype(ours.data.dtype)
    ours.backward(gradient)
    theirs.backward(torch.tensor(gradient))
    for our_leaf, their_leaf in leaves:
        assert_close(our_leaf.grad, their_leaf.grad)


def leaf_pair(array):
    return Tensor(array.copy(), requires_grad=True), torch.tensor(array, requires_grad=True)


def compare(rng, ours, theirs, *inputs):
    """Compare two functions in both dtypes. An input is an array, or the shape of a random one."""
    arrays = [rng.standard_normal(each) if isinstance(each, tuple) else each for each in inputs]
    for dtype in (np.float32, np.float64):
        leaves = [leaf_pair(array.astype(dtype)) for array in arrays]
        our_inputs, their_inputs = zip(*leaves, strict=True)
        assert_same_result(rng, ours(*our_inputs), theirs(*their_inputs), leaves)


def compare_expression(rng, expression, *inputs):
    compare(rng, expression, expression, *inputs)


def compare_modules(rng, ours, theirs, x):
    """Give two modules the same random parameters, matched by name, and compare them on x."""
    ours, theirs = ours.double(), theirs.double()
    state = {name: rng.normal(0, 0.5, each.shape) for name, each in ours.named_parameters()}
    ours.load_state_dict(state)
    theirs.load_state_dict({name: torch.tensor(array) for name, array in state.items()})
    leaves = [(each, theirs.get_parameter(name)) for name, each in ours.named_parameters()]
    if isinstance(x, tuple):
        our_x, their_x = leaf_pair(rng.standard_normal(x))
        leaves.append((our_x, their_x))
    else:
        our_x, their_x = x, torch.tensor(x)
    assert_same_result(rng, ours(our_x), theirs(their_x), leaves)


@pytest.mark.parametrize("operation", [operator.add, operator.sub, operator.mul, operator.truediv])
def test_arithmetic_with_broadcasting(rng, operation):
    a, b, c = sizes(rng, 3)
    shapes = [((a, b), (a, b)), ((a, b, c), (c,)), ((a, 1), (b,)), ((b, 1), (a, 1, c)), ((a,), ())]
    for left, right in shapes:
        assert broadcast_shape(left, right) == torch.broadcast_shapes(left, right)
        compare_expression(rng, operation, left, np.asarray(rng.uniform(0.5, 2, right)))


EXPRESSIONS = {
    "negate": lambda x: -x,
    "numbers on the right": lambda x: ((x + 2) * 3 - 0.5) / 7,
    "numbers on the left": lambda x: 2 + 3 * (1 - x) + 5 / (x * x + 1),
    "whole power": lambda x: x**3,
    "fractional power": lambda x: (x * x + 1) ** -0.5,
    "exp": lambda x: x.exp(),
    "log": lambda x: (x * x + 0.1).log(),
    "relu": lambda x: x.relu(),
    "relu at zero": lambda x: (x * 0).relu() + (x - x.relu()).relu(),
    "tanh": lambda x: x.tanh() + (x * 100).tanh() / 100,
    "reused inner value": lambda x: (inner := x.tanh()) * inner.exp() + inner,
    "reshape": lambda x: x.reshape(-1, x.shape[0]),
    "transpose": lambda x: x.transpose(0, -1).reshape(-1),
    "index by number": lambda x: x[1],
    "index one element": lambda x: x[1, 0, -1],
    "index by slices": lambda x: x[1:, ::2],
    "index with repeats": lambda x: x[np.array([[1, 0], [1, 1]])],
    "index by two arrays": lambda x: x[:, np.array([0, 1, 0]), np.array([1, 1, 1])],
    "index by mask": lambda x: x[np.arange(len(x)) % 2 == 0],
}


@pytest.mark.parametrize("name", EXPRESSIONS)
def test_expression(rng, name):
    compare_expression(rng, EXPRESSIONS[name], sizes(rng, 3))


@pytest.mark.parametrize("method", ["sum", "mean"])
def test_reduction(rng, method):
    for dim in (None, 0, 1, -1, (0, 2), (-1, 1)):
        for keepdim in (False, True):
            reduce = operator.methodcaller(method, dim=dim, keepdim=keepdim)
            compare_expression(rng, reduce, sizes(rng, 3))


def test_matrix_products(rng):
    a, b, n, k, m = sizes(rng, 5)
    for left in [(k,), (n, k), (1, k), (b, n, k), (a, 1, n, k)]:
        for right in [(k,), (k, m), (k, 1), (b, k, m)]:
            compare_expression(rng, operator.matmul, left, right)
            if len(left) > 1 and len(right) > 1:
                assert matmul_shape(left, right) == (torch.ones(left) @ torch.ones(right)).shape


def test_gradients_add_up_over_two_calls(rng):
    ours, theirs = leaf_pair(rng.standard_normal(sizes(rng, 2)))
    our_loss, their_loss = (ours.exp() * ours).sum(), (theirs.exp() * theirs).sum()
    for _ in range(2):
        our_loss.backward()
        their_loss.backward(retain_graph=True)
    assert_close(ours.grad, theirs.grad)


@pytest.mark.parametrize("name", ["softmax", "log_softmax"])
def test_softmax(rng, name):
    for dim in (0, 1, -1):
        for scale in (1, 1000):
            ours, theirs = (partial(getattr(each, name), dim=dim) for each in (losses, functional))
            compare(rng, ours, theirs, rng.standard_normal(sizes(rng, 3)) * scale)


def test_mse_loss(rng):
    shape = sizes(rng, 2)
    compare(rng, losses.mse_loss, functional.mse_loss, shape, shape)


@pytest.mark.parametrize("scale", [1, 1000])
def test_cross_entropy(rng, scale):
    n, classes = sizes(rng, 2)
    targets = rng.integers(classes, size=n)
    ours = partial(losses.cross_entropy, targets=targets)
    theirs = partial(functional.cross_entropy, target=torch.tensor(targets))
    compare(rng, ours, theirs, rng.standard_normal((n, classes)) * scale)


@pytest.mark.parametrize("axes", [1, 2, 3])
def test_linear(rng, axes):
    *shape, outputs = sizes(rng, axes + 1)
    ours, theirs = nn.Linear(shape[-1], outputs, rng), torch.nn.Linear(shape[-1], outputs)
    compare_modules(rng, ours, theirs, tuple(shape))


def test_sequential_with_an_embedding(rng):
    tokens, width, context, hidden = sizes(rng, 4)
    ours = nn.Sequential(
        Embedding(tokens, width, rng),
        nn.Flatten(),
        nn.Linear(context * width, hidden, rng),
        nn.Tanh(),
    )
    theirs = torch.nn.Sequential(
        torch.nn.Embedding(tokens, width),
        torch.nn.Flatten(),
        torch.nn.Linear(context * width, hidden),
        torch.nn.Tanh(),
    )
    compare_modules(rng, ours, theirs, rng.integers(tokens, size=(9, context)))


def test_layer_norm(rng):
    shape = sizes(rng, 3)
    ours, theirs = layers.LayerNorm(shape[-1], eps=0.1), torch.nn.LayerNorm(shape[-1], eps=0.1)
    compare_modules(rng, ours, theirs, shape)


def test_residual(rng):
    compare(rng, layers.Residual(nn.Tanh()), lambda x: x + x.tanh(), sizes(rng, 2))


def test_dropout(rng):
    """The two libraries drop different elements, so compare what they drop and what they keep."""
    torch.manual_seed(0)
    ours, theirs = leaf_pair(np.ones((100, 200)))
    dropout = layers.Dropout(0.2, rng)
    our_result, their_result = dropout(ours), functional.dropout(theirs, 0.2)
    our_result.sum().backward()
    assert_close(np.unique(our_result.data), their_result.detach().unique())
    assert our_result.data.mean() == pytest.approx(their_result.mean().item(), abs=0.03)
    np.testing.assert_array_equal(ours.grad, our_result.data)
    compare(rng, dropout.eval(), torch.nn.Dropout(0.2).eval(), sizes(rng, 2))


@pytest.mark.parametrize(
    ("size", "stride", "padding"), [(3, 1, 0), (3, 2, 1), (2, 3, 2), (1, 1, 0)]
)
def test_conv2d(rng, size, stride, padding):
    n, channels, filters, height, width = sizes(rng, 5)
    shape = (n, channels, height + 2, width + 2)
    settings = {"stride": stride, "padding": padding}
    ours, theirs = partial(vision.conv2d, **settings), partial(functional.conv2d, **settings)
    compare(rng, ours, theirs, shape, (filters, channels, size, size), (filters,))
    layer = vision.Conv2d(channels, filters, size, rng, **settings)
    compare_modules(rng, layer, torch.nn.Conv2d(channels, filters, size, **settings), shape)


@pytest.mark.parametrize("size", [2, 3])
def test_max_pooling_with_and_without_ties(rng, size):
    n, channels, height, width = sizes(rng, 4)
    shape = (n, channels, height + 2, width + 2)
    for images in (shape, rng.integers(3, size=shape)):
        compare(rng, vision.MaxPool2d(size), torch.nn.MaxPool2d(size), images)


def test_conv_net(rng):
    n, filters, classes = sizes(rng, 3)
    theirs = torch.nn.Sequential(
        torch.nn.Conv2d(1, filters, 3, padding=1),
        torch.nn.ReLU(),
        torch.nn.MaxPool2d(2),
        torch.nn.Conv2d(filters, 2 * filters, 3, padding=1),
        torch.nn.ReLU(),
        torch.nn.MaxPool2d(2),
        torch.nn.Flatten(),
        torch.nn.Linear(2 * filters * 9, classes),
    )
    compare_modules(rng, vision.conv_net(12, filters, classes, rng), theirs, (n, 1, 12, 12))


@pytest.mark.parametrize("is_causal", [False, True])
def test_scaled_dot_product_attention(rng, is_causal):
    batch, heads, queries, keys, size, value_size = sizes(rng, 6)
    keys = queries if is_causal else keys
    compare(
        rng,
        partial(attention.scaled_dot_product_attention, is_causal=is_causal),
        partial(functional.scaled_dot_product_attention, is_causal=is_causal),
        (batch, heads, queries, size),
        (batch, heads, keys, size),
        (batch, heads, keys, value_size),
    )


class TorchAttention(torch.nn.Module):
    """Our parameter names, around PyTorch's own splitting, masking and merging."""

    def __init__(self, width, heads):
        super().__init__()
        self.heads = heads
        self.query, self.key, self.value, self.output = (
            torch.nn.Linear(width, width) for _ in range(4)
        )

    def forward(self, x):
        _, length, width = x.shape
        x = x.transpose(0, 1)
        inward = (self.query, self.key, self.value)
        result, _ = functional.multi_head_attention_forward(
            x,
            x,
            x,
            width,
            self.heads,
            in_proj_weight=torch.cat([layer.weight for layer in inward]),
            in_proj_bias=torch.cat([layer.bias for layer in inward]),
            bias_k=None,
            bias_v=None,
            add_zero_attn=False,
            dropout_p=0,
            out_proj_weight=self.output.weight,
            out_proj_bias=self.output.bias,
            attn_mask=torch.ones(length, length, dtype=bool).triu(1),
        )
        return result.transpose(0, 1)


class TorchBlock(torch.nn.Module):
    def __init__(self, width, heads):
        super().__init__()
        self.attention_norm = torch.nn.LayerNorm(width)
        self.attention = TorchAttention(width, heads)
        self.feed_forward_norm = torch.nn.LayerNorm(width)
        self.feed_forward = torch.nn.Module()
        self.feed_forward.expand = torch.nn.Linear(width, 4 * width)
        self.feed_forward.shrink = torch.nn.Linear(4 * width, width)

    def forward(self, x):
        x = x + self.attention(self.attention_norm(x))
        hidden = self.feed_forward.expand(self.feed_forward_norm(x))
        return x + self.feed_forward.shrink(hidden.relu())


class TorchGPT(torch.nn.Module):
    def __init__(self, vocab_size, context, width, heads, depth):
        super().__init__()
        self.token_embedding = torch.nn.Embedding(vocab_size, width)
        self.position_embedding = torch.nn.Embedding(context, width)
        self.blocks = torch.nn.Sequential(*[TorchBlock(width, heads) for _ in range(depth)])
        self.norm = torch.nn.LayerNorm(width)
        self.output = torch.nn.Linear(width, vocab_size)

    def forward(self, ids):
        x = self.token_embedding(ids) + self.position_embedding.weight[: ids.shape[1]]
        return self.output(self.norm(self.blocks(x)))


def test_multihead_attention(rng):
    batch, length, heads, size = sizes(rng, 4)
    width = heads * size
    ours, theirs = attention.MultiheadAttention(width, heads, rng), TorchAttention(width, heads)
    compare_modules(rng, ours, theirs, (batch, length, width))


def test_gpt(rng):
    batch, length, heads, size, vocab_size = sizes(rng, 5)
    settings = (vocab_size, length + 2, heads * size, heads, 2)
    ids = rng.integers(vocab_size, size=(batch, length))
    compare_modules(rng, transformer.GPT(*settings, rng), TorchGPT(*settings), ids)


def test_the_listing_in_lesson_40_loads_a_saved_gpt(rng, tmp_path, monkeypatch):
    lesson = Path(__file__).parents[1] / "exercises" / "40_writing" / "lesson.md"
    pieces = re.findall(r"```python\n(.*?)```", lesson.read_text(encoding="utf-8"), re.DOTALL)
    tokenizer = solutions.Tokenizer(build_vocabulary("the value"))
    ours = transformer.GPT(len(tokenizer), 10, 12, 3, 2, rng)
    for parameter in ours.parameters():
        parameter.data[...] = rng.normal(0, 0.5, parameter.shape)
    monkeypatch.chdir(tmp_path)
    Path("models").mkdir()
    solutions.save_gpt(ours, tokenizer, "models/gpt-1.npz")

    monkeypatch.setitem(sys.modules, "ember", solutions)
    listing = {}
    exec("\n".join(pieces), listing)
    ids = listing["ids"].numpy()
    assert_close(ours(ids).data, listing["logits"])
    compare_modules(rng, ours, listing["model"], ids)


def parameter_pairs(rng, dtype):
    arrays = [rng.standard_normal(sizes(rng, axes)).astype(dtype) for axes in (2, 1, 3)]
    ours = [Parameter(array.copy()) for array in arrays]
    return ours, [torch.tensor(array, requires_grad=True) for array in arrays]


def give_gradients(rng, ours, theirs, but):
    for place, (our, their) in enumerate(zip(ours, theirs, strict=True)):
        grad = rng.standard_normal(our.shape).astype(our.data.dtype)
        our.grad, their.grad = (None, None) if place == but else (grad, torch.tensor(grad))


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("SGD", {"lr": 0.1}),
        ("SGD", {"lr": 0.1, "momentum": 0.8}),
        ("Adam", {}),
        ("Adam", {"lr": 0.1, "betas": (0.7, 0.95), "eps": 0.01}),
        ("AdamW", {}),
        ("AdamW", {"lr": 0.1, "betas": (0.7, 0.95), "eps": 0.01, "weight_decay": 0.3}),
    ],
)
def test_optimiser_steps(rng, name, settings, dtype):
    ours, theirs = parameter_pairs(rng, dtype)
    our_optimizer = getattr(optim, name)(ours, **settings)
    their_optimizer = getattr(torch.optim, name)(theirs, **settings)
    for step in range(6):
        give_gradients(rng, ours, theirs, but=step)
        our_optimizer.step()
        their_optimizer.step()
        for our, their in zip(ours, theirs, strict=True):
            assert_close(our.data, their)


@pytest.mark.parametrize("max_norm", [0.5, 1000])
def test_clipping(rng, max_norm):
    """In float32, whose tolerance covers the 1e-6 that PyTorch adds to the norm."""
    ours, theirs = parameter_pairs(rng, np.float32)
    give_gradients(rng, ours, theirs, but=0)
    norm = pretraining.clip_grad_norm_(ours, max_norm)
    assert norm == pytest.approx(torch.nn.utils.clip_grad_norm_(theirs, max_norm).item())
    assert ours[0].grad is None
    for our, their in zip(ours[1:], theirs[1:], strict=True):
        assert_close(our.grad, their.grad)


def test_the_fall_of_the_learning_rate():
    optimizer = torch.optim.SGD([torch.zeros(1, requires_grad=True)], lr=0.3)
    schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimizer, T_max=15, eta_min=0.02)
    for step in range(5, 21):
        rate = pretraining.learning_rate(step, steps=20, warmup=5, peak=0.3, floor=0.02)
        assert rate == pytest.approx(schedule.get_last_lr()[0])
        optimizer.step()
        schedule.step()
