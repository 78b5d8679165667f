from ember.arrays import broadcast_shape
from ember_cli.kit.checks import call
from ember_cli.kit.generated import generated


def either_way(left, right, expected):
    call(broadcast_shape, left, right).gives(expected)
    call(broadcast_shape, right, left).gives(expected)


def test_same_length():
    """(2, 3) and (2, 1) give (2, 3), whichever comes first."""
    either_way((2, 3), (2, 1), (2, 3))
    either_way((1, 4), (1, 4), (1, 4))


def test_lined_up_on_the_right():
    """A shorter shape is lined up at the right-hand end."""
    either_way((2, 3), (3,), (2, 3))
    either_way((1, 6, 2, 5), (5,), (1, 6, 2, 5))


def test_both_stretch():
    """Both sides may stretch: (3,) and (3, 1) give (3, 3)."""
    either_way((3,), (3, 1), (3, 3))
    either_way((4, 1, 3), (5, 1), (4, 5, 3))


def test_single_number():
    """The shape () of a single number fits anything."""
    either_way((), (4, 2), (4, 2))
    either_way((), (1,), (1,))
    call(broadcast_shape, (), ()).gives(())


def test_no_fit():
    """Two sizes that differ, with neither being 1, raise ValueError."""
    for left, right in [((2, 3), (2,)), ((6,), (2,)), ((4, 1, 3), (5, 2, 3)), ((2, 5, 1), (3, 1))]:
        call(broadcast_shape, left, right).raises(ValueError)
        call(broadcast_shape, right, left).raises(ValueError)


def test_without_numpy():
    """It works from the tuples alone, even for a size too big for NumPy."""
    either_way((10**20, 1), (3,), (10**20, 3))


@generated(cases=100)
def test_generated(draw):
    """It is right on many more pairs of shapes, whether they fit or not."""
    full = draw.shape(1, 3) + draw.shape(0, 3)
    left, right = (
        tuple(draw.choice([size, size, size, 1, draw.whole(2, 4)]) for size in full[start:])
        for start in draw.shuffled([0, draw.choice([0, draw.whole(0, len(full))])])
    )
    try:
        expected = draw.reference(broadcast_shape)(left, right)
    except ValueError:
        call(broadcast_shape, left, right).raises(ValueError)
    else:
        call(broadcast_shape, left, right).gives(expected)
