from ember.basics import predict_linear
from ember_cli.kit.checks import call
from ember_cli.kit.generated import generated
from exercises.support.plain_inputs import any_unit, number, sequence


def test_one_ride():
    """The row [4, 2] with weights [1.5, 1] and bias 2 predicts 10."""
    call(predict_linear, [4, 2], [1.5, 1], 2).gives(10)


def test_zero_row():
    """A row of zeros predicts the bias."""
    call(predict_linear, [0, 0, 0], [5, -2, 9], 4.5).gives(4.5)


def test_one_feature():
    """With one feature, the model is a line."""
    call(predict_linear, [3], [2.5], -1).gives(6.5)


def test_four_features():
    """Four features of either sign work, in tuples too."""
    call(predict_linear, (3, -1, 2, 0.125), (-2, 4, 0.5, 3), -7).gives(-15.625)


@generated(cases=40)
def test_generated(draw):
    """It is right on many more rows and weights."""
    features, unit = draw.count(), any_unit(draw)
    row = sequence(draw, features)
    weights, bias = sequence(draw, features, unit), number(draw, unit)
    prediction = draw.reference(predict_linear)(row, weights, bias)
    call(predict_linear, row, weights, bias).gives(prediction, tol=1e-9 * unit)
