import numpy as np

from ember.tensor import Tensor
from ember.text import Embedding
from ember_cli.kit.checks import (
    call,
    expect,
    expect_float32,
    expect_no_loop,
    expect_slopes,
    require,
)
from ember_cli.kit.generated import generated
from ember_cli.kit.values import show

TABLE = np.array([[1.0, 2.0], [30.0, 40.0], [-5.0, 6.0]])


def embedding(dtype=np.float64):
    layer = Embedding(3, 2, np.random.default_rng(0))
    layer.weight.data = TABLE.astype(dtype)
    return layer


def look_up(layer, ids):
    rows = call(layer.forward, np.array(ids)).result()
    require(isinstance(rows, Tensor), f"forward returned {type(rows).__name__}, not a Tensor.")
    return rows


def test_by_hand():
    """The ids 2, 0 give row 2 and then row 0."""
    rows = look_up(embedding(), [2, 0])
    expect(f"rows 2 and 0 of {TABLE.tolist()}", rows.data, np.array([[-5, 6], [1, 2]]))


def test_any_shape():
    """Ids of any shape give that shape, with one more axis at the end."""
    for shape in [(4, 3), (2, 1, 5)]:
        ids = np.random.default_rng(1).integers(3, size=shape)
        expect(f"the rows for ids of shape {shape}", look_up(embedding(), ids).data, TABLE[ids])


def test_gradients():
    """A row used twice gets both gradients, and an unused row gets 0."""
    layer, ids, upstream = embedding(), [2, 0, 2], np.array([[1.0, 2], [3, 5], [7, 11]])
    rows = look_up(layer, ids)
    if rows.requires_grad:
        (rows * upstream).sum().backward()
    require(layer.weight.grad is not None, "No gradient reaches weight from the result.")
    expect_slopes(
        "looking up the ids 2, 0, 2",
        lambda weight: (weight[ids] * upstream).sum(),
        {"weight": TABLE},
        {"weight": layer.weight.grad},
    )


def test_float32():
    """A float32 table gives float32 rows."""
    expect_float32("the rows of a float32 table", look_up(embedding(np.float32), [1, 2]).data)


def test_no_loop():
    """There is no Python loop over the ids."""
    layer, few, many = embedding(), np.ones((2, 2), int), np.ones((150, 150), int)
    expect_no_loop(lambda: layer(few), lambda: layer(many))


@generated(cases=24)
def test_generated(draw):
    """Rows and gradients are right for many more ids, as the table changes."""
    count, width = draw.count(1, 4), draw.count(1, 3)
    rng = np.random.default_rng(draw.seed())
    layer, ids = Embedding(count, width, rng), rng.integers(count, size=draw.shape(0, 3))
    for when in "first", "next":
        table = draw.array(count, width)
        layer.weight.data, layer.weight.grad = table.copy(), None
        what = f"the rows {show(ids)} of the layer's {when} table, {show(table)}"
        rows = look_up(layer, ids)
        expect(what, rows.data, table[ids])
    upstream, grad = draw.array(*rows.shape), np.zeros_like(table)
    np.add.at(grad, ids, upstream)
    if rows.requires_grad:
        (rows * upstream).sum().backward()
    what = f"the gradient of weight, when that of the rows {show(ids)} is {show(upstream)}"
    expect(what, layer.weight.grad, grad)
