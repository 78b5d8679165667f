"""How much energy does a house take to heat? The project of Part III, in lesson 24."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from .. import nn
from ..arrays import Array
from ..losses import mse_loss
from ..optim import SGD
from ..tensor import Tensor
from ..training import fit

Predictor = Callable[[Array], Array]


def learn_heating(path: str, rng: Generator) -> tuple[Predictor, float]:
    """Learn from a survey what a house uses in a day, and say how wrong you expect to be.

    The target is a mean absolute error (MAE) of at most 8 kWh, on houses
    that are not in the file. Any method will do. Take all chance from
    `rng`, and finish within 10 seconds.

    Args:
        path: A CSV file: a header, then 600 houses in no special order.
            The columns are the floor area (square metres), the outside
            temperature and the thermostat's setting (degrees C), the wind
            (km/h), the loft insulation (mm), and last the energy used that
            day (kWh).

    Returns:
        A pair. The first is a function that takes an array of shape
        (n, 5), with the file's first five columns in the file's units, and
        returns an array of shape (n,) of predictions in kWh. n may be as
        small as 1. The second is a number: your estimate of that
        function's MAE on new houses, in kWh. It must lie between half of
        the true MAE and twice it.
    """
    # --- gap L24.learn_heating ---
    raise NotImplementedError("Predict a house's energy from a survey, and estimate your own error.")
    # --- end ---
