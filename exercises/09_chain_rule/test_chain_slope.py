from ember.chain import chain_slope
from ember_cli.kit.checks import call, expect_slopes
from ember_cli.kit.generated import generated
from exercises.support.plain_inputs import LINKS, list_or_tuple, number


def square(x):
    return x * x


def side(x):
    return 3 * x - 1


def square_slope(x):
    return 2 * x


def side_slope(x):
    return 3


SIDE, SQUARE = (side, side_slope), (square, square_slope)


def test_one_link():
    """A square alone has slope 10 at x = 5."""
    call(chain_slope, [SQUARE], 5).gives(10)


def test_order():
    """At x = 2, 3x - 1 and then a square give 30; swapped, they give 12."""
    call(chain_slope, [SIDE, SQUARE], 2).gives(30)
    call(chain_slope, [SQUARE, SIDE], 2).gives(12)


def test_three_squares():
    """Three squares in a row have slope 1024 at x = 2."""
    call(chain_slope, (SQUARE, SQUARE, SQUARE), 2).gives(1024)


def test_no_links():
    """A chain with no links has slope 1."""
    call(chain_slope, [], 7).gives(1)


def test_measured():
    """On four links and a negative x, the slope matches nudging."""
    slope = call(chain_slope, [SIDE, SQUARE, SIDE, SIDE], -0.7).result()
    what = "The chain side, square, side, side at -0.7, where side(x) is 3x - 1"
    expect_slopes(what, lambda x: side(side(square(side(x)))), {"x": -0.7}, {"x": slope})


@generated(cases=40)
def test_generated(draw):
    """It is right on many more chains, however small their slopes."""
    links = list_or_tuple(draw, [draw.choice(LINKS) for _ in range(draw.count(0))])
    x = number(draw, 1e-15 if draw.size > 4 and draw.chance(0.3) else 1)
    call(chain_slope, links, x).gives(draw.reference(chain_slope)(links, x), tol=1e-100)
