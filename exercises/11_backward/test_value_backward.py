from ember.value import Value
from ember_cli.kit.checks import Mismatch, call, expect, expect_slopes, require
from ember_cli.kit.generated import generated
from ember_cli.kit.values import show
from exercises.support.graph_checks import draw_graph


def expect_grads(what, formula, **at):
    inputs = {name: Value(number) for name, number in at.items()}
    formula(**inputs).backward()
    where = ", ".join(f"{name} = {number}" for name, number in at.items())
    grads = {name: value.grad for name, value in inputs.items()}
    expect_slopes(f"backward on {what}, with {where}", formula, at, grads)


def test_product():
    """For 2 * 7, the grads of the two factors are 7 and 2."""
    expect_grads("a * b", lambda a, b: a * b, a=2, b=7)


def test_chain():
    """Along a chain of operations, the slopes multiply."""
    expect_grads("(c - a * b) * d", lambda a, b, c, d: (c - a * b) * d, a=2, b=-3, c=1, d=5)


def test_reused_values():
    """A reused Value collects every slope before it passes its grad on."""

    def fare_first(price, km):
        fare = price * km
        return fare + fare * 0.25

    def tip_first(price, km):
        fare = price * km
        return fare * 0.25 + fare

    expect_grads("a * a + a", lambda a: a * a + a, a=3)
    expect_grads("fare + fare * 0.25 (fare is price * km)", fare_first, price=2, km=4)
    expect_grads("fare * 0.25 + fare (fare is price * km)", tip_first, price=2, km=4)


def test_one_turn_each():
    """Doubling x ten times gives it 1,024, with one turn for each Value."""
    changes = []

    class Watched(Value):
        def __setattr__(self, name, value):
            changes.append(name)
            super().__setattr__(name, value)

    total = x = Watched(1.0)
    for _ in range(10):
        total = total + total
    total.backward()
    expect("the grad of x, after backward on x doubled ten times", x.grad, 1024)
    if changes.count("grad") > 100:
        raise Mismatch(
            f"In a graph of 11 Values, one grad was changed {changes.count('grad') - 1} times.",
            "Your code follows every route separately, and each reuse doubles the routes. "
            "Give each Value one turn, by going through `topological_order` backwards.",
        )


def test_old_grads():
    """The root's grad is set to 1, others are added to, and no data moves."""
    a, b = Value(2.0), Value(7.0)
    product = a * b
    root = product * 3
    a.grad, root.grad = 100.0, 5.0
    call(root.backward).gives(None)
    what = "after backward on root = (a * b) * 3, with a = 2 and b = 7"
    expect(f"the grad of root, which was 5, {what}", root.grad, 1)
    expect(f"the grad of a * b {what}", product.grad, 3)
    expect(f"the grad of a, which was 100, {what}", a.grad, 121)
    expect(f"the data of a, b and root {what}", [a.data, b.data, root.data], [2, 7, 42])
    expect(f"the parents of a * b {what}", product.parents, (a, b))


def test_deep_graph():
    """Adding x to a total 4,000 times gives x a grad of 4,000."""

    class Leaf(Value):
        def backward(self):
            raise RecursionError  # Calling parents would end so, but only after seconds.

    x, total = Leaf(0.5), Value(0.0)
    for _ in range(4000):
        total = x + total
    try:
        total.backward()
    except RecursionError:
        raise Mismatch(
            "A graph 4,000 nodes deep ran into Python's recursion limit.",
            "A function that calls itself runs out of room here. Loop over `topological_order`.",
        ) from None
    expect("the grad of x, after backward on x + x + ... + x", x.grad, 4000)


def build(kind, graph, slopes, grads):
    values = {}
    for name, parents in graph.items():
        made_from = tuple(values[parent] for parent in parents)
        terms = [parent.data * slope for parent, slope in zip(made_from, slopes[name])]
        values[name] = kind(sum(terms) if terms else 1.0, made_from, slopes[name])
        values[name].grad = grads[name]
    return list(values.values())


@generated(cases=40)
def test_generated(draw):
    """It finds every grad in many more graphs, and changes nothing else."""
    graph, used = draw_graph(draw), draw.chance(0.3)
    slopes = {name: tuple(draw.numbers(len(parents))) for name, parents in graph.items()}
    grads = {name: draw.number() if used else 0.0 for name in graph}
    values, twins = (build(kind, graph, slopes, grads) for kind in (Value, draw.reference(Value)))
    what = f"after {list(graph)[-1]}.backward(), where"
    for name, parents in graph.items():
        what += f"\n{name} has the parents ({', '.join(parents)})"
        what += f" and the local slopes {show(slopes[name])}" if parents else ""
        what += f", and had the grad {show(grads[name])}" if grads[name] else ""
    before = [(value.data, value.parents, value.local_slopes) for value in values]
    call(values[-1].backward).gives(None)
    twins[-1].backward()
    got, expected = ([value.grad for value in nodes] for nodes in (values, twins))
    expect(f"the grads of {', '.join(graph)} {what}", got, expected)
    after = [(value.data, value.parents, value.local_slopes) for value in values]
    require(after == before, f"Something other than a grad has changed {what}")
