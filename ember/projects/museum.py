"""The project of Part I: predict a museum's use of electricity from its own notes.

All that you wrote in Part I is here under the name `basics`, as in
`basics.mse(ys, preds)`. You may import more inside the gap.
"""

from collections.abc import Callable
from random import Random

from .. import basics


def learn_electricity(path: str, rng: Random) -> Callable[[basics.Row], float]:
    """Learn from the days in a CSV file. Return a function that predicts the kWh of a new day.

    The file has a line of column names, and then 150 lines of numbers,
    such as:

        temperature,visitors,sunshine,hours,kwh
        21.5,3200,0.75,9,1004.2

    The function that you return is given one day's row as a list of four
    raw numbers, in the file's order, such as [21.5, 3200.0, 0.75, 9.0]. It
    returns one number: that day's kWh.

    Any method will do. The target is an MSE of at most 2,500 on 200 days
    that are not in the file. Learning and those 200 predictions have 10
    seconds in all.

    Args:
        path: Where the file is.
        rng: The source of chance to use, if your method needs one.
    """

    # --- gap L08.learn_electricity ---
    raise NotImplementedError("Learn from the file, and return a function that predicts a new day's kWh.")
    # --- end ---
