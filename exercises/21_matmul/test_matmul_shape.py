from ember.arrays import matmul_shape
from ember_cli.kit.checks import call
from ember_cli.kit.generated import generated
from exercises.support.tensor_inputs import any_axis, shapes_that_broadcast


def test_matrices():
    """(3, 2) times (2, 4) gives (3, 4)."""
    call(matmul_shape, (3, 2), (2, 4)).gives((3, 4))
    call(matmul_shape, (1, 5), (5, 1)).gives((1, 1))


def test_one_batch():
    """Either side may be a batch of matrices."""
    call(matmul_shape, (7, 3, 2), (2, 4)).gives((7, 3, 4))
    call(matmul_shape, (3, 2), (6, 2, 4)).gives((6, 3, 4))


def test_batches_broadcast():
    """Batch axes broadcast against each other."""
    call(matmul_shape, (7, 1, 2, 3), (5, 3, 4)).gives((7, 5, 2, 4))
    call(matmul_shape, (1, 2, 3), (6, 5, 3, 4)).gives((6, 5, 2, 4))


def test_inner_sizes():
    """Inner sizes that differ raise ValueError, even if one of them is 1."""
    for left, right in [((3, 2), (3, 2)), ((4, 1), (3, 5)), ((2, 4, 3), (2, 1, 3))]:
        call(matmul_shape, left, right).raises(ValueError)


def test_batches_do_not_fit():
    """Batch axes that do not fit raise ValueError."""
    call(matmul_shape, (7, 2, 3), (5, 3, 4)).raises(ValueError)


def test_without_numpy():
    """It works from the tuples alone, even for a size too big for NumPy."""
    call(matmul_shape, (10**20, 2), (2, 3)).gives((10**20, 3))


@generated(cases=100)
def test_generated(draw):
    """It is right on many more pairs of shapes, whether they fit or not."""
    n, k, m = (draw.count() for _ in range(3))
    left, right = shapes_that_broadcast(draw, 3, elements=64)
    left, right = [*left, n, k], [*right, k, m]
    if draw.chance():
        spoilt = draw.choice([left, right])
        spoilt[any_axis(draw, spoilt)] = draw.count()
    shapes = tuple(left), tuple(right)
    try:
        expected = draw.reference(matmul_shape)(*shapes)
    except ValueError:
        expected = None
    if expected is None:
        call(matmul_shape, *shapes).raises(ValueError)
    else:
        call(matmul_shape, *shapes).gives(expected)
