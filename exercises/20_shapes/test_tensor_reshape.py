from ember_cli.kit.generated import generated
from exercises.support.operations import (
    expect_example,
    expect_like_reference,
    expect_operation,
    expect_promises,
)
from exercises.support.tensor_inputs import any_axis, small_shape


def test_row_by_row():
    """A (2, 3) table becomes (3, 2) row by row, and its share goes back."""
    expect_example(
        "a.reshape(3, 2)",
        lambda a: a.reshape(3, 2),
        at={"a": [[1, 2, 3], [4, 5, 6]]},
        gives=[[1, 2], [3, 4], [5, 6]],
        grad=[[10, 20], [30, 40], [50, 60]],
        shares={"a": [[10, 20, 30], [40, 50, 60]]},
    )


def test_whatever_is_left():
    """A size of -1 stands for whatever is left."""
    expect_operation("a.reshape(-1)", lambda a: a.reshape(-1), a=(3, 1))
    expect_operation("a.reshape(-1, 4)", lambda a: a.reshape(-1, 4), a=(2, 3, 2))


def test_number_of_axes():
    """The new shape may have more axes, or none at all."""
    expect_operation("a.reshape(2, 1, 3)", lambda a: a.reshape(2, 1, 3), a=(6,))
    expect_operation("a.reshape()", lambda a: a.reshape(), lambda a: a.reshape(()), a=(1, 1))
    expect_operation("a.reshape(1, 1)", lambda a: a.reshape(1, 1), a=())


def test_promises():
    """It keeps the four promises at the top of the file."""
    expect_promises("a.reshape(-1, 2)", lambda a: a.reshape(-1, 2), a=(2, 3))


@generated(cases=30)
def test_generated(draw):
    """It is right on many more old and new shapes."""
    a = draw.array(*small_shape(draw, draw.whole(0, 2), 3))
    sizes = draw.shuffled(a.shape + (1,) * draw.whole(0, 1))
    if len(sizes) > 1 and draw.chance():
        sizes[:2] = [sizes[0] * sizes[1]]
    if sizes and draw.chance(0.4):
        sizes[any_axis(draw, sizes)] = -1
    what = f"a.reshape({', '.join(map(str, sizes))})"
    expect_like_reference(draw, what, lambda a: a.reshape(*sizes), a=a)
