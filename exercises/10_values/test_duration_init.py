from ember.duration import Duration
from ember_cli.kit.checks import expect, note, require
from ember_cli.kit.generated import generated


def expect_total(hours, minutes, total):
    wait, what = Duration(hours, minutes), f"Duration({hours}, {minutes})"
    note(bool(vars(wait)))
    require(hasattr(wait, "total"), f"{what} has no attribute called total.")
    expect(f"{what}.total", wait.total, total)


def test_hour_and_a_half():
    """Duration(1, 30) has the total 90."""
    expect_total(1, 30, 90)


def test_hours_or_minutes_alone():
    """Two hours give 120, and 75 minutes give 75."""
    expect_total(2, 0, 120)
    expect_total(0, 75, 75)


def test_each_has_its_own():
    """Making a second Duration leaves the first as it was."""
    first = Duration(0, 10)
    Duration(0, 20)
    require(hasattr(first, "total"), "Duration(0, 10) has no attribute called total.")
    expect("The total of Duration(0, 10), after Duration(0, 20) is made", first.total, 10)


@generated(cases=30)
def test_generated(draw):
    """It is right on many more lengths of time, with fractions too."""
    hours, minutes = abs(draw.number()), 15 * abs(draw.number())
    expect_total(hours, minutes, 60 * hours + minutes)
