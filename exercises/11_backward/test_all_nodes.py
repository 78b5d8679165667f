from ember.value import Value
from ember.walks import all_nodes
from ember_cli.kit.checks import Mismatch, call, note, require
from ember_cli.kit.generated import generated
from ember_cli.kit.values import show
from exercises.support.graph_checks import draw_graph


class Named(Value):
    """A Value with a name. It objects to being searched over and over."""

    def __init__(self, name, *parents):
        self.name, self.looks = name, 0
        super().__init__(1.0, parents, (1.0,) * len(parents))

    def __repr__(self):
        return self.name

    @property
    def parents(self):
        self.looks += 1
        if self.looks > 1000:
            raise Mismatch("One node had its parents read over 1,000 times. Search each node once.")
        return self.made_from

    @parents.setter
    def parents(self, parents):
        self.made_from = parents


def expect_all(*nodes, where=""):
    """The last node is the root, and the others are all that it came from."""
    before = [{**vars(node), "looks": 0} for node in nodes]
    what = f"{where}all_nodes({nodes[-1]})"
    try:
        found = call(all_nodes, nodes[-1]).result()
    except RecursionError:
        raise Mismatch(
            f"A graph of {len(nodes)} nodes ran into Python's recursion limit."
        ) from None
    require(found is not None, f"{what} gave None. Is a return missing?")
    note(type(found).__name__)
    require(isinstance(found, set), f"{what} should be a set, not a {type(found).__name__}.")
    missing = [node for node in nodes if node not in found]
    note(show(missing))
    require(not missing, f"{what} leaves out {show(missing)}.")
    require(len(found) == len(nodes), f"{what} should hold the graph's Values, and nothing else.")
    after = [{**vars(node), "looks": 0} for node in nodes]
    require(after == before, f"{what} changed a Value.")


def test_lone_node():
    """A Value without parents gives a set of that Value alone."""
    expect_all(Named("price"))


def test_product():
    """For fare = price * km, the set holds the fare, the price and km."""
    price, km = Named("price"), Named("km")
    expect_all(price, km, Named("fare", price, km))


def test_parents_of_parents():
    """For total = fare + tip, it also holds all that those two came from."""
    price, km, share = Named("price"), Named("km"), Named("share")
    fare = Named("fare", price, km)
    tip = Named("tip", fare, share)
    expect_all(price, km, share, fare, tip, Named("total", fare, tip))


def test_repeated_squaring():
    """Squaring 30 times over makes a billion routes, but only 31 nodes."""
    nodes = [Named("x0")]
    for number in range(1, 31):
        nodes.append(Named(f"x{number}", nodes[-1], nodes[-1]))
    expect_all(*nodes)


def test_splitting_and_joining():
    """A graph that splits and joins again 30 times is searched quickly too."""
    nodes = [Named("x0")]
    for number in range(1, 31):
        left, right = Named(f"left{number}", nodes[-1]), Named(f"right{number}", nodes[-1])
        nodes += [left, right, Named(f"x{number}", left, right)]
    expect_all(*nodes)


def test_deep_graph():
    """All of a chain 4,000 nodes deep is found."""
    nodes = [Named("x0")]
    for number in range(1, 4000):
        nodes.append(Named(f"x{number}", nodes[-1]))
    expect_all(*nodes)


@generated(cases=40)
def test_generated(draw):
    """It finds the nodes of many more graphs, twice each."""
    nodes, where = {}, ""
    for name, parents in draw_graph(draw).items():
        nodes[name] = Named(name, *(nodes[parent] for parent in parents))
        where += f"{name} has the parents {show(nodes[name].made_from)}\n"
    expect_all(*nodes.values(), where=where)
    expect_all(*nodes.values(), where=f"{where}Called a second time, ")
