"""Optimisers, which turn gradients into steps: lessons 24, 27 and 28.

An optimiser changes each parameter's `data`, which keeps its shape and
dtype. It never changes a gradient, and it has no loop over elements. A
parameter whose `grad` is None took no part in the loss: it is skipped, and
whatever the optimiser remembers about it stays as it is.
"""

from collections.abc import Iterable

import numpy as np

from .arrays import Array
from .guards import as_knobs, at_least, fractions, same_shapes
from .tensor import Tensor


class Optimizer:
    """What all optimisers share: the `parameters` to train, and the learning rate `lr`."""

    def __init__(self, parameters: Iterable[Tensor], lr: float) -> None:
        at_least(0, lr=lr)
        self.parameters = as_knobs(parameters)
        if not self.parameters:
            raise ValueError("There are no parameters to train. Are the model's knobs Parameters?")
        self.lr = lr

    def zero_grad(self) -> None:
        """Forget the gradients, or the next `backward` would add to them."""
        for parameter in self.parameters:
            parameter.grad = None

    def step(self) -> None:
        raise TypeError(f"{type(self).__name__} has no step method.")

    def zeros(self) -> dict[Tensor, Array]:
        """Return a fresh memory: a dict from each parameter to zeros of its shape and dtype."""
        return {parameter: np.zeros_like(parameter.data) for parameter in self.parameters}

    def state_dict(self) -> dict[str, Array]:
        """Return its settings and memories, ready for `save`, under names such as "means.0"."""
        state = {}
        for name, value in vars(self).items():
            if isinstance(value, dict):
                for place, parameter in enumerate(self.parameters):
                    state[f"{name}.{place}"] = np.array(value[parameter])
            elif isinstance(value, int | float | np.number):
                state[name] = np.array(value)
        return state

    def load_state_dict(self, state: dict[str, Array]) -> None:
        """Carry on from where the optimiser with that state dict was."""
        same_shapes(self.state_dict(), state)
        for key, array in state.items():
            name, _, place = key.partition(".")
            value = array.copy() if array.ndim else array.item()
            if place:
                getattr(self, name)[self.parameters[int(place)]] = value
            else:
                setattr(self, name, value)


class SGD(Optimizer):
    """Gradient descent. From lesson 27, it can also gather speed like a rolling ball."""

    def __init__(self, parameters: Iterable[Tensor], lr: float, momentum: float = 0.0) -> None:
        super().__init__(parameters, lr)
        at_least(0, momentum=momentum)
        self.momentum = momentum
        self.velocities = self.zeros()

    def direction(self, parameter: Tensor) -> Array:
        """Return the way uphill for a parameter. Without momentum, that is just its gradient."""
        return self.update_velocity(parameter) if self.momentum else parameter.grad

    def step(self) -> None:
        """Take one step of gradient descent on all of `self.parameters`, at the rate `self.lr`.

        `self.direction(parameter)` stands in for the gradient: ask for
        each direction once. At a rate of 0.1, a knob at 2 whose direction
        is -6 ends at 2.6. Skip a parameter whose `grad` is None. Leave
        every `grad` as it is.
        """
        # --- gap L24.SGD.step ---
        raise NotImplementedError("Move each parameter that has a gradient one step downhill.")
        # --- end ---

    def update_velocity(self, parameter: Tensor) -> Array:
        """Bring a parameter's entry in `self.velocities` up to date, and return the new velocity.

        `self.momentum` is the fraction of a velocity that survives a step.
        With 0.5, the gradients 8, 2, -5 give the velocities 8, 6, -2. The
        parameter has a gradient, and is not changed.
        """
        # --- gap L27.SGD.update_velocity ---
        raise NotImplementedError("Bring a parameter's velocity up to date, and return it.")
        # --- end ---


class Adam(Optimizer):
    """Steps of about `lr` for every knob, whether its gradients are large or small.

    Attributes:
        means: For each parameter, a running average m of its gradient.
        squares: For each parameter, a running average v of its gradient
            squared.
        counts: For each parameter, the number t of gradients that those
            averages have taken in.
    """

    def __init__(
        self,
        parameters: Iterable[Tensor],
        lr: float = 1e-3,
        betas: tuple[float, float] = (0.9, 0.999),
        eps: float = 1e-8,
    ) -> None:
        super().__init__(parameters, lr)
        self.beta1, self.beta2 = betas
        fractions(beta1=self.beta1, beta2=self.beta2)
        at_least(0, eps=eps)
        self.eps = eps
        self.means = self.zeros()
        self.squares = self.zeros()
        self.counts = dict.fromkeys(self.parameters, 0)

    def update_averages(self, parameter: Tensor) -> None:
        """Take a parameter's gradient into its entries in `means`, `squares` and `counts`.

        `beta1` is the fraction of itself that m keeps, and `beta2` the
        fraction that v keeps. With 0.9 and 0.999, a first gradient of 4
        makes m 0.4, v 0.016 and t 1. A second 4 makes m 0.76. The
        parameter has a gradient, and is not changed here.
        """
        # --- gap L27.Adam.update_averages ---
        raise NotImplementedError("Take one gradient into a parameter's two running averages, and count it.")
        # --- end ---

    def step(self) -> None:
        """For each parameter whose `grad` is not None, update its averages and take Adam's step.

        A knob goes against its average gradient, and moves `lr` if that
        average is as large as its gradients' usual size. Both averages get
        bias correction, for this step only: m and v stay stored as they
        are. `eps` is added to the usual size, outside any root.

        With lr 0.3 and both betas 0.5, the gradients 3 and then -3 move a
        knob down by 0.3 and then up by 0.1, apart from the tiny effect of
        `eps`.
        """
        # --- gap L27.Adam.step ---
        raise NotImplementedError("Take Adam's step for each parameter that has a gradient.")
        # --- end ---


class AdamW(Adam):
    """Adam with weight decay: a steady pull of every knob towards 0."""

    def __init__(
        self,
        parameters: Iterable[Tensor],
        lr: float = 1e-3,
        betas: tuple[float, float] = (0.9, 0.999),
        eps: float = 1e-8,
        weight_decay: float = 0.01,
    ) -> None:
        super().__init__(parameters, lr, betas, eps)
        at_least(0, weight_decay=weight_decay)
        self.weight_decay = weight_decay

    def step(self) -> None:
        self.decay_weights()
        super().step()

    def decay_weights(self) -> None:
        """Shrink the `data` of each parameter towards 0, by one step of weight decay.

        The fraction lost is in proportion to both `lr` and `weight_decay`.
        With 0.01 and 3, the knobs 2 and -10 become 1.94 and -9.7. Skip a
        parameter whose `grad` is None. Leave every `grad` as it is.
        """
        # --- gap L28.AdamW.decay_weights ---
        raise NotImplementedError("Shrink every parameter that has a gradient a little way towards 0.")
        # --- end ---
