import operator

import numpy as np

from ember.tensor import Tensor, record
from ember_cli.kit.checks import expect, expect_float32, require
from ember_cli.kit.generated import generated
from ember_cli.kit.values import show
from exercises.support.tensor_inputs import shapes_that_broadcast

NAMES = "abcdefghi"
SIGNS = {"+": operator.add, "-": operator.sub, "*": operator.mul}


def leaf(numbers):
    return Tensor(np.array(numbers, float), requires_grad=True)


def same(grad):
    return grad


def test_rides():
    """For w * km + b with km of 1, 2 and 4, w gets 7 and b gets 3."""
    w, b = leaf(2), leaf(3)
    (w * np.array([1.0, 2.0, 4.0]) + b).backward(np.ones(3))
    expect("w.grad, after (w * km + b).backward([1, 1, 1])", w.grad, 7.0)
    expect("b.grad, after (w * km + b).backward([1, 1, 1])", b.grad, 3.0)


def test_reused():
    """A tensor that is used several times gets the sum of its shares."""
    x = leaf([1, 2])
    h = x * 3
    (h * h + h).backward(np.array([1.0, 10.0]))
    what = "x.grad, for x = [1, 2], h = x * 3 and (h * h + h).backward([1, 10])"
    expect(what, x.grad, np.array([21.0, 390.0]))


def test_shared_array():
    """Adding to one grad does not change another that is the same array."""
    a, b = leaf([1, 2]), leaf([3, 4])
    record(2 * a.data + b.data, (a, same), (b, same), (a, same)).backward(np.array([1.0, 5.0]))
    expect("b.grad, for a + b + a with the gradient [1, 5]", b.grad, np.array([1.0, 5.0]))
    expect("a.grad, for a + b + a with the gradient [1, 5]", a.grad, np.array([2.0, 10.0]))


def test_only_leaves_keep_a_grad():
    """Only leaves keep a grad, and a second call adds the same again."""
    x = Tensor([1, 2], requires_grad=True)
    h = x * 3
    y = h * 2
    y.backward(np.array([1.0, 10.0]))
    expect("h.grad, for h = x * 3 and y = h * 2, after y.backward", h.grad, None)
    expect("y.grad, after y.backward", y.grad, None)
    y.backward(np.array([1.0, 10.0]))
    expect("x.grad, after y.backward([1, 10]) twice", x.grad, np.array([12.0, 120.0]))
    expect_float32("x.grad, for a float32 x", x.grad)
    alone = leaf(5)
    alone.backward()
    expect("The grad of a leaf, after its own backward()", alone.grad, 1.0)


def test_each_rule_once():
    """Each rule runs once, however many ways lead to its tensor."""
    calls = []

    def counted(grad):
        calls.append(grad)
        return grad

    x = y = leaf(1)
    for _ in range(4):
        y = record(2 * y.data, (y, counted), (y, counted))
    y.backward()
    expect("x.grad, after x is added to itself and the sum doubled three times", x.grad, 16.0)
    require(len(calls) == 8, f"This graph has 8 rules, but there were {len(calls)} calls of them.")


def test_routes_of_unequal_length():
    """A tensor waits for the share that comes the long way round, and has one turn."""
    for long_way_first in (True, False):
        calls = []
        x = leaf(1)
        h = record(x.data, (x, lambda grad, calls=calls: calls.append(grad) or grad))
        negated = -h
        parts = [-negated, h] if long_way_first else [h, -negated]
        (parts[0] + parts[1]).backward()
        require(
            len(calls) == 1,
            f"In y = h + -(-h), the rule of h should run once. It ran {len(calls)} times.",
        )


def test_deep():
    """A chain of 1,200 operations is not too deep."""
    x = y = leaf(1)
    for _ in range(1200):
        y = -y
    y.backward()
    expect("x.grad, after x is negated 1,200 times", x.grad, 1.0)


def build(kind, arrays, constant, steps):
    """The tensors of a graph by name: first the leaves, then one for each step."""
    nodes = {name: kind(array.copy(), name != constant) for name, array in arrays.items()}
    for name, left, sign, right in steps:
        nodes[name] = SIGNS[sign](nodes[left], nodes[right])
    return nodes


@generated(cases=24)
def test_generated(draw):
    """It is right on many more graphs, also when it is called again."""
    arrays = dict(zip("ab", (draw.array(*shape) for shape in shapes_that_broadcast(draw, 2, 4))))
    constant = "a" if draw.chance(0.2) else None
    # With two products at most, every sum is exact, in whatever order it is added up.
    plan = zip(NAMES[2:], draw.graph(2), draw.shuffled("**++++--"))
    steps = [(name, NAMES[left], sign, NAMES[right]) for name, (left, right), sign in plan]
    yours = build(Tensor, arrays, constant, steps)
    theirs = build(draw.reference(Tensor), arrays, constant, steps)
    story = ", ".join(f"{name} = {show(array.tolist())}" for name, array in arrays.items())
    story += ", where a has requires_grad=False\n" if constant else "\n"
    story += ", ".join("{} = {} {} {}".format(*step) for step in steps)
    for root in (steps[-1][0], draw.choice(list(yours)[1:])):
        grad = draw.array(*theirs[root].shape)
        story += f"\n{root}.backward({show(grad.tolist())})"
        old = {name: (yours[name].grad, theirs[name].grad) for name in arrays}
        yours[root].backward(grad)
        theirs[root].backward(grad)
        for name, node in yours.items():
            expect(f"{name}.grad, after\n{story}", node.grad, theirs[name].grad)
        for name, (got, expected) in old.items():
            expect(
                f"The array that was {name}.grad before the last line of\n{story}", got, expected
            )
