from ember_cli.kit.generated import generated
from exercises.support.operations import (
    expect_example,
    expect_like_reference,
    expect_operation,
    expect_promises,
)
from exercises.support.tensor_inputs import any_dims, small_shape


def expect_mean(shape, dim, keepdim=False):
    expect_operation(
        f"a.mean({dim}, keepdim={keepdim})",
        lambda a: a.mean(dim, keepdim),
        lambda a: a.mean(axis=dim, keepdims=keepdim),
        a=shape,
    )


def test_everything():
    """[1, 2, 6] has the mean 3, and each element gets a third."""
    expect_example(
        "a.mean()",
        lambda a: a.mean(),
        at={"a": [1, 2, 6]},
        gives=3,
        grad=6,
        shares={"a": [2, 2, 2]},
    )
    expect_mean((2, 3), None)


def test_rows():
    """With dim=1, each row's total is divided by the length of a row."""
    expect_example(
        "a.mean(1)",
        lambda a: a.mean(1),
        at={"a": [[1, 2, 6], [4, 4, 7]]},
        gives=[3, 5],
        grad=[3, 12],
        shares={"a": [[1, 1, 1], [4, 4, 4]]},
    )


def test_any_axis():
    """dim may be 0, negative, or a tuple of axes."""
    for dim in [0, -1, (0, 2)]:
        expect_mean((2, 3, 4), dim)


def test_keepdim():
    """With keepdim=True, the averaged axes stay with size 1."""
    expect_mean((2, 3), 1, keepdim=True)
    expect_mean((2, 3), None, keepdim=True)


def test_promises():
    """It keeps the four promises at the top of the file."""
    expect_promises("a.mean(0)", lambda a: a.mean(0), a=(2, 3))
    expect_promises("a.mean()", lambda a: a.mean(), a=(2, 3))


@generated(cases=30)
def test_generated(draw):
    """It is right on many more shapes and axes."""
    shape = small_shape(draw, fewest=draw.choice([0, 1, 2, 2]))
    dim, keepdim = any_dims(draw, shape), draw.chance(0.35)
    what = f"a.mean({dim}, keepdim={keepdim})"
    expect_like_reference(draw, what, lambda a: a.mean(dim, keepdim), a=draw.array(*shape))
