from ember.module import Module, Parameter
from ember.nn import Sequential
from ember.tensor import Tensor
from ember_cli.kit.checks import call, expect, note, require
from ember_cli.kit.generated import generated


def module(**members):
    box = Module()
    vars(box).update(members)
    return box


def layer():
    return module(weight=Parameter([[1, 2]]), bias=Parameter([3]))


def expect_pairs(what, model, expected):
    pairs = call(model.named_parameters).result()
    if not isinstance(pairs, list):
        expect(f"named_parameters() of {what}", pairs, list(expected.items()))
    note([type(pair).__name__ for pair in pairs])
    require(
        all(isinstance(pair, tuple) and len(pair) == 2 for pair in pairs),
        "Each item in the list must be a tuple of two things: (name, parameter).",
    )
    expect(f"The names found in {what}", [name for name, _ in pairs], list(expected))
    for name, parameter in pairs:
        require(parameter is expected[name], f"{name} is not paired with the Parameter itself.")


def test_flat():
    """A layer lists its weight and its bias, in the order they were set."""
    model = layer()
    expect_pairs("a layer", model, {"weight": model.weight, "bias": model.bias})


def test_skipped():
    """Numbers, plain tensors and empty modules add nothing."""
    gain = Parameter([2])
    model = module(size=3, table=Tensor([1], requires_grad=True), bend=Module(), gain=gain)
    expect_pairs("a module with a number, a Tensor, a bend and a Parameter", model, {"gain": gain})
    expect_pairs("an empty module", Module(), {})


def test_nested():
    """An inner module's parameters get its name and a dot, and keep order."""
    hidden, gain = layer(), Parameter([2])
    expected = {"hidden.weight": hidden.weight, "hidden.bias": hidden.bias, "gain": gain}
    expect_pairs("a module with a layer, then a gain", module(hidden=hidden, gain=gain), expected)


def test_deep():
    """Parameters are found three modules down, and inside lists."""
    gain, shift = Parameter([2]), Parameter([5])
    model = module(shift=shift, blocks=[module(inner=module(last=module(gain=gain)))])
    expected = {"shift": shift, "blocks.0.inner.last.gain": gain}
    expect_pairs("a module with a shift and a list of blocks", model, expected)


def test_shared():
    """A parameter with two names is listed under both, on every call."""
    gain = Parameter([2])
    model = module(first=gain, second=gain)
    for what in ("a module that keeps one parameter twice", "the same module, asked again"):
        expect_pairs(what, model, {"first": gain, "second": gain})


class Gain(Parameter):
    pass


def grow(draw, parts):
    """Make a module of earlier parts. A part is its spelling, itself, and its named parameters."""
    members, spelled, found = {}, [], {}
    for name in draw.shuffled(["w", "b", "_inner", "layers"])[: draw.count(1, 3)]:
        listed = draw.chance(0.25)
        chosen = [draw.choice(parts[-2:] if draw.chance() else parts) for _ in range(1 + listed)]
        texts, things, insides = zip(*chosen)
        members[name] = draw.choice([list, tuple])(things) if listed else things[0]
        spelled.append(f"{name}=[{', '.join(texts)}]" if listed else f"{name}={texts[0]}")
        for place, inside in enumerate(insides):
            start = f".{name}.{place}" if listed else f".{name}"
            found |= {start + rest: parameter for rest, parameter in inside.items()}
    return f"Module({', '.join(spelled)})", module(**members), found


@generated(cases=30)
def test_generated(draw):
    """It is right on many more modules, with shared parts and later additions."""
    p, q, r = Parameter([1]), Gain([1]), Parameter([2])
    parts = [
        ("None", None, {}),
        ("Tensor([1])", Tensor([1], requires_grad=True), {}),
        ("{'n': 3}", {"n": 3}, {}),
        ("Sequential(Module(w=p))", Sequential(module(w=p)), {".0.w": p}),
        ("p", p, {"": p}),
        ("q", q, {"": q}),
    ]
    for _ in range(draw.count(1, 3)):
        parts.append(grow(draw, parts))
    text, model, found = parts[-1]
    what = f"{text},\nwhere p is a Parameter, and q is of a subclass of Parameter"
    expected = {name[1:]: parameter for name, parameter in found.items()}
    expect_pairs(what, model, expected)
    model.extra = r
    expect_pairs(f"{what},\nasked again with an extra Parameter", model, expected | {"extra": r})
