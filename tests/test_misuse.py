"""Just off the lessons' path, the finished library gives the right answer or names the cause."""

import subprocess
import sys
from random import Random
from zipfile import ZipFile

import numpy as np
import pytest

import solutions as ember
from ember_cli.course.targets import find
from solutions import SGD, Adam, Tensor, Value, attention, basics, bpe, nn, no_grad, text, writing
from solutions.layers import layer_norm
from solutions.neurons import MLP, batch_loss
from solutions.pretraining import clip_grad_norm_, random_windows
from solutions.vision import conv2d, max_pool2d
from tests.harness import COURSE, LINE

RNG = np.random.default_rng(0)
EYE = np.eye(3)


def knob(numbers):
    return Tensor(numbers, requires_grad=True)


def fit(inputs, targets, trained=None):
    model = nn.Linear(1, 1, RNG)
    return ember.fit(
        model, ember.mse_loss, SGD((trained or model).parameters(), 0.1), inputs, targets, 1, 2, RNG
    )


def step_while_recording():
    x = knob([1.0, 2.0])
    x.sum().backward()
    x -= 0.1 * x.grad


def ones(*shape):
    return Tensor(np.ones(shape))


REFUSED = [
    (lambda: ember.accuracy(EYE, np.array([[0], [1], [2]])), r"\(3, 1\)"),
    (lambda: ember.confusion_matrix(EYE, np.array([[0], [1], [2]])), r"\(3, 1\)"),
    (lambda: ember.confusion_matrix(EYE, [0, 1, -1]), "one is -1"),
    (lambda: ember.accuracy(EYE, [1, 2, 3]), "from 0 to 2"),
    (lambda: ember.accuracy(EYE, [0, 0.5, 1]), "whole numbers"),
    (lambda: ember.accuracy(EYE, ["a", "b", "c"]), "real numbers"),
    (lambda: ember.cross_entropy(Tensor(EYE), [0, 1, -1]), "one is -1"),
    (lambda: ember.cross_entropy(Tensor(EYE), [True, False, True]), "True and False"),
    (lambda: nn.Embedding(3, 2, RNG)(np.array([-1])), "one is -1"),
    (lambda: nn.Embedding(3, 2, RNG)(np.array([True, False, True])), "True and False"),
    (lambda: fit(ones(3, 1), ones(9, 1)), "3 inputs, but 9 targets"),
    (lambda: fit(Tensor([[1], [np.nan]]), ones(2, 1)), "inputs hold nan, first in row 1"),
    (lambda: fit(ones(2, 1), Tensor([[np.inf], [1]])), "targets hold inf"),
    (lambda: text.sample(np.array([np.nan, np.nan]), RNG), "nan"),
    (lambda: text.sample(np.array([-1.0, 2.0]), RNG), "none negative"),
    (lambda: text.sample(np.zeros(2), RNG), "some positive"),
    (lambda: text.sample(np.ones((2, 2)), RNG), r"\(2, 2\)"),
    (lambda: text.bigram_counts(np.array([0, -1]), 2), "one is -1"),
    (lambda: text.context_windows(np.arange(2), 3), "4 or more"),
    (lambda: random_windows(np.arange(3), 3, 1, RNG), "4 or more"),
    (
        lambda: attention.attention_weights(ones(3, 2), ones(3, 2), np.tri(3, dtype=bool)),
        "np.where",
    ),
    (
        lambda: attention.scaled_dot_product_attention(ones(1, 2), ones(3, 2), ones(3, 2), True),
        "keys",
    ),
    (lambda: writing.keep_top_k(np.arange(3.0), 0), "k must be one number, at least 1"),
    (lambda: writing.softmax_with_temperature(np.arange(3.0), -1), "temperature"),
    (lambda: writing.softmax_with_temperature(np.array([np.nan, 1]), 0), "nan"),
    (lambda: nn.LayerNorm(4)(ones(2, 1)), r"\(\.\.\., 4\)"),
    (lambda: nn.Linear(4, 1, RNG)(ones(2, 3)), r"\(\.\.\., 4\)"),
    (lambda: nn.Sequential([nn.ReLU()]), "one by one"),
    (lambda: nn.Sequential(nn.ReLU), "one by one"),
    (lambda: max_pool2d(ones(1, 1, 2, 2), 3), "window of 3"),
    (lambda: conv2d(ones(1, 2, 4, 4), ones(1, 1, 2, 4), ones(1)), "filters of"),
    (lambda: SGD(nn.ReLU().parameters(), 0.1), "no parameters"),
    (lambda: SGD([knob(1) * 2], 0.1), "leaf"),
    (lambda: SGD(nn.Sequential(nn.Linear(1, 1, RNG)), 0.1), "parameters"),
    (lambda: SGD([knob(1)], -0.1), "lr"),
    (lambda: Adam([knob(1)], betas=(0.9, 1)), "beta2"),
    (lambda: bool(Tensor([0, 1])), "any"),
    (lambda: np.asarray(knob([1])), "lose it"),
    (lambda: np.concatenate([knob([1]), knob([2])]), "lose it"),
    (lambda: Tensor([1]) + None, "real numbers"),
    (lambda: Tensor([1, None]), "real numbers"),
    (lambda: (knob([1, 2]) * 2).backward([1]), "shape"),
    (step_while_recording, "no_grad"),
    (lambda: Value(-8) ** 0.5, "No real number"),
    (lambda: basics.mse([1, 2, 3], [1, 2]), "3 and 2"),
    (lambda: basics.fit_line([1, 2, 3], [1, 2], 0.1, 1), "3 and 2"),
    (lambda: basics.predict_linear([1, 2], [1], 0), "pair up"),
    (lambda: MLP([2, 1], Random(0)).forward([1, 2, 3]), "2 and 3"),
    (lambda: Tensor([5, 6])[Tensor([True, False])], "places or a mask"),
    (lambda: setattr(nn.Linear(1, 1, RNG), "weight", knob([[1]])), "is a Parameter"),
    (lambda: nn.LayerNorm((2, 2)), "one whole number"),
    (lambda: layer_norm(ones(1, 3), (3,)), "eps"),
    (lambda: nn.Conv2d(1, 2, (3, 3), RNG), "one whole number"),
    (lambda: nn.Linear(2, 3, False), "generator"),
    (lambda: nn.Linear(1, 1, RNG)([[1]]), "not a list"),
    (lambda: nn.ReLU().train("False"), "True or False"),
    (lambda: ones(2, 3) @ ones(2, 3), r"\(2, 3\) and \(2, 3\)"),
    (lambda: ones(2).max(ones(2)), "axis"),
    (lambda: fit([[1]], [[1]]), "not lists"),
    (lambda: fit(ones(2, 1), ones(2, 1), trained=nn.Linear(1, 1, RNG)), "none of this model"),
    (lambda: ember.accuracy(EYE * np.nan, [0, 0, 0]), "nan"),
    (lambda: text.perplexity(EYE * 5, np.arange(3)), "counts"),
    (lambda: ember.GPT(5, 4, 8, 2, -1, RNG), "layers"),
    (lambda: basics.train_test_split([[1]], [1], 20, Random(0)), "fraction"),
    (lambda: basics.minibatches([[1]], [1], -1, Random(0)), "batch_size"),
    (lambda: batch_loss(MLP([1, 2], Random(0)), [[1]], [1]), "one output"),
    (lambda: bpe.train_bpe([0, 5], 3, 1), "vocab_size"),
]


