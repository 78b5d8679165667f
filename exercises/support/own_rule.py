"""The check that a function is one operation with a rule of its own: lessons 25 and 29."""

from ember_cli.kit.checks import require
from exercises.support.probes import data_of, leaf

__tracebackhide__ = True


def expect_one_link(what, operation, numbers):
    """The operation's result is linked straight to its input, and only once."""
    x = leaf(numbers)
    result = operation(x)
    data_of(what, result)
    require(
        len(result.links) == 1 and result.links[0][0] is x,
        f"{what}\nThe result should have one link, straight to x.\n"
        "Work on plain arrays, and call `record` once, with a rule of your own.",
    )
