from ember.chain import compose_slope
from ember_cli.kit.checks import call, expect, expect_slopes, require
from ember_cli.kit.generated import generated
from ember_cli.kit.values import show
from exercises.support.plain_inputs import LINKS, any_unit, sequence


def square(x):
    return x * x


def side(x):
    return 3 * x - 1


def square_slope(x):
    return 2 * x


def side_slope(x):
    return 3


def slope_function(outer_slope, inner, inner_slope):
    function = call(compose_slope, outer_slope, inner, inner_slope).result()
    require(callable(function), "compose_slope did not return a function. Return one by its name.")
    return function


def test_patio():
    """Squaring after 3x - 1 has slope 30 at x = 2."""
    slope = slope_function(square_slope, side, side_slope)
    expect("The slope at 2 of squaring after 3x - 1", slope(2), 30)


def test_swapped():
    """In the other order, the slope at x = 2 is 12."""
    slope = slope_function(side_slope, square, square_slope)
    expect("The slope at 2 of 3x - 1 after squaring", slope(2), 12)


def test_reuse():
    """One slope function serves any x, and is exact."""
    slope = slope_function(square_slope, square, square_slope)
    got = [slope(x) for x in (3, 0, -0.5)]
    expect("The slopes at 3, 0 and -0.5 of squaring twice", got, [108, 0, -0.5])


def test_measured():
    """With two curved stages, the slope matches the one from nudging."""
    slope = slope_function(lambda u: 3 * u * u, lambda x: x * x - x, lambda x: 2 * x - 1)
    what = "Cubing after x * x - x, at -1.3"
    expect_slopes(what, lambda x: (x * x - x) ** 3, {"x": -1.3}, {"x": slope(-1.3)})


@generated(cases=40)
def test_generated(draw):
    """It is right on many more stages and numbers."""
    (outer, outer_slope), (inner, inner_slope) = draw.choice(LINKS), draw.choice(LINKS)
    slope = slope_function(outer_slope, inner, inner_slope)
    for x in [draw.whole(-1, 1), *sequence(draw, 3, any_unit(draw))]:
        what = f"The slope at {show(x)} of compose({show(outer)}, {show(inner)})"
        expect(what, slope(x), outer_slope(inner(x)) * inner_slope(x), tol=0)
