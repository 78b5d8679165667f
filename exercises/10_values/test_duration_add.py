from ember.duration import Duration
from ember_cli.kit.checks import expect, require
from ember_cli.kit.generated import generated


def expect_sum(left, right, total):
    """left and right are pairs of hours and minutes."""
    a, b, what = Duration(*left), Duration(*right), f"Duration{left} + Duration{right}"
    before = (a.total, b.total)
    result = a + b
    require(result is not None, f"{what} gives None. Is a return missing?")
    require(
        isinstance(result, Duration),
        f"{what} should be a Duration, but its type is {type(result).__name__}.",
    )
    expect(f"The total of {what}", result.total, total)
    expect(f"The totals of the two sides, after {what}", (a.total, b.total), before)
    require(result is not a and result is not b, f"{what} should be a new Duration.")


def test_minutes():
    """10 minutes and 5 minutes make a Duration whose total is 15."""
    expect_sum((0, 10), (0, 5), 15)


def test_hours_and_minutes():
    """Duration(1, 30) + Duration(0, 45) has the total 135."""
    expect_sum((1, 30), (0, 45), 135)


def test_no_time():
    """Adding no time at all still makes a new Duration."""
    expect_sum((2, 5), (0, 0), 125)
    expect_sum((0, 0), (2, 5), 125)


@generated(cases=30)
def test_generated(draw):
    """It is right on many more sums."""
    left, right = ((abs(draw.number()), 7 * abs(draw.number())) for _ in range(2))
    expect_sum(left, right, 60 * (left[0] + right[0]) + left[1] + right[1])
