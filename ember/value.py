"""Lessons 10 to 13: numbers that remember how they were made, and so can find their own slopes.

Arithmetic on Values builds a graph: each result points back to its
parents, the Values that it was made from. `backward` then walks that graph
and applies the chain rule.
"""

import math
from collections.abc import Callable, Sequence
from typing import Protocol, Self

from .basics import measure_gradient


class Value:
    """One number, and the record of how it was made.

    Every operation returns a new Value, and leaves the ones that it was
    given unchanged.

    Attributes:
        data: The number itself, a plain number.
        parents: A tuple of the Values that it was made from; empty if it
            was made directly.
        local_slopes: A tuple of plain numbers, one for each parent, in the
            same order: how fast data changes when that parent alone is
            nudged.
        grad: How fast the final result changes when this Value is nudged.
            It is 0 until backward fills it in.
    """

    def __init__(
        self, data: float, parents: tuple[Value, ...] = (), local_slopes: tuple[float, ...] = ()
    ) -> None:
        self.data = data
        self.parents = parents
        self.local_slopes = local_slopes
        self.grad = 0.0

    def __repr__(self) -> str:
        """Return the text that print shows. In an f-string, {x:g} stands for x, written briefly."""
        return f"Value(data={self.data:g}, grad={self.grad:g})"

    # Lesson 10: numbers that remember

    def __neg__(self) -> Value:
        """Return -self. This one is solved, to show the pattern that every operation follows.

        It has one parent. Raise that a little and the result falls by as
        much, so the local slope is -1. A tuple of one item needs a comma
        after it.
        """
        return Value(-self.data, parents=(self,), local_slopes=(-1.0,))

    def __add__(self, other: Value | float) -> Value:
        """Return self + other: a new Value with the parents (self, other), in that order.

        Value(5) + Value(2) holds 7, and has a local slope for each parent.
        `Value | float` means either kind; the line above the gap makes
        other a Value.
        """
        other = as_value(other)
        # --- gap L10.Value.__add__ ---
        raise NotImplementedError("Return a new Value for the sum, with both parents and their local slopes.")
        # --- end ---

    def __sub__(self, other: Value | float) -> Value:
        """Return self - other: a new Value with the parents (self, other), in that order.

        Value(5) - Value(2) holds 3, and has a local slope for each parent.
        Make the Value directly: `self + (-other)` would give it other
        parents.
        """
        other = as_value(other)
        # --- gap L10.Value.__sub__ ---
        raise NotImplementedError("Return a new Value for the difference, with its parents and local slopes.")
        # --- end ---

    def __mul__(self, other: Value | float) -> Value:
        """Return self * other: a new Value with the parents (self, other), in that order.

        Value(5) * Value(2) holds 10, and has a local slope for each
        parent, a plain number. In a * a, the same Value is listed as a
        parent twice.
        """
        other = as_value(other)
        # --- gap L10.Value.__mul__ ---
        raise NotImplementedError("Return a new Value for the product, with its parents and local slopes.")
        # --- end ---

    # With a plain number on the left, as in 2 + a, Python calls these instead (r is for right).

    def __radd__(self, other: float) -> Value:
        return Value(other) + self

    def __rsub__(self, other: float) -> Value:
        return Value(other) - self

    def __rmul__(self, other: float) -> Value:
        return Value(other) * self

    # Lesson 11: backwards, in order. topological_order, which comes first, is below this class.

    def backward(self) -> None:
        """Fill in the grads of the whole graph behind self, which is its root.

        Afterwards each Value's grad is the slope of self for that Value.
        With a = Value(3), (a * a + a).backward() leaves 7 in a.grad. The
        graph may be thousands of nodes deep, and have far too many routes
        to follow one by one.

        The old grad of self is replaced, and any other is added to. The
        given lines clear the results along the way, so only a Value that
        was made directly adds up over several calls. Only grads change,
        and nothing is returned.
        """
        for result in topological_order(self):
            if result.parents and result is not self:
                result.grad = 0.0
        # --- gap L11.Value.backward ---
        raise NotImplementedError("Fill in the grad of every Value in this root's graph.")
        # --- end ---

    # Lesson 12: bends. Each local slope is the exact slope of the curve at self's number.

    def __pow__(self, exponent: float) -> Value:
        """Return self ** exponent, as a new Value whose only parent is self.

        Value(2) ** 3 holds 8, and its local slope is 12.

        Args:
            exponent: A plain number; it may be negative or a fraction. The
                given lines see to the power 0, and to one that does not
                exist, such as the square root of -1.
        """
        if exponent == 0:
            return Value(1.0, parents=(self,), local_slopes=(0.0,))
        if self.data < 0 and exponent % 1:
            raise ValueError(f"No real number is {self.data} to the power {exponent}.")
        # --- gap L12.Value.__pow__ ---
        raise NotImplementedError("Return a new Value for self to the power exponent, with its local slope.")
        # --- end ---

    def exp(self) -> Value:
        """Return e to the power self (math.exp), as a new Value whose only parent is self.

        Value(1).exp() holds about 2.718. Its local slope is exact, and not
        measured by nudging.
        """
        # --- gap L12.Value.exp ---
        raise NotImplementedError("Return a new Value for e to the power self, with its local slope.")
        # --- end ---

    def tanh(self) -> Value:
        """Return self squashed by math.tanh, as a new Value whose only parent is self.

        Value(0.5).tanh() holds about 0.462, and its local slope is about
        0.786. It must work far from 0 too, at 1000 or -1000, as math.tanh
        does.
        """
        # --- gap L12.Value.tanh ---
        raise NotImplementedError("Return a new Value for the tanh of self, with its local slope.")
        # --- end ---

    def relu(self) -> Value:
        """Return self cut off at 0, as a new Value: 4 stays 4, and -3 becomes 0.

        Either way it has a local slope, and its only parent is self. At
        exactly 0 there is a corner, and we take the slope there to be 0,
        as is usual.
        """
        # --- gap L12.Value.relu ---
        raise NotImplementedError("Return a new Value for self cut off at 0, with its local slope.")
        # --- end ---

    # Division needs no slope of its own: it is a product and a power.

    def __truediv__(self, other: Value | float) -> Value:
        return self * other**-1

    def __rtruediv__(self, other: float) -> Value:
        return other * self**-1


