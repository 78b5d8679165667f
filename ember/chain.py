"""Lesson 09: the chain rule, and functions that return functions.

In Python a function is a thing like any other: it can be stored, passed in
and handed back. `double` is the function itself, and `double(3)` is the
number that calling it gives.
"""

from collections.abc import Callable, Sequence

from .basics import predict_line

Function = Callable[[float], float]  # takes one number, and returns one number


def make_line(w: float, b: float) -> Function:
    """Return a line as a function of x alone. This one is solved, to show the pattern.

    The function made inside remembers w and b after make_line has
    returned. So after `fare = make_line(2.5, 3)`, `fare(4)` is 13.
    """

    def line(x: float) -> float:
        return predict_line(x, w, b)

    return line  # no brackets: we hand back the function, and do not call it


def compose(outer: Function, inner: Function) -> Function:
    """Return a new function of one number: the two stages joined, with inner as the first.

    If inner adds 1 and outer doubles, the new function turns 4 into 10.
    Nothing is called until the new function is.
    """

    # --- gap L09.compose ---
    raise NotImplementedError("Return a new function that joins the two stages, with inner as the first.")
    # --- end ---


def compose_slope(outer_slope: Function, inner: Function, inner_slope: Function) -> Function:
    """Return a new function, which gives the exact slope of compose(outer, inner) at its x.

    If inner is 3 * x - 1 and outer squares, the new function gives 30 at
    2, and 12 at 1.

    Args:
        outer_slope: Gives the slope of outer at any number. Outer itself
            is not needed.
        inner: The function that is applied first.
        inner_slope: Gives the slope of inner at any number.
    """

    # --- gap L09.compose_slope ---
    raise NotImplementedError("Return a new function that gives the slope of the two joined stages.")
    # --- end ---


def chain_slope(links: Sequence[tuple[Function, Function]], x: float) -> float:
    """Return the exact slope at x of a whole chain of functions, as a number.

    The first link receives x, and each later link receives the result of
    the link before it. At x = 2, the chain of 3 * x - 1 and then a square
    has the slope 30. A chain with no links leaves x as it is, so its slope
    is 1.

    Args:
        links: Pairs (function, the function that gives its slope), in the
            order in which they are applied. Left unchanged.
        x: The chain's input.
    """
    # --- gap L09.chain_slope ---
    raise NotImplementedError("Return the exact slope of a whole chain of functions at x.")
    # --- end ---
