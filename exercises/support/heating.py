"""A made-up survey of the energy that houses take to heat, for the project of lesson 24."""

import numpy as np

HEADER = "area,outside,thermostat,wind,insulation,kwh"


def houses(count: int, seed: int) -> np.ndarray:
    """One row for each house on one day, with the columns of HEADER."""
    rng = np.random.default_rng(seed)
    area = rng.integers(40, 201, count)
    outside = rng.uniform(-6, 18, count).round(1)
    thermostat = rng.integers(16, 24, count)
    wind = rng.integers(0, 41, count)
    insulation = 10 * rng.integers(0, 31, count)
    degrees = np.maximum(thermostat - outside - 2, 0)  # People and cooking supply two degrees.
    leak = 0.018 + 0.04 / (1 + insulation / 100) + 0.0004 * wind
    kwh = np.maximum(6 + area * degrees * leak + rng.normal(0, 4, count), 0).round(1)
    return np.column_stack([area, outside, thermostat, wind, insulation, kwh])


def survey_lines() -> list[str]:
    """The lines of the survey's CSV file: a header, and then 600 houses."""
    return [HEADER, *(",".join(f"{number:g}" for number in row) for row in houses(600, seed=24))]
