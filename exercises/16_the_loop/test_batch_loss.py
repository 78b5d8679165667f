from ember.neurons import MLP, batch_loss
from ember_cli.kit.checks import call, expect, expect_slopes, require
from ember_cli.kit.generated import generated
from ember_cli.kit.values import show
from exercises.support.graph_checks import expect_value, require_value, state_of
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


def test_line():
    """Errors of 1 and -3 give a Value that holds 5."""
    loss = call(batch_loss, network([1, 1], [2.0, 0.0]), [[0.0], [1.0]], [1.0, -1.0]).result()
    expect_value("the loss for predictions [0, 2] and targets [1, -1]", loss, 5)


def test_one_example():
    """A batch of one example gives that example's squared error."""
    loss = call(batch_loss, network([1, 1], [2.0, 1.0]), ([3.0],), (4.0,)).result()
    expect_value("the loss for the prediction 7 and the target 4", loss, 9)


def test_hidden_layer():
    """Three examples of two inputs are scored through a hidden layer."""
    model = network(SIZES)
    expected = plain_loss(SIZES, numbers_of(model), ROWS, YS)
    expect_value("the loss on three examples", batch_loss(model, ROWS, YS), expected)


def test_slopes():
    """backward on the loss gives every knob its slope."""
    model = network(SIZES)
    loss = batch_loss(model, ROWS, YS)
    require_value("the loss", loss)
    loss.backward()
    expect_slopes(
        f"backward on the loss of a network of sizes {SIZES}",
        lambda knobs: plain_loss(SIZES, knobs, ROWS, YS),
        {"knobs": numbers_of(model)},
        {"knobs": [knob.grad for knob in knobs_of(model)]},
    )


def test_model_unchanged():
    """Finding the loss changes no knob's data or grad."""
    model = network([1, 1], [2.0, 1.0])
    for knob in knobs_of(model):
        knob.grad = 0.5
    batch_loss(model, [[3.0]], [4.0])
    after = [(knob.data, knob.grad) for knob in knobs_of(model)]
    expect("each knob's (data, grad) after batch_loss", after, [(2, 0.5), (1, 0.5)])


@generated(cases=15)
def test_generated(draw):
    """The loss and its slopes are right on many more batches."""
    sizes = [*draw_sizes(draw, most_layers=2)[:-1], 1]
    twins, (rows, ys) = Twins(draw, MLP, sizes), draw_batch(draw, sizes[0])
    what = f"the loss of {twins.draw_knobs()}, on the rows {show(rows)} and the targets {show(ys)}"
    before = state_of(knobs_of(twins.model))
    loss = call(batch_loss, twins.model, rows, ys).result()
    expected = draw.reference(batch_loss)(twins.twin, rows, ys)
    expect_value(what, loss, expected.data)
    require(state_of(knobs_of(twins.model)) == before, f"A knob was changed by finding {what}.")
    twins.expect_grads(what, loss, expected)
