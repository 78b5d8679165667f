"""Generated models with inner modules and shared parameters, for the checks of lesson 32."""

import numpy as np

from ember.module import Module, Parameter
from ember.tensor import Tensor
from ember_cli.kit.values import show

NAMES = ["weight", "bias", "gain", "entry", "_hidden"]


def drawn_array(draw, shape):
    """A float32 or float64 array. Some hold tenths, which the two dtypes round differently."""
    numbers = draw.array(*shape) / draw.choice([1, 10])
    return np.array(numbers, draw.choice([np.float32, np.float64]))


def drawn_model(draw):
    """A model, and a dict from each name in it to the parameter of that name."""
    parameters = {}

    def module(prefix, depth):
        made = Module()
        for name in draw.shuffled(NAMES)[: draw.count(1, 3 - depth // 2)]:
            setattr(made, name, member(prefix + name, depth))
        return made

    def member(name, depth):
        if depth < 2 and draw.chance(0.2):
            return module(f"{name}.", depth + 1)
        if depth < 2 and draw.chance(0.15):
            return [module(f"{name}.{place}.", 2) for place in range(draw.count(0, 2))]
        if draw.chance(0.15):
            return draw.choice([3, Tensor([1, 2])])
        if parameters and draw.chance(0.2):
            parameters[name] = draw.choice(list(parameters.values()))
        else:
            parameters[name] = Parameter(drawn_array(draw, draw.shape(1, 2)))
        return parameters[name]

    return module("", 0), parameters


def numbers_of(parameters):
    """A copy of each parameter's numbers, by name."""
    return {name: np.array(parameter.data) for name, parameter in parameters.items()}


def dtypes_of(arrays):
    """Each array's dtype, by name."""
    return {name: array.dtype.type for name, array in arrays.items()}


def describe(parameters):
    """The model in words: each parameter's numbers, or the earlier name that it also has."""
    first_names, lines = {}, []
    for name, parameter in parameters.items():
        first = first_names.setdefault(parameter, name)
        held = show(parameter.data) if first == name else f"the same parameter as {first}"
        lines.append(f"\n  {name} = {held}")
    return "A model with" + ("".join(lines) or " no parameters")
