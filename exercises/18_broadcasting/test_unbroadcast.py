import numpy as np

from ember.arrays import unbroadcast
from ember_cli.kit.checks import call, expect, expect_float32, expect_no_loop
from ember_cli.kit.generated import generated
from exercises.support.operations import lopsided


def sold():
    return np.array([[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]])


def test_added_axis():
    """Rows 1, 2, 3 and 4, 5, 6 go back to the shape (3,) as 5, 7, 9."""
    call(unbroadcast, sold(), (3,)).gives(np.array([5.0, 7.0, 9.0]))


def test_stretched_axis():
    """An axis that was stretched is summed, and keeps size 1."""
    call(unbroadcast, sold(), (2, 1)).gives(np.array([[6.0], [15.0]]))
    call(unbroadcast, sold(), (1, 3)).gives(np.array([[5.0, 7.0, 9.0]]))


def test_all_or_nothing():
    """The shape () gets the whole total, and an equal shape needs no sum."""
    call(unbroadcast, sold(), ()).gives(np.array(21.0))
    call(unbroadcast, sold(), (2, 3)).gives(sold())
    call(unbroadcast, np.array([[2.0], [7.0]]), (2, 1)).gives(np.array([[2.0], [7.0]]))
    call(unbroadcast, np.array(4.0), ()).gives(np.array(4.0))


def test_several_axes():
    """Several axes may have been added, and several stretched."""
    grad = lopsided(2, 3, 4)
    call(unbroadcast, grad, (1, 3, 1)).gives(grad.sum(axis=(0, 2)).reshape(1, 3, 1))
    call(unbroadcast, grad, (3, 1)).gives(grad.sum(axis=(0, 2)).reshape(3, 1))
    call(unbroadcast, grad, (4,)).gives(grad.sum(axis=(0, 1)))


def test_place_not_size():
    """Axes are matched by their place, even when sizes are equal or 1."""
    grad = lopsided(3, 3)
    call(unbroadcast, grad, (3,)).gives(grad[0] + grad[1] + grad[2])
    call(unbroadcast, np.array([[2.0, 7.0]]), (2,)).gives(np.array([2.0, 7.0]))


def test_fast():
    """The dtype stays the same, and no Python loop runs over elements."""
    for shape in [(3,), (2, 1), ()]:
        share = unbroadcast(sold().astype(np.float32), shape)
        expect_float32(f"A float32 gradient, summed back to {shape}", share)
    expect_no_loop(
        lambda: unbroadcast(np.ones((2, 3, 2)), (3, 1)),
        lambda: unbroadcast(np.ones((200, 150, 2)), (150, 1)),
    )
    expect_no_loop(
        lambda: unbroadcast(np.ones((2, 3)), (2, 1)),
        lambda: unbroadcast(np.ones((2, 300)), (2, 1)),
    )


@generated(cases=40)
def test_generated(draw):
    """It is right on many more shapes, and keeps the dtype."""
    full = tuple(min(size, 3) for size in draw.shape(1, 4))
    shape = tuple(draw.choice([size, 1]) for size in full[draw.whole(0, len(full)) :])
    grad = draw.array(*full).astype(draw.choice([np.float32, np.float64]))
    expected = np.asarray(draw.reference(unbroadcast)(grad, shape))
    share = call(unbroadcast, grad, shape).gives(expected)
    what = f"the dtype, when a {grad.dtype.name} array of shape {full} is summed back to {shape}"
    expect(what, np.asarray(share).dtype.name, grad.dtype.name)
