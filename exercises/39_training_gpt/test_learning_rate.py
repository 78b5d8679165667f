from ember.pretraining import learning_rate
from ember_cli.kit.checks import call
from ember_cli.kit.generated import generated


def test_climb():
    """Four steps of warm-up to a peak of 2 give 0.5, 1, 1.5 and 2."""
    for step, rate in enumerate([0.5, 1, 1.5, 2]):
        call(learning_rate, step, steps=10, warmup=4, peak=2).gives(rate)


def test_fall():
    """The fall follows a cosine, from the peak down to 0."""
    for step, rate in (7, 1), (6, 1.5), (8, 0.5), (4, 2), (10, 0):
        call(learning_rate, step, steps=10, warmup=4, peak=2).gives(rate)


def test_floor():
    """A floor raises the end of the fall, and leaves the climb alone."""
    for step, rate in (60, 2), (20, 3), (100, 1), (4, 0.75):
        call(learning_rate, step, steps=100, warmup=20, peak=3, floor=1).gives(rate)


def test_past_the_end():
    """After the last step, the rate stays at the floor."""
    for step in 13, 11, 50:
        call(learning_rate, step, steps=10, warmup=4, peak=2, floor=0.25).gives(0.25)


def test_no_warmup():
    """With no warm-up, the first step is at the peak."""
    for step, rate in (0, 0.5), (1, 0.375):
        call(learning_rate, step, steps=3, warmup=0, peak=0.5).gives(rate)


@generated(cases=60)
def test_generated(draw):
    """It is right on many more schedules, at the steps where they turn too."""
    steps = draw.whole(1, draw.choice([3, 10, 10 * draw.size**3]))
    warmup = draw.choice([0, steps - 1, draw.whole(0, steps - 1), draw.whole(0, steps - 1)])
    peak = draw.positive() * draw.choice([1, 0.001])
    floor = draw.choice([{}, {"floor": peak * draw.whole(0, 4) / 4}])
    for step in max(warmup - 1, 0), warmup, draw.whole(0, steps), steps - 1, draw.count(steps):
        rate = draw.reference(learning_rate)(step, steps, warmup, peak, **floor)
        call(learning_rate, step, steps, warmup, peak, **floor).gives(rate)