def as_value(number: Value | float) -> Value:
    """Return a Value as it is, and a plain number wrapped in a new Value."""
    if isinstance(number, Value):
        return number
    return Value(number)


# This serves only the type hints. `[Node: HasParents]`, below, says that a node is anything with
# parents of its own kind: a Value now, and a Tensor in lesson 19.
class HasParents(Protocol):
    @property
    def parents(self) -> Sequence[Self]: ...


def topological_order[Node: HasParents](root: Node) -> list[Node]:
    """Return root and all that it was made from, each node once, parents before their children.

    So root comes last. For total = fare + tip, where tip was made from
    fare, the order is fare, tip, total. Any order that keeps these rules
    will do. Read nothing from a node but its parents, and change no node.
    A graph may be 100,000 nodes deep, too deep for a function that calls
    itself.

    This is the walk of all_nodes, with one new idea: a node has to wait
    for its parents. So the stack holds two kinds of job, and the gap
    decides what becomes of each.

        (node, False)   a visit: the walk has reached this node, perhaps not for the first time
        (node, True)    its wait is over: all of its parents are in the order
    """
    order: list[Node] = []  # the answer so far
    visited: set[Node] = set()  # the nodes that have had a visit
    stack = [(root, False)]  # the jobs still to do
    while stack:
        node, parents_done = stack.pop()
        # --- gap L11.topological_order ---
        raise NotImplementedError("Put the graph in order, by making each node wait for its parents.")
        # --- end ---
    return order


# Lesson 13: trust, but check

Formula = Callable[[Sequence[Value]], Value]  # takes its inputs in one list, and returns a Value


def backward_gradient(f: Formula, knobs: Sequence[float]) -> list[float]:
    """Return the gradient of f at knobs as backward finds it: a list of one slope for each knob.

    f takes a list with a Value for each knob, and is called only once. If
    it multiplies its two Values, the knobs [2, 7] give [7, 2]. The slopes
    are plain numbers. Equal knobs each have a slope of their own, and a
    knob that f does not use has the slope 0.
    """
    # --- gap L13.backward_gradient ---
    raise NotImplementedError("Return the list of slopes that backward finds for f at these knobs.")
    # --- end ---


def relative_error(a: float, b: float) -> float:
    """Return how far apart two slopes are, allowing for their size. It is never negative.

    It is their distance as a share of the steeper one's size: 6 and 8 give
    0.25, and 3 and -3 give 2. When neither is steeper than 1, it is their
    plain distance: 0.5 and 0.125 give 0.375.
    """
    # --- gap L13.relative_error ---
    raise NotImplementedError("Return the distance between two slopes, as a share of their size.")
    # --- end ---


def gradient_check(f: Formula, knobs: Sequence[float], nudge: float = 1e-5) -> list[float]:
    """Return a list with, for each knob, the relative_error of the slope that backward finds.

    Each is judged against the slope that is measured by nudging that knob
    both ways, by this nudge. If f claims the slope 3 for its one knob, and
    6 is measured, the list is [0.5]. f works on Values only. The knobs are
    left unchanged.
    """

    # --- gap L13.gradient_check ---
    raise NotImplementedError("Return each knob's relative error between backward and measured slopes.")
    # --- end ---
