"""Made-up readings from water pumps on a test bench, for the project of lesson 32."""

import numpy as np

COLUMNS = ["turns/min", "litres/min", "kPa", "watts", "degrees", "shake"]
STATES = ["sound", "blocked", "leaking", "worn"]

# How each state changes the flow, the pressure, the power, the warming and the shaking.
EFFECTS = np.array(
    [
        [1.00, 1.00, 1.00, 1.0, 1.0],
        [0.87, 1.09, 0.95, 1.1, 1.1],
        [0.91, 0.87, 1.02, 1.0, 1.0],
        [0.99, 0.99, 1.11, 1.3, 1.4],
    ]
)
NOISE = np.array([0.025, 0.025, 0.025, 0.08, 0.1])


def pumps(each: int, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """A table of readings, and each row's state, for `each` pumps in every state."""
    rng = np.random.default_rng(seed)
    states = np.repeat(np.arange(len(STATES)), each)
    speed = rng.uniform(0.8, 1.2, (len(states), 1))
    usual = np.array([240, 310, 1800, 25, 2.0]) * speed ** np.array([1, 2, 3, 2, 1])
    measured = usual * EFFECTS[states] * rng.normal(1, NOISE, usual.shape)
    measured[:, 3] += rng.normal(18, 2, len(states))  # The warmth of the room.
    return np.hstack([1450 * speed, measured]).round(1).astype(np.float32), states
