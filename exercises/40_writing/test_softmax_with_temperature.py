import numpy as np

from ember.writing import softmax_with_temperature
from ember_cli.kit.checks import call, require
from ember_cli.kit.generated import generated


def expect_chances(logits, temperature, chances):
    with np.errstate(all="ignore"):
        attempt = call(softmax_with_temperature, np.array(logits, float), temperature)
        return attempt.gives(np.array(chances), rel=1e-6, tol=1e-9)


def test_plain():
    """At temperature 1, it is the ordinary softmax."""
    expect_chances(np.log([1, 4, 3]), 1, [1 / 8, 4 / 8, 3 / 8])


def test_cold_and_hot():
    """Temperature 0.5 sharpens the chances, and 2 evens them out."""
    expect_chances(np.log([1, 4, 3]), 0.5, [1 / 26, 16 / 26, 9 / 26])
    expect_chances(np.log([1, 16, 9]), 2, [1 / 8, 4 / 8, 3 / 8])


def test_zero():
    """At temperature 0, the first of the highest logits gets everything."""
    chances = expect_chances([-3, -1, -2], 0, [0, 1, 0])
    require(chances.dtype.kind == "f", f"The probabilities are {chances.dtype}, not floats.")
    expect_chances([1, 5, 2, 5], 0.0, [0, 1, 0, 0])


def test_tiny():
    """A temperature of 0.001 does not overflow, and is not treated as 0."""
    expect_chances([3, 9, -4], 0.001, [0, 1, 0])
    expect_chances([9, 9, -4], 0.001, [0.5, 0.5, 0])


def test_ruled_out():
    """A logit of minus infinity gets probability 0, however hot it is."""
    expect_chances([2, -np.inf, 2], 50, [0.5, 0, 0.5])
    expect_chances([-np.inf, -7, -np.inf], 0, [0, 1, 0])


@generated(cases=40)
def test_generated(draw):
    """It is right on many more logits and temperatures."""
    temperature = draw.choice([0, 0, 1, draw.positive(), draw.positive(), 0.001, 1e-5, 100])
    unit = draw.choice([1, 1e-5 if temperature == 0 else min(temperature, 1)])
    logits = draw.array(draw.count()) * unit + draw.choice([0, 0, 0, 1000, -1000])
    logits = np.array(draw.shuffled([*logits, *[-np.inf] * draw.choice([0, 0, 1, 2])]))
    chances = draw.reference(softmax_with_temperature)(logits, temperature)
    expect_chances(logits, temperature, chances)
