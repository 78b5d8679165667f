from ember_cli.kit.checks import call, expect, note, require
from ember_cli.kit.generated import generated
from exercises.support.graph_checks import require_values, state_of
from exercises.support.network_checks import draw_sizes, knobs_of, network, numbers_of


def parameters_of(model):
    count = len(knobs_of(model))
    parameters = call(model.parameters).result()
    note(parameters)
    require_values("the result of MLP.parameters", parameters, count)
    return parameters


def test_one_neuron():
    """A network of one neuron lists its two weights, and then its bias."""
    parameters = parameters_of(network([2, 1], [3.0, -1.0, 0.5]))
    got = [parameter.data for parameter in parameters]
    expect("the parameters' data, for weights [3, -1] and bias 0.5", got, [3, -1, 0.5])


def test_order():
    """The 30 knobs of [2, 3, 4, 1] come layer by layer, neuron by neuron."""
    numbers = list(range(1, 31))
    got = [parameter.data for parameter in parameters_of(network([2, 3, 4, 1], numbers))]
    expect("the parameters' data, when the knobs hold 1 to 30 in order", got, numbers)


def test_own_values():
    """The list holds the network's own Values, not copies."""
    model = network([2, 2, 1])
    own = knobs_of(model)
    require(parameters_of(model) == own, "The list holds Values that are not the network's own.")


def test_new_list():
    """Each call makes a new list, and leaves the network as it was."""
    model = network([2, 2, 1])
    before = numbers_of(model)
    first, second = parameters_of(model), parameters_of(model)
    require(first is not second, "Two calls returned the very same list.")
    expect("the network's knobs after two calls", numbers_of(model), before)


@generated(cases=25)
def test_generated(draw):
    """It lists the knobs of many more networks, also knobs that are equal."""
    sizes = draw_sizes(draw, most_layers=5)
    model = network(sizes)
    knobs = knobs_of(model)
    for knob in knobs:
        knob.data, knob.grad = draw.numbers(2)
    what, before = f"parameters(), for the sizes {sizes}", state_of(knobs)
    for turn in (what, f"a second call of {what}"):
        parameters = call(model.parameters).result()
        expect(f"the network's own Values, in order, from {turn}", parameters, knobs)
        parameters.clear()  # The list is the caller's to change.
        require(state_of(knobs_of(model)) == before, f"The network was changed by {turn}.")
