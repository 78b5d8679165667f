"""Comparisons shared by the checks of lessons 10 to 16, which judge graphs of Values."""

from collections.abc import Callable, Iterable
from numbers import Real
from typing import Any

from ember.value import Value
from ember_cli.kit.checks import call, expect, expect_slopes, note, require
from ember_cli.kit.generated import Draw
from ember_cli.kit.values import is_number, show

__tracebackhide__ = True

OLD_GRAD = 2.5


def require_value(what: str, got: Any) -> None:
    """Fail unless `got` is a Value whose data is a plain number."""
    advice = " Is a return missing?" if got is None else ""
    require(isinstance(got, Value), f"{what} should be a Value, not a {_kind(got)}.{advice}")
    require(
        is_number(got.data),
        f"The data of {what} should be a plain number, not a {_kind(got.data)}.",
    )


def require_values(what: str, got: Any, count: int) -> None:
    """Fail unless `got` is a list of this many Values."""
    require(isinstance(got, list), f"{what} should be a list, not a {_kind(got)}.")
    require(len(got) == count, f"{what} should have length {count}, not {len(got)}.")
    for item in got:
        if not (isinstance(item, Value) and is_number(item.data)):
            require_value(f"each item of {what}", item)


def expect_value(what: str, got: Any, data: float) -> None:
    """Fail unless `got` is a Value that holds this number."""
    require_value(what, got)
    expect(f"the data of {what}", got.data, data)


def expect_bend(
    method: Callable[..., Value],
    curve: Callable[[float], float],
    at: float,
    *more: float,
    slope: float | None = None,
    used: bool = False,
) -> None:
    """Judge `method(Value(at), *more)` against a plain curve. At a corner, give the `slope`."""
    x = used_value(at) if used else Value(at)
    grad = x.grad
    name = method.__name__
    what = f"Value({at}) ** {more[0]}" if more else f"Value({at}).{name}()"
    result = call(method, x, *more).result()
    expect_value(what, result, curve(at))
    if used:
        what += f" (self has a parent, and the grad {OLD_GRAD})"
        expect(f"the grad of the result of {what}", result.grad, 0)
    require(result is not x, f"{what} should be a new Value, but it is self.")
    expect(f"the data and grad of self after {what}", (x.data, x.grad), (at, grad))
    note(isinstance(result.parents, tuple))
    require(
        result.parents == (x,),
        f"The parents of {what} should be the tuple (self,), with its comma.\n"
        f"got       {show(result.parents)}",
    )
    slopes = result.local_slopes
    require(
        isinstance(slopes, tuple) and len(slopes) == 1 and isinstance(slopes[0], Real),
        f"The local_slopes of {what} should be a tuple of one plain number, not {show(slopes)}.",
    )
    if slope is None:
        expect_slopes(what, lambda self: curve(self), {"self": at}, {"self": float(slopes[0])})
    else:
        expect(f"the local slope of {what}", float(slopes[0]), slope)


def expect_operation(draw: Draw, method: Callable[..., Value], sign: str) -> None:
    """Judge `a + b` or its like on one drawn case. b may be a Value, a plain number, or a again."""
    x, y = (draw_number(draw) * draw.choice([1, 1, 1, 1 / 3, 1e-5, 1e6]) for _ in range(2))
    make = draw.choice([Value, used_value])
    a, twin = make(x), draw.reference(Value)(x)
    b, y, name = draw.choice([(make(y), y, f"Value({show(y)})"), (y, y, show(y)), (a, x, "a")])
    what = f"a {sign} {name}, where a = Value({show(x)})"
    given = [a, b] if isinstance(b, Value) else [a]
    before = state_of(given)
    result, expected = call(method, a, b).result(), draw.reference(method)(twin, y)
    expect_value(what, result, expected.data)
    if make is used_value:
        what += f" (each Value has a parent, and the grad {OLD_GRAD})"
    require(state_of(given) == before, f"A Value was changed by {what}.")
    expect(f"the number of parents of {what}", len(result.parents), 2)
    expect(f"the parents of {what}", result.parents[: len(given)], tuple(given))
    expect_value(f"the second parent of {what}", result.parents[1], y)
    expect(f"the local slopes of {what}", result.local_slopes, expected.local_slopes)
    expect(f"the grad of the result of {what}", result.grad, 0)


def used_value(number: float) -> Value:
    """A Value with a past: it has a parent, and a grad that an earlier backward left."""
    value = -Value(-number)
    value.grad = OLD_GRAD
    return value


def state_of(values: Iterable[Value]) -> list[tuple[Any, ...]]:
    """These Values and all that they hold now, which later tells whether any has changed."""
    return [(value, value.data, value.grad, value.parents, value.local_slopes) for value in values]


def draw_number(draw: Draw) -> float:
    """A float, or now and then an int."""
    number = draw.number()
    return int(number) if draw.chance(0.25) else number


def draw_row(draw: Draw, count: int) -> list[float] | tuple[float, ...]:
    """A list or a tuple of this many numbers."""
    return draw.choice([list, tuple])(draw_number(draw) for _ in range(count))


def draw_graph(draw: Draw) -> dict[str, list[str]]:
    """Each node's name and its parents' names, parents first. All lead to the last, the root.

    A node has any number of parents, and may have the same one more than once.
    """
    names = "abcdefghi"[: draw.count() + draw.count(0, 2)]
    graph = {
        name: [draw.choice(names[:place]) for _ in range(draw.whole(0, 2) if place else 0)]
        for place, name in enumerate(names)
    }
    for place, name in enumerate(names[:-1]):
        if not any(name in parents for parents in graph.values()):
            parents = graph[draw.choice(names[place + 1 :])]
            parents.insert(draw.whole(0, len(parents)), name)
    return graph


def _kind(thing: Any) -> str:
    if thing is None:
        return "None"
    return "plain number" if is_number(thing) else type(thing).__name__
