from ember.value import topological_order
from ember_cli.kit.checks import Mismatch, call, note, require
from ember_cli.kit.generated import generated
from ember_cli.kit.values import show
from exercises.support.graph_checks import draw_graph


class Node:
    """A name and some parents. It objects to being visited over and over."""

    def __init__(self, name, *parents):
        self._name, self._parents, self._looks = name, parents, 0

    def __repr__(self):
        return self._name

    @property
    def parents(self):
        self._looks += 1
        if self._looks > 100:
            raise Mismatch("One node had its parents read over 100 times. Visit each node once.")
        return self._parents


def expect_order(*nodes, where=""):
    """The last node is the root, and the others are all that it was made from."""
    try:
        order = call(topological_order, nodes[-1]).result()
    except RecursionError:
        raise Mismatch(
            f"A graph of {len(nodes)} nodes ran into Python's recursion limit."
        ) from None
    note(show(order))
    said = f"{where}topological_order({nodes[-1]}) gave {show(order)}"
    require(isinstance(order, list), f"{said}\nThat is not a list.")
    require(all(isinstance(item, Node) for item in order), f"{said}\nIt should hold only nodes.")
    places = {node: place for place, node in enumerate(order)}
    missing = [node for node in nodes if node not in places]
    require(not missing, f"{said}\nIt leaves out {show(missing)}.")
    require(len(order) == len(nodes), f"{said}\nEach node should be there once.")
    for node in nodes:
        for parent in node._parents:
            if places[parent] > places[node]:
                raise Mismatch(f"{said}\n{node} is made from {parent}, but comes before it.")


def test_product():
    """In fare = price * km, the price and km come before the fare."""
    price, km = Node("price"), Node("km")
    expect_order(price, km, Node("fare", price, km))


def test_lone_node():
    """A node without parents gives a list of that node alone."""
    expect_order(Node("price"))


def test_reused_inner_node():
    """In total = fare + tip, the fare comes once, and before the tip."""
    price, share = Node("price"), Node("share")
    fare = Node("fare", price)
    tip = Node("tip", fare, share)
    expect_order(price, share, fare, tip, Node("total", fare, tip))


def test_parents_the_other_way_round():
    """The same holds in total = tip + fare, and with three parents."""
    fare = Node("fare")
    tip = Node("tip", fare)
    expect_order(fare, tip, Node("total", tip, fare))
    toll = Node("toll")
    expect_order(fare, tip, toll, Node("total", tip, fare, toll))


def test_repeated_squaring():
    """A node that is squared 30 times over needs only 31 places."""
    nodes = [Node("x0")]
    for number in range(1, 31):
        nodes.append(Node(f"x{number}", nodes[-1], nodes[-1]))
    expect_order(*nodes)


def test_deep_graph():
    """A chain 4,000 nodes deep is put in order."""
    nodes = [Node("x0")]
    for number in range(1, 4000):
        nodes.append(Node(f"x{number}", nodes[-1]))
    expect_order(*nodes)


@generated(cases=40)
def test_generated(draw):
    """It orders many more graphs, twice each, and changes no node."""
    nodes, where = {}, ""
    for name, parents in draw_graph(draw).items():
        nodes[name] = Node(name, *(nodes[parent] for parent in parents))
        where += f"{name} has the parents {show(nodes[name]._parents)}\n"
    expect_order(*nodes.values(), where=where)
    changed = [node for node in nodes.values() if vars(node).keys() != vars(Node("")).keys()]
    require(not changed, f"{where}topological_order left a mark on {show(changed)}.")
    expect_order(*nodes.values(), where=f"{where}Called a second time, ")
