from ember.basics import compute_cost
from ember_cli.kit.checks import call
from ember_cli.kit.generated import generated
from exercises.support.plain_inputs import number, sequence


def test_flat_line():
    """Errors of -3, -1, 1 and 3 give a loss of 2.5, which is half their MSE."""
    call(compute_cost, [1, 2, 3, 4], [3, 5, 7, 9], 0, 6).gives(2.5)


def test_perfect_fit():
    """A line through every point has a loss of 0."""
    call(compute_cost, [1, 2, 3], [3, 5, 7], 2, 1).gives(0)


def test_any_numbers():
    """Tuples, repeated inputs and negative numbers work too."""
    call(compute_cost, (2, -1, 2), (1, 4, -3), -1.5, 0.5).gives(16.5 / 6)


def test_one_point():
    """One point is enough, and a tiny loss is not rounded away."""
    call(compute_cost, [3], [10], 1, 3).gives(8)
    call(compute_cost, [3], [0], 1e-10, 0).gives(4.5e-20, tol=0)


def test_cities():
    """On the five cities, w = 0.0006 and b = 0 give a loss of about 179459.18."""
    populations = [4366508, 337318, 879277, 1133193, 2712205]
    areas = [1654, 217, 702, 1030, 2469]
    call(compute_cost, populations, areas, 0.0006, 0).gives(179459.18, tol=0.005)


@generated(cases=40)
def test_generated(draw):
    """It is right on many more points and lines."""
    count = draw.count()
    xs, ys, w, b = sequence(draw, count), sequence(draw, count), number(draw), number(draw)
    call(compute_cost, xs, ys, w, b).gives(draw.reference(compute_cost)(xs, ys, w, b), tol=1e-9)
