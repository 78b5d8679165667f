import numpy as np

from ember.module import Parameter
from ember.optim import Adam
from ember_cli.kit.checks import expect, expect_float32, expect_no_loop
from ember_cli.kit.generated import generated
from exercises.support.optimiser_twins import Twins


def test_first_step():
    """Gradients of 100 and 5 both move their knob down by lr at first."""
    knobs = Parameter(np.array([1.0, 5.0]))
    knobs.grad = np.array([100.0, 5.0])
    Adam([knobs], lr=0.2).step()
    expect("[1, 5] after one step with lr 0.2", knobs.data, np.array([0.8, 4.8]), rel=1e-6)
    expect("The gradient after the step", knobs.grad, np.array([100.0, 5.0]))


def test_later_steps():
    """Later steps correct by the power t, and leave m and v uncorrected."""
    knob = Parameter(np.array([2.0]))
    optimizer = Adam([knob], lr=0.3, betas=(0.6, 0.8))
    place, m, v = 2.0, 0.0, 0.0
    for t, grad in enumerate([3.0, -7.0, 0.5], start=1):
        knob.grad = np.array([grad])
        optimizer.step()
        m, v = 0.6 * m + 0.4 * grad, 0.8 * v + 0.2 * grad**2
        place -= 0.3 * m / (1 - 0.6**t) / (v / (1 - 0.8**t)) ** 0.5
        what = f"Start 2, lr 0.3, betas (0.6, 0.8), gradients 3, -7, 0.5. After step {t}"
        expect(f"{what}: data", knob.data, np.array([place]), rel=1e-6)
        expect(f"{what}: the stored m", optimizer.means[knob], np.array([m]))
        expect(f"{what}: the stored v", optimizer.squares[knob], np.array([v]))


def test_eps():
    """eps is added after the root, and a gradient of 0 moves nothing."""
    knobs = Parameter(np.ones(2))
    knobs.grad = np.array([-3.0, 0.0])
    Adam([knobs], lr=1.0, eps=2.0).step()
    expect("[1, 1] after gradient [-3, 0], with lr 1 and eps 2", knobs.data, np.array([1.6, 1.0]))


def test_skipped():
    """A parameter with no gradient is skipped, and keeps its own count."""
    late, early = Parameter(np.array([1.0])), Parameter(np.array([5.0]))
    optimizer = Adam([late, early], lr=0.25)
    early.grad = np.array([2.0])
    optimizer.step()
    optimizer.step()
    expect("A knob at 1 whose grad is None, after two steps", late.data, np.array([1.0]))
    late.grad = np.array([-6.0])
    optimizer.step()
    expect("That knob after its first gradient, -6; lr 0.25", late.data, np.array([1.25]), rel=1e-6)
    expect(
        "A knob at 5 after three gradients of 2; lr 0.25", early.data, np.array([4.25]), rel=1e-6
    )


def test_whole_arrays():
    """It has no loop over elements, and float32 stays float32."""
    small, large = (Parameter(np.ones((size, size), np.float32)) for size in (2, 200))
    small.grad, large.grad = small.data.copy(), large.data.copy()
    expect_no_loop(Adam([small]).step, Adam([large]).step)
    expect_float32("A float32 parameter's data after a step", small.data)


@generated(cases=14)
def test_generated(draw):
    """It is right on many more runs of steps, with any settings."""
    betas = draw.choice([0.5, 0.25, 0.9, 0.0]), draw.choice([0.5, 0.75, 0.999])
    lr, eps = draw.choice([0.1, 0.5, 2]), draw.choice([1e-8, 0.5, 2.0])
    twins = Twins(draw, Adam, lr=lr, betas=betas, eps=eps)
    for _ in range(draw.count(2, 4)):
        twins.step("step")
