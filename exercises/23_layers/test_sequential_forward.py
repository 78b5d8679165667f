from ember.module import Module
from ember.nn import Sequential
from ember_cli.kit.checks import require
from ember_cli.kit.generated import generated
from exercises.support.operations import expect_like_reference
from exercises.support.probes import expect_gradient, expect_values, leaf


class Add(Module):
    def __init__(self, amount):
        self.amount = amount

    def forward(self, x):
        return x + self.amount


class Triple(Module):
    def forward(self, x):
        return x * 3


class AddThenNegate(Add):
    def __call__(self, x):
        return -self.forward(x)


def test_two_layers():
    """Adding 1 and then tripling turns 4 into 15."""
    expect_values("Add 1, then triple,", Sequential(Add(1), Triple()).forward, [4], [15])


def test_many_layers():
    """Every layer runs once and in order, each time the model is used."""
    triple = Triple()
    model = Sequential(triple, Add(2), Sequential(triple, Add(-5)))
    expect_values("Triple, add 2, triple, subtract 5,", model.forward, [1, 0], [10, 1])
    expect_values("The same model, used again", model.forward, [2], [19])


def test_no_layers():
    """With no layers, x itself comes back."""
    x = leaf([4])
    require(Sequential().forward(x) is x, "Sequential().forward(x) did not return x itself.")


def test_called():
    """A layer is called as layer(x), so that its __call__ runs."""
    model = Sequential(AddThenNegate(1), Add(20))
    expect_values("Add 1, negate in __call__, then add 20,", model.forward, [4], [15])


def test_gradient():
    """The gradient comes back through all the layers."""
    model = Sequential(Triple(), Add(1), Triple())
    expect_gradient("triple, add 1, triple", model.forward, lambda x: 9 * x + 3, [1, 2])


@generated(cases=12)
def test_generated(draw):
    """It is right for many more rows of layers, short and long."""
    amount = draw.positive()
    kinds = {
        "triple": Triple(),
        f"add {amount}": Add(amount),
        "add 1 and negate": AddThenNegate(1),
        "an empty Sequential": Sequential(),
    }
    names = [draw.choice(list(kinds)) for _ in range(draw.whole(1, 3 * draw.size))]
    layers = [kinds[name] for name in names]
    model = Sequential(*layers).train(draw.chance())
    reference = draw.reference(Sequential)(*layers)
    what = f"forward(x) through the layers [{', '.join(names)}]"
    x = draw.array(*draw.shape(0, 2))
    expect_like_reference(draw, what, lambda x: model.forward(x), lambda x: reference(x), x=x)