@pytest.mark.parametrize(("call", "cause"), REFUSED)
def test_misuse_is_refused_with_its_cause(call, cause):
    with pytest.raises((IndexError, RuntimeError, TypeError, ValueError), match=cause):
        call()


def test_tensors_serve_as_targets_and_compare_by_element():
    assert ember.accuracy(EYE, Tensor([0, 1, 2])) == 1
    assert (Tensor([0, 1]) == Tensor([0, 2])).tolist() == [True, False]
    assert not Tensor([0.0])
    assert (Tensor([1]) == "one") is False
    assert "abc"[Tensor([0, 5, 1]).argmax()] == "b"
    assert f"{knob(2) / 3:.2f}" == "0.67"


def test_each_leaf_owns_its_gradient_and_has_it_in_its_own_dtype():
    a, b, wide = knob([1, 2]), knob([3, 4]), knob(np.ones(2))
    ((a + b + wide) * 3).sum().backward()
    a.grad *= 0
    assert (b.grad.tolist(), b.grad.dtype, wide.grad.dtype) == ([3, 3], np.float32, np.float64)
    assert clip_grad_norm_(iter([a, b]), 1) == pytest.approx(18**0.5)
    assert clip_grad_norm_(b, 9) == pytest.approx(1)


def test_a_step_under_no_grad_changes_the_knob_and_a_sum_in_a_layer_does_not():
    x = same = knob([1, 2])
    x.sum().backward()
    with no_grad():
        x -= 0.5 * x.grad
        hidden = given = x * 1
        hidden += 1
    assert x is same
    assert x.requires_grad
    assert x.tolist() == given.tolist() == [0.5, 1.5]


@pytest.mark.parametrize("a", [Value(1.0), knob(1)], ids=["Value", "Tensor"])
def test_a_second_backward_adds_the_same_again(a):
    result = (a * 3) * 4 + (a * 0) ** 0
    result.backward()
    result.backward()
    assert a.grad == 24


def test_the_mean_of_nothing():
    empty = knob(np.ones((0, 3)))
    assert empty.mean(1).shape == (0,)
    assert np.isnan(empty.mean(0).data).all()


