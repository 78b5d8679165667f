from ember_cli.kit.generated import generated
from exercises.support.operations import (
    expect_example,
    expect_like_reference,
    expect_operation,
    expect_promises,
)
from exercises.support.tensor_inputs import any_dims, small_shape


def expect_sum(shape, dim, keepdim=False):
    expect_operation(
        f"a.sum({dim}, keepdim={keepdim})",
        lambda a: a.sum(dim, keepdim),
        lambda a: a.sum(axis=dim, keepdims=keepdim),
        a=shape,
    )


def test_everything():
    """[1, 2, 4] adds up to 7, and each element gets the total's gradient."""
    expect_example(
        "a.sum()", lambda a: a.sum(), at={"a": [1, 2, 4]}, gives=7, grad=3, shares={"a": [3, 3, 3]}
    )
    expect_sum((2, 3), None)


def test_rows():
    """With dim=1, each row gets the gradient of its own total."""
    expect_example(
        "a.sum(1)",
        lambda a: a.sum(1),
        at={"a": [[4, 6], [8, 12]]},
        gives=[10, 20],
        grad=[0.1, 0.5],
        shares={"a": [[0.1, 0.1], [0.5, 0.5]]},
    )


def test_any_axis():
    """dim may be 0, a middle axis, negative, or a tuple of axes."""
    for dim in [0, 1, -1, (0, 2), (-1, 1)]:
        expect_sum((2, 3, 4), dim)


def test_keepdim():
    """With keepdim=True, the summed axes stay with size 1."""
    expect_sum((2, 3), 1, keepdim=True)
    expect_sum((2, 3), None, keepdim=True)
    expect_sum((2, 3, 2), (0, -1), keepdim=True)


def test_small_shapes():
    """Axes of size 1 are kept or summed like any other."""
    expect_sum((1, 3, 2), -1)
    expect_sum((3, 1), 1)
    expect_sum((3,), 0)


def test_promises():
    """It keeps the four promises at the top of the file."""
    expect_promises("a.sum(0)", lambda a: a.sum(0), a=(2, 3))
    expect_promises("a.sum()", lambda a: a.sum(), a=(2, 3))


@generated(cases=30)
def test_generated(draw):
    """It is right on many more shapes and axes."""
    shape = small_shape(draw, fewest=draw.choice([0, 1, 2, 2]))
    dim, keepdim = any_dims(draw, shape), draw.chance(0.35)
    what = f"a.sum({dim}, keepdim={keepdim})"
    expect_like_reference(draw, what, lambda a: a.sum(dim, keepdim), a=draw.array(*shape))
