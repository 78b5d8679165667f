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
    table = rng.permutation(np.loadtxt(path, delimiter=",", skiprows=1))
    training, held = table[:480], table[480:]
    mean, spread = training.mean(axis=0), training.std(axis=0)
    scaled = (training - mean) / spread
    inputs, targets = Tensor(scaled[:, :5]), Tensor(scaled[:, 5:])

    model = nn.Sequential(nn.Linear(5, 32, rng), nn.ReLU(), nn.Linear(32, 1, rng))
    for rate in (0.2, 0.05):
        fit(model, mse_loss, SGD(model.parameters(), rate), inputs, targets, 30, 32, rng)

    def predict(houses: Array) -> Array:
        outputs = model(Tensor((houses - mean[:5]) / spread[:5]))
        return outputs.data[:, 0] * spread[5] + mean[5]

    errors = held[:, 5] - predict(held[:, :5])
    return predict, float(np.abs(errors).mean())
    # --- end ---
