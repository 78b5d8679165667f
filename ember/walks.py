"""Lesson 11: two small steps towards backward. One node's turn, and a walk over a whole graph."""

from .value import Value


def pass_back(node: Value) -> None:
    """Give node its turn: each of its parents gains the slope that reaches it through node.

    Say that node has the grad 3, and holds the local slope 4 for one of
    its parents. If that parent's grad was 10, it becomes 22. A node may
    have any number of parents, and one that is listed twice gains twice.
    Only the grads of node's own parents change, and nothing is returned.
    """
    # --- gap L11.pass_back ---
    raise NotImplementedError("Give one node its turn, in which its parents gain from its grad.")
    # --- end ---


def all_nodes(root: Value) -> set[Value]:
    """Return the set of all the Values in root's graph: root, and all that it came from.

    For root = a * b + a there are four: a, b, the product and root. No
    Value is changed.

    A graph may be thousands of nodes deep, too deep for a function that
    calls itself. It may also have a billion routes through a few dozen
    nodes, too many to follow one by one.
    """
    # --- gap L11.all_nodes ---
    raise NotImplementedError("Return the set of root and all the Values that it came from.")
    # --- end ---
