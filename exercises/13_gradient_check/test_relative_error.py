from ember.value import relative_error
from ember_cli.kit.checks import call
from ember_cli.kit.generated import generated
from exercises.support.graph_checks import draw_number


def test_either_order():
    """Slopes of 8 and 6 give 0.25, in either order."""
    call(relative_error, 8.0, 6.0).gives(0.25)
    call(relative_error, 6.0, 8.0).gives(0.25)


def test_negative_slopes():
    """Slopes of -8 and -6 give 0.25 too."""
    call(relative_error, -8.0, -6.0).gives(0.25)
    call(relative_error, -6.0, -8.0).gives(0.25)


def test_opposite_signs():
    """Slopes of 3 and -3 are far apart, and give 2."""
    call(relative_error, 3.0, -3.0).gives(2)


def test_small_slopes():
    """Slopes smaller than 1 are judged by their plain distance."""
    call(relative_error, 0.5, 0.125).gives(0.375)
    call(relative_error, 0.0, 1e-9).gives(1e-9)


def test_equal_slopes():
    """Equal slopes give 0, even when both are 0."""
    call(relative_error, 5.0, 5.0).gives(0)
    call(relative_error, 0.0, 0.0).gives(0)


@generated(cases=60)
def test_generated(draw):
    """It is right on many more pairs of slopes."""
    a, b = (draw_number(draw) * draw.choice([1, 1, 1 / 8, 1000]) for _ in range(2))
    call(relative_error, a, b).gives(draw.reference(relative_error)(a, b))
