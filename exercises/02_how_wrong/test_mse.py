from ember.basics import mse
from ember_cli.kit.checks import call, require
from ember_cli.kit.generated import generated


def test_flat_line():
    """Errors of -3, -1, 1 and 3 score 5."""
    call(mse, [3, 5, 7, 9], [6, 6, 6, 6]).gives(5)


def test_perfect_fit():
    """A perfect fit scores exactly 0."""
    call(mse, [5.6, 7.9, 10.4], [5.6, 7.9, 10.4]).gives(0, tol=0)


def test_tuples_and_signs():
    """Tuples, fractions and negative numbers work too."""
    call(mse, (4, -2, 0, 1.5, -6), (1, 3, 2, 1, -7)).gives(7.85)


def test_repeats():
    """Every pair counts, even a repeated one or one with no error."""
    call(mse, [7, 2, 2, 2, 9], [3, 5, 5, 1, 9]).gives(7)
    call(mse, [7, 2, 2, 2, 9], [7, 2, 2, 2, 4]).gives(5)


def test_any_length():
    """It works for one pair, and for 300."""
    call(mse, [2.0], [5.0]).gives(9)
    call(mse, (1,) * 299 + (31,), (1,) * 300).gives(3)


def test_tiny_and_huge():
    """Tiny and huge errors count in full, with no rounding."""
    call(mse, [1e-20, 5e-20, 4e-20], [2e-20, 3e-20, 1e-20]).gives(14e-40 / 3, tol=0)
    call(mse, [3e100, 0.0], [0.0, 1e100]).gives(5e200)
    call(mse, [10**12 + 3], [10**12]).gives(9)


def test_empty():
    """Empty lists have no mean, so they raise ZeroDivisionError."""
    try:
        call(mse, [], []).raises(ZeroDivisionError)
    except (ValueError, IndexError, UnboundLocalError) as error:
        require(False, f"mse([], []) raised {type(error).__name__}, not ZeroDivisionError.")


@generated(cases=30)
def test_generated(draw):
    """It is right on many more lists."""
    count = draw.count()
    ys, preds = draw.numbers(count), draw.numbers(count)
    call(mse, ys, preds).gives(draw.reference(mse)(ys, preds))
