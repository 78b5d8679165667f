"""Finishing touches that go around two of your gaps. No lesson needs you to read this file."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import numpy as np

from .guards import same_shapes


class Walk:
    is_on = False
    """While `backward` runs, `==` and `in` ask which node a tensor is, as they do of a Value."""


def leaves_own_their_grads(backward: Callable[..., Any]) -> Callable[..., None]:
    """After `backward`, give each leaf a copy of its grad, so that changing it changes no other."""

    @wraps(backward)
    def wrapped(root: Any, *args: Any, **settings: Any) -> Any:
        before, Walk.is_on = Walk.is_on, True
        try:
            result = backward(root, *args, **settings)
        finally:
            Walk.is_on = before
        nodes, seen = [root], {root}
        for node in nodes:
            for parent, _ in node.links:
                if parent not in seen:
                    seen.add(parent)
                    nodes.append(parent)
        is_mixed = len({node.data.dtype for node in nodes}) > 1
        for leaf in nodes:
            if not leaf.links and isinstance(leaf.grad, np.ndarray | np.generic):
                leaf.grad = np.array(leaf.grad, leaf.data.dtype if is_mixed else None, order="C")
        return result

    return wrapped


def names_the_difference(load_state_dict: Callable[..., None]) -> Callable[..., None]:
    """When `load_state_dict` refuses a state, say just what in it does not fit."""

    @wraps(load_state_dict)
    def wrapped(model: Any, state: dict[str, Any]) -> None:
        if isinstance(state, str):
            raise TypeError("Wanted a state dict, not a path. `load(path)` reads one.")
        try:
            return load_state_dict(model, state)
        except ValueError:
            same_shapes(dict(model.named_parameters()), state)
            raise

    return wrapped
