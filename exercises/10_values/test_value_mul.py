from ember.value import Value
from ember_cli.kit.checks import expect, expect_slopes, require
from ember_cli.kit.generated import generated
from exercises.support.graph_checks import expect_operation


def made(result):
    expect("The kind of thing that a * b returns", type(result).__name__, "Value")
    return result


def test_data():
    """Value(5) * Value(2) is a Value that holds 10."""
    expect("(Value(5) * Value(2)).data", made(Value(5) * Value(2)).data, 10)


def test_parents():
    """The parents are the two Values themselves, left and then right."""
    a, b = Value(5), Value(2)
    parents = made(a * b).parents
    expect("The parents of a * b: a and b themselves, not copies", parents, (a, b))


def test_local_slopes():
    """Each local slope matches the one measured by nudging that parent."""
    expect("(Value(5) * Value(2)).local_slopes", made(Value(5) * Value(2)).local_slopes, (2, 5))
    for a, b in [(-1.5, 4.25), (0.0, -3.0)]:
        result, what = made(Value(a) * Value(b)), f"Value({a}) * Value({b})"
        expect(f"({what}).data", result.data, a * b)
        slopes = dict(zip("ab", result.local_slopes))
        expect_slopes(what, lambda a, b: a * b, {"a": a, "b": b}, slopes)


def test_plain_number():
    """A plain number works on either side."""
    a = Value(8)
    expect("(Value(8) * 3).data", made(a * 3).data, 8 * 3)
    expect("(3 * Value(8)).data", made(3 * a).data, 3 * 8)


def test_used_twice():
    """In a * a, the same Value is a parent twice."""
    a = Value(3)
    result = made(a * a)
    expect("The parents of a * a", result.parents, (a, a))
    expect("The local slopes of a * a, where a holds 3", result.local_slopes, (3, 3))


def test_new_value():
    """The result is a new Value, and both parents stay as they were."""
    a, b = -Value(-5), Value(2)
    before = [dict(vars(a)), dict(vars(b))]
    result = made(a * b)
    require(
        [vars(a), vars(b)] == before,
        "a * b changed a or b. Make a new Value, and leave those two as they are.",
    )
    expect("The parents of a * b, where a has a parent of its own", result.parents, (a, b))
    expect("The grad of a new result", result.grad, 0)


@generated(cases=40)
def test_generated(draw):
    """It is right on many more products."""
    expect_operation(draw, Value.__mul__, "*")
