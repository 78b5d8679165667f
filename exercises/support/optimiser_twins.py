"""An optimiser and the reference one, fed the same generated gradients: lessons 27 and 28."""

import numpy as np

from ember.module import Parameter
from ember_cli.kit.checks import expect
from ember_cli.kit.values import show

__tracebackhide__ = True

MEMORIES = ("velocities", "means", "squares", "counts")


class Twins:
    """Two optimisers of one kind, `yours` and `right`, each with its own copy of the parameters."""

    def __init__(self, draw, kind, **settings):
        starts = [draw.array(*draw.shape(1, 2)) for _ in range(draw.count(1, 3))]
        self.draw = draw
        self.yours = kind([Parameter(start.copy()) for start in starts], **settings)
        self.right = draw.reference(kind)([Parameter(start.copy()) for start in starts], **settings)
        spelled = ", ".join(f"{name}={show(value)}" for name, value in settings.items())
        self.story = f"{kind.__name__}({show(starts)}, {spelled})"

    def step(self, method):
        """Give some of the parameters a gradient, and call a method that goes through them all."""
        grads = self._set_grads([self.draw.chance(0.75) for _ in self.right.parameters])
        self.story += f"\n{method}() with the grads {show(grads)}"
        getattr(self.yours, method)()
        getattr(self.right, method)()
        self._compare()

    def update(self, method):
        """Give every parameter a gradient, and call a method on one. Return both results."""
        grads = self._set_grads([True for _ in self.right.parameters])
        place = self.draw.whole(0, len(grads) - 1)
        self.story += f"\n{method}(parameters[{place}]) with the grad {show(grads[place])}"
        got = getattr(self.yours, method)(self.yours.parameters[place])
        expected = getattr(self.right, method)(self.right.parameters[place])
        self._compare()
        return got, expected

    def _set_grads(self, used):
        for yours, right, is_used in zip(self.yours.parameters, self.right.parameters, used):
            grad = np.zeros(right.shape) if self.draw.chance(0.2) else self.draw.array(*right.shape)
            yours.grad, right.grad = (grad.copy(), grad) if is_used else (None, None)
        return [right.grad for right in self.right.parameters]

    def _compare(self):
        memories = [name for name in MEMORIES if hasattr(self.right, name)]
        for place, (yours, right) in enumerate(zip(self.yours.parameters, self.right.parameters)):
            what = f"{self.story}\nAfter that, parameters[{place}]"
            expect(f"{what}.data", yours.data, right.data, tol=1e-9)
            expect(f"{what}.grad", yours.grad, right.grad)
            for name in memories:
                got, expected = getattr(self.yours, name)[yours], getattr(self.right, name)[right]
                expect(f"{what}'s entry in {name}", got, expected, tol=1e-9)
