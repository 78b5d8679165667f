import numpy as np

from ember_cli.kit.checks import expect
from ember_cli.kit.generated import generated
from exercises.support.drawn_models import describe, drawn_model, dtypes_of, numbers_of
from exercises.support.keeping import Holder, taxi


def test_taxi():
    """The taxi's state dict holds its weight and its bias, as arrays."""
    expected = {"weight": np.array([[2.5]]), "bias": np.array([3.0])}
    expect("state_dict() of the line 2.5 * x + 3", taxi(2.5, 3).state_dict(), expected)


def test_inner_modules():
    """Parameters of inner modules are there, under their dotted names."""
    model = Holder(scale=[7], size=3, hidden=Holder(weight=[[1, 2, 3], [4, 5, 6]]))
    expected = {"scale": np.array([7]), "hidden.weight": np.array([[1, 2, 3], [4, 5, 6]])}
    expect("state_dict() of a model with an inner module", model.state_dict(), expected)


def test_copies():
    """A later step of training leaves the state dict as it was."""
    model = Holder(weight=[5, 8])
    state = model.state_dict()
    model.weight.data -= 1
    expect("the state dict, after a step on the model", state, {"weight": np.array([5, 8])})


def test_dtypes():
    """Each array has the dtype of its parameter."""
    state = Holder(small=np.ones(2, np.float32), large=np.ones(3, np.float64)).state_dict()
    dtypes = {name: str(getattr(array, "dtype", "no array")) for name, array in state.items()}
    expect("the dtypes in the state dict", dtypes, {"small": "float32", "large": "float64"})


def test_shared_parameter():
    """A parameter that is kept under two names is there under both."""
    model = Holder(first=[4, 9])
    model.second = model.first
    expected = {"first": np.array([4, 9]), "second": np.array([4, 9])}
    expect("state_dict() with one parameter under two names", model.state_dict(), expected)


@generated(cases=24)
def test_generated(draw):
    """It is right on many more models, before and after a step."""
    model, parameters = drawn_model(draw)
    what = describe(parameters)
    for when in ("at first", "after a step"):
        state, expected = model.state_dict(), numbers_of(parameters)
        expect(f"{what}\nstate_dict() {when}", state, expected)
        expect(f"{what}\nThe dtypes in state_dict()", dtypes_of(state), dtypes_of(expected))
        for parameter in set(parameters.values()):
            parameter.data -= 1
        expect(f"{what}\nThe state dict taken {when}, one step of -1 later", state, expected)
