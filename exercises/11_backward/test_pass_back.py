from ember.value import Value
from ember.walks import pass_back
from ember_cli.kit.checks import call, expect, require
from ember_cli.kit.generated import generated
from ember_cli.kit.values import show
from exercises.support.graph_checks import state_of, used_value


def expect_turn(grad, slopes, before, after, places=None):
    """`before` and `after` are the grads of a, b and so on. `places` picks the parents of them."""
    values = [used_value(5.0 + place) for place in range(len(before))]
    for value, old in zip(values, before):
        value.grad = old
    places = range(len(values)) if places is None else places
    node = Value(9.0, tuple(values[place] for place in places), slopes)
    node.grad = grad
    others = [node, *(value.parents[0] for value in values)]

    def all_else():
        return state_of(others), [(it.data, it.parents, it.local_slopes) for it in values]

    names = "abc"[: len(values)]
    what = (
        f"after pass_back(node), where node has the grad {show(grad)},\n"
        f"the parents ({', '.join(names[place] for place in places)}) "
        f"and the local slopes {show(slopes)}"
    )
    kept = all_else()
    call(pass_back, node).gives(None)
    got = [value.grad for value in values]
    expect(f"the grads of [{', '.join(names)}], which were {show(before)},\n{what}", got, after)
    require(all_else() == kept, f"Something other than a parent's grad has changed\n{what}.")


def test_one_parent():
    """A node with the grad 3, and the local slope 4 for its parent, passes it 12."""
    expect_turn(3, (4,), before=[0], after=[12])


def test_two_parents():
    """With the grad 2, the local slopes 7 and -1 pass back 14 and -2."""
    expect_turn(2, (7, -1), before=[0, 0], after=[14, -2])


def test_old_grad():
    """A parent that held 10, and is passed 12, ends with 22."""
    expect_turn(3, (4,), before=[10], after=[22])


def test_parent_twice():
    """A Value that is a parent twice gains by both of its local slopes."""
    expect_turn(2, (5, -1), before=[0], after=[8], places=[0, 0])


def test_no_parents():
    """A node without parents has nothing to pass back."""
    expect_turn(3, (), before=[], after=[])


@generated(cases=40)
def test_generated(draw):
    """It is right on many more nodes, and changes nothing else."""
    grad, before = draw.number(), draw.numbers(draw.count(1, 3))
    places = [draw.whole(0, len(before) - 1) for _ in range(draw.count(1, 4))]
    slopes, after = tuple(draw.numbers(len(places))), list(before)
    for place, slope in zip(places, slopes):
        after[place] += grad * slope
    expect_turn(grad, slopes, before, after, places)
