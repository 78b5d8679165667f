from ember.neurons import MLP, train_step
from ember_cli.kit.checks import call, expect, expect_slopes, require
from ember_cli.kit.generated import generated
from ember_cli.kit.values import show
from exercises.support.network_checks import (
    Twins,
    draw_batch,
    draw_sizes,
    knobs_of,
    network,
    numbers_of,
    plain_loss,
)

SIZES = [2, 2, 1]
ROWS, YS = [[1.5, -0.5], [0.25, 2.0], [-1.0, 0.75]], [1.0, -1.0, 2.5]


def expect_step(what, model, rate):
    before = numbers_of(model)
    train_step(model, ROWS, YS, rate)
    expect_slopes(
        f"{what} (each knob's fall, divided by the rate {rate})",
        lambda knobs: plain_loss(SIZES, knobs, ROWS, YS),
        {"knobs": before},
        {"knobs": [(old - new) / rate for old, new in zip(before, numbers_of(model))]},
    )


def test_line():
    """At rate 0.1, the example (2, 3) moves a line from 0, 0 to 1.2, 0.6."""
    model = network([1, 1], [0.0, 0.0])
    call(train_step, model, [[2.0]], [3.0], 0.1).result()
    what = "the weight and bias after a step from 0 and 0, with slopes -12 and -6, at rate 0.1"
    expect(what, numbers_of(model), [1.2, 0.6])


def test_returned_loss():
    """The result is the loss before the step, as a plain number."""
    call(train_step, network([1, 1], [2.0, 0.0]), [[0.0], [1.0]], [1.0, -1.0], 0.25).gives(5)


def test_every_knob():
    """Every knob of every layer moves against its slope, and stays a knob."""
    model = network(SIZES)
    before = knobs_of(model)
    expect_step("one step", model, 0.3)
    require(knobs_of(model) == before, "train_step replaced a knob with another Value.")


def test_second_step():
    """A second step uses only its own slopes."""
    model = network(SIZES)
    train_step(model, ROWS, YS, 0.05)
    expect_step("the second of two steps", model, 0.05)


def test_stale_grads():
    """Grads that were there before the call make no difference."""
    model = network(SIZES)
    for knob in knobs_of(model):
        knob.grad = 7.0
    expect_step("a step that began with every grad at 7", model, 0.2)


@generated(cases=14)
def test_generated(draw):
    """It takes the right step on many more batches, at many rates."""
    sizes = [*draw_sizes(draw, most_layers=2)[:-1], 1]
    twins, (rows, ys) = Twins(draw, MLP, sizes), draw_batch(draw, sizes[0])
    model, rate = twins.model, draw.choice([0, 0.001, 0.1, 0.5, 1, 2.0])
    if draw.chance(0.3):
        train_step(model, rows[:1], ys[:1], 0.1)  # Nothing may be left over from this step.
    what = f"a step of {twins.draw_knobs()}, at rate {rate}"
    what += f", on the rows {show(rows)} and the targets {show(ys)}"
    knobs = knobs_of(model)
    loss = call(train_step, model, rows, ys, rate).result()
    expected = draw.reference(train_step)(twins.twin, rows, ys, rate)
    expect(f"the result of {what}", loss, expected)
    expect(f"the knobs after {what}", numbers_of(model), numbers_of(twins.twin), rel=1e-5, tol=1e-6)
    require(knobs_of(model) == knobs, f"A knob is another Value after {what}.")
