from ember.chain import compose
from ember_cli.kit.checks import call, expect, require
from ember_cli.kit.generated import generated
from ember_cli.kit.values import show
from exercises.support.plain_inputs import LINKS, any_unit, sequence

NO_FUNCTION = "compose did not return a function. End it by returning your new function's name."


def square(x):
    return x * x


def side(x):
    return 3 * x - 1


def joined(outer, inner):
    function = call(compose, outer, inner).result()
    require(callable(function), NO_FUNCTION)
    return function


def test_patio():
    """Squaring after 3x - 1 turns 2 into 25."""
    expect("compose(square, side)(2), where side(x) is 3x - 1", joined(square, side)(2), 25)


def test_swapped():
    """In the other order, 2 turns into 11."""
    expect("compose(side, square)(2), where side(x) is 3x - 1", joined(side, square)(2), 11)


def test_reuse():
    """Each new function keeps its own stages, and can be used again."""
    area, twice = joined(square, side), joined(side, side)
    expect("compose(square, side) at 0, -1 and 0.5", [area(x) for x in (0, -1, 0.5)], [1, 16, 0.25])
    expect("compose(side, side)(2)", twice(2), 14)


def test_nested():
    """A composed function can be a stage of another."""
    expect("compose(side, compose(square, side))(2)", joined(side, joined(square, side))(2), 74)


def test_waits():
    """Nothing is called until the new function is."""
    received = []

    def watched(x):
        received.append(x)
        return x

    joined(watched, watched)
    require(not received, "compose called a stage before its new function was given an x.")


@generated(cases=40)
def test_generated(draw):
    """It is right on many more stages and numbers."""
    (outer, _), (inner, _) = draw.choice(LINKS), draw.choice(LINKS)
    function = joined(outer, inner)
    for x in [draw.whole(-1, 1), *sequence(draw, 3, any_unit(draw))]:
        what = f"compose({show(outer)}, {show(inner)})({show(x)})"
        expect(what, function(x), outer(inner(x)), tol=0)
