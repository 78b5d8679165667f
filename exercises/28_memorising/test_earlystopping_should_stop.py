from ember.training import EarlyStopping
from ember_cli.kit.checks import expect
from ember_cli.kit.generated import generated
from ember_cli.kit.values import show


def expect_answers(patience, losses, expected):
    stopper = EarlyStopping(patience)
    answers = [stopper.should_stop(loss) for loss in losses]
    expect(f"The answers to the losses {losses}, with patience {patience}", answers, expected)


def test_two_bad_epochs():
    """With patience 2, the losses 5, 6, 7 stop at the 7."""
    expect_answers(2, [5, 6, 7], [False, False, True])


def test_new_best():
    """A new best, however slight, starts the wait afresh."""
    expect_answers(2, [0.9, 0.7, 0.8, 0.6999999, 0.75, 0.8], [False] * 5 + [True])


def test_against_the_best():
    """A loss is compared with the best so far, not with the one before."""
    expect_answers(3, [1, 9, 8, 7], [False, False, False, True])


def test_tie():
    """A loss equal to the best is not a new best."""
    expect_answers(1, [0.5, 0.25, 0.25], [False, False, True])


def test_past_the_limit():
    """The answer stays True past the patience, until a new best comes."""
    expect_answers(1, [2, 3, 4, 1], [False, True, True, False])


def test_attributes():
    """After the losses 4, 2, 3, 5, best is 2 and waited is 2."""
    stopper = EarlyStopping(patience=5)
    for loss in [4, 2, 3, 5]:
        stopper.should_stop(loss)
    expect("best after the losses 4, 2, 3, 5", stopper.best, 2)
    expect("waited after the losses 4, 2, 3, 5", stopper.waited, 2)


@generated(cases=40)
def test_generated(draw):
    """It is right on many more runs of losses, with any patience."""
    patience, losses = draw.count(1, 4), draw.numbers(draw.count(2) + draw.size)
    stopper, right = EarlyStopping(patience), draw.reference(EarlyStopping)(patience)
    for epoch, loss in enumerate(losses, start=1):
        what = f"after the losses {show(losses[:epoch])}, with patience {patience}"
        expect(f"The answer {what}", stopper.should_stop(loss), right.should_stop(loss))
        expect(f"best {what}", stopper.best, right.best)
        expect(f"waited {what}", stopper.waited, right.waited)
