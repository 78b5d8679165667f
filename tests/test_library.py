"""The promises of the finished library that need no PyTorch to check."""

import gc
import weakref

import numpy as np
import pytest

from solutions.optim import AdamW
from solutions.pretraining import random_windows, sequence_loss, text_loss, train_step
from solutions.saving import load, save
from solutions.tensor import Tensor, no_grad, record
from solutions.text import build_vocabulary, decode, encode
from solutions.transformer import GPT
from solutions.value import topological_order
from solutions.writing import generate


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def small_gpt(rng):
    return GPT(vocab_size=11, context=6, width=12, heads=3, layers=2, rng=rng)


@pytest.fixture
def model(rng):
    return small_gpt(rng)


@pytest.fixture
def batch(rng):
    return random_windows(rng.integers(11, size=100), context=6, batch_size=4, rng=rng)


@pytest.fixture
def no_garbage_collector():
    gc.disable()
    yield
    gc.enable()


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_a_gpt_step_keeps_its_dtype(model, batch, dtype):
    if dtype is np.float64:
        model.double()
    optimizer = AdamW(model.parameters())
    train_step(model, optimizer, *batch, lr=0.01, max_norm=0.001)
    arrays = [node.data for node in topological_order(sequence_loss(model, *batch))]
    arrays += [parameter.grad for parameter in model.parameters()]
    arrays += [*optimizer.means.values(), *optimizer.squares.values()]
    assert {array.dtype.type for array in arrays} == {dtype}


def test_numpy_operands_do_not_widen_float32():
    x = Tensor([1, 2], requires_grad=True)
    result = (np.ones((3, 2)) @ (np.ones(2) * x + np.float64(1)) ** np.float64(2)).mean()
    result.backward()
    assert result.data.dtype == x.grad.dtype == np.float32


@pytest.mark.usefixtures("no_garbage_collector")
def test_a_graph_is_freed_without_the_garbage_collector(model, batch):
    loss = sequence_loss(model, *batch)
    loss.backward()
    inner = [weakref.ref(node) for node in topological_order(loss) if node.parents]
    assert len(inner) > 50
    del loss
    assert [node() for node in inner] == [None] * len(inner)


@pytest.mark.thorough
def test_a_graph_100_000_deep_goes_backward_and_is_freed():
    x = Tensor(0.0, requires_grad=True)
    total = x + x
    deepest = weakref.ref(total)
    for _ in range(100_000):
        total = total + x
    total.backward()
    assert x.grad == 100_002
    del total
    assert deepest() is None


def test_no_rule_runs_for_an_input_that_needs_no_gradient():
    knob, constant = Tensor(1.0, requires_grad=True), Tensor(2.0)
    links = (knob, lambda grad: 3 * grad), (constant, lambda grad: pytest.fail("The rule ran."))
    record(np.array(3.0), *links).backward()
    assert (knob.grad, constant.grad) == (3, None)


def test_no_grad_nests_and_ends_even_after_an_error():
    x = Tensor(1.0, requires_grad=True)
    with pytest.raises(KeyError), no_grad():
        with no_grad():
            assert not (x * 2).parents
        assert not (x * 2).requires_grad
        raise KeyError
    assert (x * 2).parents == (x,)


@pytest.mark.parametrize("position", range(1, 6))
def test_no_position_sees_a_later_one(model, batch, position):
    ids, _ = batch
    changed = ids.copy()
    changed[:, position] = (ids[:, position] + 1) % 11
    before, after = model(ids).data, model(changed).data
    np.testing.assert_array_equal(before[:, :position], after[:, :position])
    assert (before != after).any(axis=-1)[:, position:].all()


def test_a_gpt_learns_a_text_and_writes_it_again_from_a_file(model, rng, tmp_path):
    text = "slopes for free " * 20
    vocabulary = build_vocabulary(text)
    ids = encode(text, vocabulary)
    optimizer = AdamW(model.parameters())
    for _ in range(100):
        train_step(model, optimizer, *random_windows(ids, 6, 16, rng), lr=0.01, max_norm=1)
    assert text_loss(model, ids, context=6) < 0.4

    save(model.state_dict(), tmp_path / "model")
    assert [path.name for path in tmp_path.iterdir()] == ["model"]
    restored = small_gpt(rng)
    restored.load_state_dict(load(tmp_path / "model"))
    assert decode(generate(restored, ids[:4], 28, rng, top_k=1), vocabulary) == text[:32]


def test_pickled_objects_are_neither_saved_nor_loaded(tmp_path):
    state = {"weight": np.array([{}], dtype=object)}
    with pytest.raises(ValueError, match="allow_pickle"):
        save(state, tmp_path / "model.npz")
    assert not list(tmp_path.iterdir())
    np.savez(tmp_path / "model.npz", **state)
    with pytest.raises(ValueError, match="allow_pickle"):
        load(tmp_path / "model.npz")