def test_modules_take_several_inputs_and_show_their_layers():
    class Sum(nn.Module):
        def forward(self, a, b, times=1):
            return (a + b) * times

    assert Sum()(Tensor(1), Tensor(2), times=2).item() == 6
    model = nn.Sequential(nn.Linear(2, 3, RNG), nn.Dropout(0.5, RNG), nn.Sequential(nn.ReLU()))
    assert (model[0].out_features, len(model[1:])) == (3, 2)
    assert (
        repr(model[1:])
        == "Sequential(\n  (0): Dropout(p=0.5)\n  (1): Sequential(\n    (0): ReLU()\n  )\n)"
    )


@pytest.mark.parametrize("make", [lambda it: SGD(it, 0.1, 0.9), lambda it: ember.AdamW(it, 0.1)])
def test_an_optimiser_carries_on_from_a_file(make, tmp_path):
    def step(optimizer):
        optimizer.zero_grad()
        sum((it**3).sum() for it in optimizer.parameters).backward()
        optimizer.step()

    step(first := make([knob([1, 2]), knob(3)]))
    second = make([knob(it.data.copy()) for it in first.parameters])
    second.lr = 5
    ember.save(first.state_dict(), tmp_path / "state.npz")
    second.load_state_dict(ember.load(tmp_path / "state.npz"))
    step(first), step(second)
    assert [it.tolist() for it in first.parameters] == [it.tolist() for it in second.parameters]


def test_a_gpt_is_kept_with_its_merges_and_a_wrong_state_names_only_the_difference(tmp_path):
    words, path = "a banana, aaa bandana" * 3, tmp_path / "gpt.npz"
    vocabulary = text.build_vocabulary(words)
    ids = text.encode(words, vocabulary).tolist()
    merges = bpe.train_bpe(ids, len(vocabulary), 6)
    with pytest.raises(TypeError, match="save_gpt"):
        ember.save(merges, path)
    model = ember.GPT(len(vocabulary) + 6, 4, 8, 2, 1, RNG)
    ember.save_gpt(model, ember.Tokenizer(vocabulary, merges), path)
    again, tokenizer = ember.load_gpt(path)
    assert tokenizer.encode(words).tolist() == bpe.encode_bpe(ids, merges)
    assert tokenizer.decode(tokenizer.encode(words)) == words
    assert (again([[1, 2]]) == model([[1, 2]])).all()
    with pytest.raises(ValueError, match=r"extra sizes.*load_gpt") as raised:
        model.load_state_dict(ember.load(path))
    assert "weight" not in str(raised.value)


def test_every_listed_name_is_found_and_nn_has_every_layer():
    assert all(getattr(home, name) for home in (ember, nn) for name in home.__all__)
    layers = [it for it in nn.Module.__subclasses__() if it.__module__.startswith("solutions")]
    assert {layer.__name__ for layer in layers} <= set(nn.__all__)


def test_part_one_needs_no_numpy_and_is_spared_by_a_broken_late_file(student):
    student.put(predict_line=LINE)
    (student.root / "ember/transformer.py").write_text("broken(")
    early = "import sys, ember.basics; from ember import Value; assert 'numpy' not in sys.modules"
    late = "from ember import Tensor, nn; nn.Dropout"
    subprocess.run([sys.executable, "-c", f"{early}; {late}"], cwd=student.root, check=True)
    assert student.check("L01")["status"] == "passed"


def test_bodies_that_tell_nodes_apart_with_equals_are_still_right(verdict):
    order = "if parents_done:\n    order += [node] * (node not in order)\nelif node not in order:\n"
    order += "    stack += [(node, True), *((parent, False) for parent in node.parents)]"
    assert verdict("L25.cross_entropy", topological_order=order).status == "passed"
    backward = COURSE.solution(find(COURSE, "Tensor.backward")[0])
    backward = backward.replace(
        "if node.links:", "if node.links and (node == self or node != self):"
    )
    assert verdict("L19.Tensor.backward", backward).status == "passed"


def test_layers_in_dicts_and_nested_lists_are_trained():
    model = nn.Module()
    model.heads = {"left": [nn.Linear(1, 1, RNG)], "size": 3}
    model.grid = [[nn.Parameter([1])]]
    assert list(model.state_dict()) == ["heads.left.0.weight", "heads.left.0.bias", "grid.0.0"]


def test_a_zip_of_other_things_is_no_state_dict(tmp_path):
    with ZipFile(tmp_path / "model.pt", "w") as archive:
        archive.writestr("model/data.pkl", "?")
    with pytest.raises(ValueError, match="not written by"):
        ember.load(tmp_path / "model.pt")
    assert bpe.pair_counts(Tensor([0, 1, 0, 1])) == {(0, 1): 2, (1, 0): 1}
