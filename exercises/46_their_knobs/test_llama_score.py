import numpy as np

from ember.tensor import Tensor
from ember_cli.kit.checks import expect, expect_float32, expect_no_loop
from ember_cli.kit.generated import generated
from ember_cli.kit.values import show
from exercises.support.attending import gradients
from exercises.support.attention_twins import expect_same
from exercises.support.small_llamas import TABLE, llama, twins
from exercises.support.tensor_inputs import small_shape
from exercises.support.transformers import data_of


def with_table(tied=True):
    model = llama(tied=tied).double()
    model.output.data = np.array(TABLE)
    return model


def expect_logits(model, rows, logits):
    got = data_of(model.score(Tensor(np.array(rows, float))))
    expect(f"score({rows}), where output is {TABLE}", got, np.array(logits, float))


def test_one_row():
    """Against [[1, 0], [0, 2], [1, 1]], the row 3, 4 scores 3, 8 and 7."""
    expect_logits(with_table(), [[3, 4]], [[3, 8, 7]])


def test_any_axes():
    """It takes a whole batch of texts, or one bare row."""
    expect_logits(with_table(), [[[3, 4], [-1, 0]]], [[[3, 8, 7], [-1, 0, -1]]])
    expect_logits(with_table(), [3, 4], [3, 8, 7])


def test_untied():
    """A model that is not tied scores against `output`."""
    expect_logits(with_table(tied=False), [[3, 4]], [[3, 8, 7]])


def test_gradients():
    """Gradients reach the rows and the table."""
    model, rows = with_table(), Tensor(np.array([[3.0, 4.0]]), requires_grad=True)
    gradients(model.score(rows), np.ones((1, 3)), rows=rows, output=model.output)


def test_whole_arrays():
    """float32 stays float32, with no loop over rows or tokens."""
    few, many = llama(), llama(vocab_size=120)
    small, large = (Tensor(np.ones(shape, np.float32)) for shape in [(1, 2, 2), (20, 20, 2)])
    expect_float32("The logits of a float32 model", data_of(few.score(small)))
    expect_no_loop(lambda: few.score(small), lambda: many.score(large))


@generated(cases=12)
def test_generated(draw):
    """Logits and gradients are right for many more tables and rows."""
    vocab_size, width = draw.shape(2, 2)
    mine, theirs = twins(draw, vocab_size=vocab_size, width=width, tied=draw.chance())
    rows = draw.array(*small_shape(draw, 0, 3, elements=6), width)
    yours, right = (kind(rows.copy(), True) for kind in (Tensor, draw.reference(Tensor)))
    what = f"score({show(rows)}), where output is {show(theirs.output.data)}"
    leaves = {"rows": yours, "output": mine.output}, {"rows": right, "output": theirs.output}
    expect_same(draw, what, mine.score(yours), theirs.score(right), *leaves)
