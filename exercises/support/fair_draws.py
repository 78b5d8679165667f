"""Whether random draws came up as often as their chances say, for lessons 34, 39 and 40."""

import math

from ember_cli.kit.checks import require


def expect_fair(what, drawn, chances):
    """Each place in `chances` must be in the list `drawn` a number of times that luck can explain.

    A count is refused only if fair draws give it less than once in ten billion tries.
    """
    total = len(drawn)
    counts = [drawn.count(place) for place in range(len(chances))]
    is_fair = sum(counts) == total and all(
        math.comb(total, count) * chance**count * (1 - chance) ** (total - count) > 1e-10
        for count, chance in zip(counts, chances)
    )
    fair_counts = [round(total * chance) for chance in chances]
    require(is_fair, f"{what}\ngot       {counts}\nexpected  about {fair_counts}")
