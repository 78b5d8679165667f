from ember.basics import mae
from ember_cli.kit.checks import call, require
from ember_cli.kit.generated import generated
from exercises.support.plain_inputs import sequence


def test_flat_line():
    """Errors of -3, -1, 1 and 3 score 2."""
    call(mae, [3, 5, 7, 9], [6, 6, 6, 6]).gives(2)


def test_perfect_fit():
    """A perfect fit scores exactly 0."""
    call(mae, [5.6, 7.9, 10.4], [5.6, 7.9, 10.4]).gives(0, tol=0)


def test_tuples_and_signs():
    """Tuples, fractions and negative numbers work too."""
    call(mae, (4, -2, 0, 1.5, -6), (1, 3, 2, 1, -7)).gives(2.3)


def test_repeats():
    """Every pair counts, even a repeated one or one with no error."""
    call(mae, [7, 2, 2, 2, 9], [3, 5, 5, 1, 9]).gives(2.2)
    call(mae, [7, 2, 2, 2, 9], [7, 2, 2, 2, 4]).gives(1)


def test_any_length():
    """It works for one pair, and for 300."""
    call(mae, [2.0], [5.0]).gives(3)
    call(mae, (1,) * 299 + (303,), (2,) * 300).gives(2)


def test_tiny_and_huge():
    """Tiny and huge errors count in full, with no rounding."""
    call(mae, [1e-20, 5e-20, 4e-20], [2e-20, 3e-20, 0.0]).gives(7e-20 / 3, tol=0)
    call(mae, [3e100, 0.0], [0.0, 1e100]).gives(2e100)
    call(mae, [10**12 + 3], [10**12]).gives(3)


def test_empty():
    """Empty lists have no mean, so they raise ZeroDivisionError."""
    try:
        call(mae, [], []).raises(ZeroDivisionError)
    except (ValueError, IndexError, UnboundLocalError) as error:
        require(False, f"mae([], []) raised {type(error).__name__}, not ZeroDivisionError.")


@generated(cases=30)
def test_generated(draw):
    """It is right on many more lists."""
    count = draw.count()
    ys, preds = sequence(draw, count), sequence(draw, count)
    call(mae, ys, preds).gives(draw.reference(mae)(ys, preds))
