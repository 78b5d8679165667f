from ember_cli.kit.generated import generated
from exercises.support.operations import (
    expect_example,
    expect_like_reference,
    expect_operation,
    expect_promises,
)
from exercises.support.tensor_inputs import any_axis, small_shape


def expect_transpose(shape, dim0, dim1):
    expect_operation(
        f"a.transpose({dim0}, {dim1})",
        lambda a: a.transpose(dim0, dim1),
        lambda a: a.swapaxes(dim0, dim1),
        a=shape,
    )


def test_table():
    """Rows become columns, and each slope goes back to its own element."""
    expect_example(
        "a.transpose(0, 1)",
        lambda a: a.transpose(0, 1),
        at={"a": [[1, 2, 3], [4, 5, 6]]},
        gives=[[1, 4], [2, 5], [3, 6]],
        grad=[[10, 40], [20, 50], [30, 60]],
        shares={"a": [[10, 20, 30], [40, 50, 60]]},
    )


def test_square():
    """A square table's gradient is swapped back too."""
    expect_transpose((3, 3), 1, 0)


def test_three_axes():
    """Of three axes, the one that is not named stays where it is."""
    expect_transpose((2, 3, 4), 0, 1)
    expect_transpose((2, 3, 4), 0, 2)


def test_negative_axes():
    """A negative axis counts from the end."""
    expect_transpose((2, 3, 4), -1, -2)
    expect_transpose((2, 3, 1, 2), 1, -2)


def test_promises():
    """It keeps the four promises at the top of the file."""
    expect_promises("a.transpose(0, 1)", lambda a: a.transpose(0, 1), a=(2, 3))


@generated(cases=30)
def test_generated(draw):
    """It is right on many more shapes and pairs of axes."""
    shape = small_shape(draw, fewest=draw.choice([1, 2, 2, 3]))
    dims = any_axis(draw, shape), any_axis(draw, shape)
    what = f"a.transpose{dims}"
    expect_like_reference(draw, what, lambda a: a.transpose(*dims), a=draw.array(*shape))
