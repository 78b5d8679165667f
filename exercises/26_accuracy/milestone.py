"""Train a network to read 8x8 digits, and count its mistakes on pictures that it never saw."""

import numpy as np

from ember.losses import cross_entropy
from ember.metrics import accuracy, confusion_matrix
from ember.nn import ReLU
from ember.optim import SGD
from ember.tensor import Tensor
from ember_cli.kit.milestone import Outcome, Run
from exercises.support.blowing_up import refusing_a_blow_up
from exercises.support.digits import draw_results, split
from exercises.support.stepping import batch_for_each_step, fit_batch, network


@refusing_a_blow_up()
def train(run: Run) -> Outcome:
    rng = np.random.default_rng(run.seed)
    train_x, train_y, test_x, test_y = split()
    inputs = Tensor(train_x)
    model = network(run, 64, 10, ReLU, rng)
    optimizer = SGD(model.parameters(), run.options["rate"])
    for _, batch in batch_for_each_step(run, inputs, train_y, rng):
        run.loss(fit_batch(model, cross_entropy, optimizer, batch))

    logits = model(Tensor(test_x)).data
    return Outcome(
        value=float(accuracy(logits, test_y)),
        target=0.95,
        picture=draw_results(confusion_matrix(logits, test_y), test_x, test_y, logits),
    )
