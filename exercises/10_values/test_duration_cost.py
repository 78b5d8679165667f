from ember.duration import Duration
from ember_cli.kit.checks import expect
from ember_cli.kit.generated import generated


def expect_cost(hours, minutes, price, cost):
    wait, what = Duration(hours, minutes), f"Duration({hours}, {minutes})"
    expect(f"{what}.cost({price})", wait.cost(price), cost)
    expect(f"The total of {what}, after cost({price})", wait.total, 60 * hours + minutes)
    expect(f"A second call of {what}.cost({price})", wait.cost(price), cost)


def test_whole_hours():
    """Two hours at 20 an hour cost 40."""
    expect_cost(2, 0, 20, 40)


def test_part_of_an_hour():
    """An hour and a half at 20 costs 30, and a quarter of an hour at 10 costs 2.5."""
    expect_cost(1, 30, 20, 30)
    expect_cost(0, 15, 10, 2.5)


def test_another_price():
    """One Duration can be asked about one price and then another."""
    wait = Duration(0, 30)
    wait.cost(20)
    expect("Duration(0, 30).cost(8), after cost(20)", wait.cost(8), 4)


@generated(cases=30)
def test_generated(draw):
    """It is right on many more lengths of time and prices."""
    hours, minutes, price = abs(draw.number()), 7 * abs(draw.number()), abs(draw.number())
    expect_cost(hours, minutes, price, (hours + minutes / 60) * price)
