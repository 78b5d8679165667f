"""What every layer and model has in common: lesson 23, and state dicts from lesson 32."""

from collections.abc import Iterator
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array
from .tensor import Tensor
from .wrappers import names_the_difference


class Parameter(Tensor):  # The brackets say: a Parameter is a Tensor, and has all its methods.
    """A knob: a tensor that training may change."""

    def __init__(self, data: ArrayLike) -> None:
        super().__init__(data, requires_grad=True)  # `super()` reaches Tensor's own method.


class Module:
    """A function with knobs. It keeps parameters and smaller modules in its attributes.

    A new kind of module sets those attributes in `__init__`, and does its
    work in `forward`.
    """

    training = True  # Some layers act one way in training and another in use: see lesson 28.

    def forward(self, *inputs: Any, **settings: Any) -> Tensor:
        raise TypeError(f"{type(self).__name__} has no forward method.")

    def __call__(self, *inputs: Any, **settings: Any) -> Tensor:
        """Let a module be called like a function: `model(x)`."""
        return self.forward(*inputs, **settings)

    def members(self) -> dict[str, object]:
        """Return this module's own attributes by name, in the order in which they were set.

        A list or tuple is spread out: `self.gates = [a, b]` gives "gates.0" and
        "gates.1". So are the modules and parameters in a dict, or in a list of
        lists.
        """
        members: dict[str, object] = {}
        for name, value in vars(self).items():
            if isinstance(value, list | tuple):
                members.update({f"{name}.{place}": item for place, item in enumerate(value)})
            else:
                members[name] = value
        return members | {
            path: part for name, value in members.items() for path, part in _inside(name, value)
        }

    def named_parameters(self) -> list[tuple[str, Parameter]]:
        """Return a (name, parameter) pair for each parameter in this module, however deep.

        A name is the way to the parameter through `members()`, with dots
        between the steps. A module with the members `gain`, a `Parameter`,
        and `hidden`, a `Linear`, gives the names "gain", "hidden.weight"
        and "hidden.bias". The order is that of the members.

        Only a `Parameter` counts: a plain `Tensor` does not. The pairs
        hold the parameters themselves, not copies; one that is kept under
        two names is listed under both.
        """
        # --- gap L23.Module.named_parameters ---
        raise NotImplementedError("List a (name, parameter) pair for every parameter, however deep.")
        # --- end ---

    def parameters(self) -> list[Parameter]:
        """Return every parameter in this module, each once. (A dict's keys never repeat.)"""
        return list(dict.fromkeys(parameter for _, parameter in self.named_parameters()))

    def zero_grad(self) -> None:
        """Forget the gradients of all its parameters."""
        for parameter in self.parameters():
            parameter.grad = None

    def train(self, mode: bool = True) -> Self:
        """Set `training` on this module and on every module inside it."""
        if mode not in (True, False):
            raise TypeError(f"The mode is True or False, not {mode!r}.")
        self.training = mode
        for member in self.members().values():
            if isinstance(member, Module):
                member.train(mode)
        return self

    def eval(self) -> Self:
        """Get ready to be used, not trained."""
        return self.train(False)

    def double(self) -> Self:
        """Turn every parameter into float64: slower, but exact enough to measure slopes."""
        for parameter in self.parameters():
            parameter.data = parameter.data.astype(np.float64)
        return self

    def state_dict(self) -> dict[str, Array]:
        """Return all that the model has learnt: a dict from each parameter's name to its numbers.

        The names are those of `named_parameters`. A `Linear` for the line
        2x + 1 gives the arrays [[2]] under "weight" and [1] under "bias",
        each in its parameter's dtype. Whatever happens to the model later
        leaves them as they are, and the other way round.
        """
        # --- gap L32.Module.state_dict ---
        raise NotImplementedError("Return a snapshot of every parameter's numbers, by name.")
        # --- end ---

    @names_the_difference
    def load_state_dict(self, state: dict[str, Array]) -> None:
        """Copy the numbers of a state dict into this model's parameters, matching them by name.

        Each parameter stays the same `Parameter` object, since an
        optimiser may be holding it. It keeps its dtype, and shares no
        memory with `state`.

        Raises:
            ValueError: If a name is missing, a name is extra, or a shape
                differs. The model is then left wholly unchanged.
        """
        # --- gap L32.Module.load_state_dict ---
        raise NotImplementedError("Take in a state dict, or refuse it and change nothing.")
        # --- end ---

    # No lesson needs the rest of this file.

    def __setattr__(self, name: str, value: object) -> None:
        """Refuse to put anything else in a parameter's place, where it would stop being trained."""
        if isinstance(vars(self).get(name), Parameter) and not isinstance(value, Parameter):
            raise TypeError(
                f"{name} is a Parameter. Change its `data`, or give it a new Parameter."
            )
        super().__setattr__(name, value)

    def __repr__(self) -> str:
        """Show the module's settings and the shapes of its knobs, and under them its modules."""
        own, inner = [], []
        for name, member in self.members().items():
            if isinstance(member, Module):
                inner.append(f"\n({name}): {member!r}".replace("\n", "\n  "))
            elif isinstance(member, Parameter):
                own.append(f"{name} of shape {member.shape}")
            elif isinstance(member, int | float) and name != "training":
                own.append(f"{name}={member}")
        ending = "\n)" if inner else ")"
        return f"{type(self).__name__}({', '.join(own)}{''.join(inner)}{ending}"


def _inside(name: str, value: object) -> Iterator[tuple[str, object]]:
    """Yield the modules and parameters in a list, a tuple or a dict, each with its path."""
    if isinstance(value, list | tuple | dict):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            if isinstance(item, Module | Parameter):
                yield f"{name}.{key}", item
            yield from _inside(f"{name}.{key}", item)
