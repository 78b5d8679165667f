from ember.basics import line_in_real_units
from ember_cli.kit.checks import call, expect
from ember_cli.kit.generated import generated
from exercises.support.plain_inputs import any_unit, number


def test_worked_example():
    """The lesson's w = 0.5 and b = 0.25 become w = 2 and b = 89."""
    call(line_in_real_units, 0.5, 0.25, x_mean=8, x_spread=5, y_mean=100, y_spread=20).gives(
        (2, 89)
    )


def test_plain_ruler():
    """Means of 0 and spreads of 1 leave the line as it is."""
    call(line_in_real_units, 3, -2, x_mean=0, x_spread=1, y_mean=0, y_spread=1).gives((3, -2))


def test_falling_line():
    """A falling line and negative means convert too."""
    call(line_in_real_units, -1.5, 2, x_mean=-6, x_spread=4, y_mean=-7, y_spread=2).gives(
        (-0.75, -7.5)
    )


def test_matches_detour():
    """The real line predicts what the detour through z predicts."""
    converted = call(line_in_real_units, 0.7, -0.3, 190, 13, 4200, 800).result()
    at_0, at_1 = [(0.7 * (x - 190) / 13 - 0.3) * 800 + 4200 for x in (0, 1)]
    expect("line_in_real_units(0.7, -0.3, 190, 13, 4200, 800)", converted, (at_1 - at_0, at_0))


@generated(cases=40)
def test_generated(draw):
    """It is right on many more lines, means and spreads."""
    unit = any_unit(draw)
    w, b = number(draw), number(draw)
    rulers = number(draw), draw.positive(), number(draw, unit), draw.positive() * unit
    line = draw.reference(line_in_real_units)(w, b, *rulers)
    call(line_in_real_units, w, b, *rulers).gives(line, tol=1e-9 * unit)
