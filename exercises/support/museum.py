"""A made-up museum's use of electricity, for the project of lesson 08."""

from random import Random

COLUMNS = ["temperature", "visitors", "sunshine", "hours", "kwh"]
Day = tuple[list[float], float]  # the four features, and the electricity used


def _day(rng: Random) -> Day:
    temperature = round(rng.uniform(-3, 33), 1)
    visitors = rng.randrange(400, 9000)
    sunshine = round(rng.random(), 2)
    hours = rng.randrange(6, 13)
    heating_or_cooling = 1.6 * (temperature - 16) ** 2
    solar_panels = 260 * sunshine
    kwh = 600 + heating_or_cooling + 0.06 * visitors + 40 * hours - solar_panels
    return [temperature, float(visitors), sunshine, float(hours)], round(rng.gauss(kwh, 35), 1)


def days(count: int, seed: int = 8) -> list[Day]:
    """That many days. With the usual seed, they are the first in the museum's notes."""
    rng = Random(seed)
    return [_day(rng) for _ in range(count)]


def notes(count: int) -> str:
    """The first days as the text of a CSV file, with no line end after the last."""
    lines = [",".join(f"{value:g}" for value in [*row, kwh]) for row, kwh in days(count)]
    return "\n".join([",".join(COLUMNS), *lines])
