import numpy as np

from ember.module import Module
from ember_cli.kit.checks import call, expect, expect_float32, note, require
from ember_cli.kit.generated import generated
from ember_cli.kit.values import show
from exercises.support.drawn_models import describe, drawn_array, drawn_model, dtypes_of, numbers_of
from exercises.support.keeping import Holder, taxi


def floats(numbers):
    return np.array(numbers, np.float32)


def refuses(states):
    """Each state must raise ValueError, and leave a model of shapes (2,) and (2, 3) at zero."""
    complaints = []
    for fault, shapes in states.items():
        model = Holder(a=np.zeros(2), b=np.zeros((2, 3)))
        try:
            model.load_state_dict({name: np.ones(shape) for name, shape in shapes.items()})
        except ValueError:
            changed = model.a.data.any() or model.b.data.any()
            complaint = "was refused, but the model has changed" if changed else ""
        else:
            complaint = "was accepted. It should raise a ValueError"
        note(complaint)
        complaints += [f"A state with {fault} {complaint}."] if complaint else []
    require(not complaints, "\n".join(complaints))


def test_taxi():
    """A blank taxi takes in a weight of 2.5 and a bias of 3."""
    model = taxi(0, 0)
    call(model.load_state_dict, {"weight": floats([[2.5]]), "bias": floats([3])}).result()
    expect("the weight after loading", model.weight.data, floats([[2.5]]))
    expect("the bias after loading", model.bias.data, floats([3]))


def test_by_name():
    """Arrays are matched by name, in any order and at any depth."""
    model = Holder(scale=[1, 1], hidden=Holder(bias=[2, 2]))
    model.load_state_dict({"hidden.bias": floats([5, 6]), "scale": floats([7, 9])})
    expect("scale after loading", model.scale.data, floats([7, 9]))
    expect("hidden.bias after loading", model.hidden.bias.data, floats([5, 6]))


def test_own_memory():
    """Parameters stay the same objects, and share no memory with the state."""
    model, state = Holder(weight=[0, 0]), {"weight": floats([5, 8])}
    held = model.weight
    model.load_state_dict(state)
    require(model.weight is held, "model.weight is a new object. An optimiser holds the old one.")
    held.data -= 1
    expect("the state's array, after a step on the model", state["weight"], floats([5, 8]))


def test_dtype():
    """Each parameter keeps its dtype, whatever the dtype of the state."""
    model = Holder(small=floats([0]), large=np.zeros(1))
    model.load_state_dict({"small": np.array([0.5]), "large": floats([0.25])})
    expect_float32("a float32 parameter, after loading float64", model.small.data)
    expect("a float64 parameter, after loading float32", str(model.large.data.dtype), "float64")


def test_wrong_names():
    """A missing or extra name raises ValueError and changes nothing."""
    refuses(
        {
            "a missing name": {"a": (2,)},
            "an extra name": {"a": (2,), "b": (2, 3), "c": (1,)},
            "one name in place of another": {"a": (2,), "c": (2, 3)},
        }
    )


def test_wrong_shapes():
    """A wrong shape raises ValueError and changes nothing."""
    refuses(
        {
            "the shape (3, 2) for (2, 3)": {"a": (2,), "b": (3, 2)},
            "the shape (3,) for (2, 3)": {"a": (2,), "b": (3,)},
            "the shape (1,) for (2,)": {"a": (1,), "b": (2, 3)},
        }
    )


def spoilt(draw, state):
    """The state with one fault: a name too many or too few, or a shape that is nearly right."""
    if not state or draw.chance(0.25):
        return state | {draw.choice(["extra", "weight.extra"]): floats([1])}
    name = draw.choice(list(state))
    if draw.chance(0.25):
        return {other: array for other, array in state.items() if other != name}
    array = state[name]
    near = [array[None], array[..., None], array.T, array.ravel(), array[:1], array[..., :1]]
    return state | {name: draw.choice([other for other in near if other.shape != array.shape])}


def test_no_parameters():
    """A model with no parameters refuses a state that holds one."""
    call(Module().load_state_dict, {"weight": np.zeros(2)}).raises(ValueError)


@generated(cases=40)
def test_generated(draw):
    """Many more models refuse a faulty state, and take in a good one."""
    model, parameters = drawn_model(draw)
    what, before = describe(parameters), numbers_of(parameters)
    arrays = {parameter: drawn_array(draw, parameter.shape) for parameter in parameters.values()}
    state = {name: arrays[parameters[name]] for name in draw.shuffled(list(parameters))}

    faulty, refused = spoilt(draw, state), False
    try:
        model.load_state_dict(dict(faulty))
    except ValueError:
        refused = True
    require(refused, f"{what}\naccepted {show(faulty)}\nIt should raise a ValueError.")
    expect(f"{what}\nafter refusing {show(faulty)}", numbers_of(parameters), before)

    expected = {name: state[name].astype(array.dtype) for name, array in before.items()}
    call(model.load_state_dict, state).result()
    what, after = f"{what}\nafter loading {show(state)}", numbers_of(parameters)
    expect(what, after, expected)
    expect(f"{what}\nThe dtypes", dtypes_of(after), dtypes_of(before))
    for name, parameter in parameters.items():
        shared = np.shares_memory(parameter.data, state[name])
        require(not shared, f"{what}\n{name} shares its memory with the state.")
