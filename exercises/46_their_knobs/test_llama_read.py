import numpy as np

from ember_cli.kit.checks import expect, expect_float32, expect_no_loop, note, require
from ember_cli.kit.generated import generated
from ember_cli.kit.values import show
from exercises.support.attention_twins import expect_same
from exercises.support.small_llamas import TABLE, StandIn, llama, twins
from exercises.support.transformers import data_of, expect_all_reached, weighted_backward


def with_stand_ins(*added):
    model = llama(layers=len(added), tied=False).double()
    model.embedding.data = np.array(TABLE)
    model.blocks = [StandIn(number) for number in added]
    return model


def expect_normed(what, got, rows):
    rows = np.array(rows, float)
    normed = rows / np.sqrt((rows**2).mean(-1, keepdims=True) + 1e-5)
    expect(f"{what}, with the embedding {TABLE}", data_of(got), normed, rel=1e-7)


def given_to(model, name):
    """What each block got as that argument."""
    counts = [len(block.calls) for block in model.blocks]
    expect("How often each block was called", counts, [1] * len(counts))
    return [block.calls[0][name] for block in model.blocks]


def test_no_blocks():
    """With no blocks, each id gives its row of `embedding`, normed."""
    got = with_stand_ins().read(np.array([[1, 0, 1]]))
    expect_normed("read([[1, 0, 1]])", got, [[[0, 2], [1, 0], [0, 2]]])


def test_in_order():
    """Each block reads what the one before it made, and the norm comes last."""
    got = with_stand_ins(1, 5).read(np.array([[0, 1]]))
    expect_normed("read([[0, 1]]) through 2x + 1 and then 2x + 5", got, [[[11, 7], [7, 15]]])


def test_angles_and_mask():
    """Every block is handed the angles and the mask."""
    model = with_stand_ins(1, 5)
    model.read(np.array([[0, 1]]))
    angles, mask = np.array([[0.0], [1.0]]), np.array([[0, -np.inf], [0, 0]])
    expect("The angles that 2 blocks got for 2 ids", given_to(model, "angles"), [angles] * 2)
    expect("The masks that 2 blocks got for 2 ids", given_to(model, "mask"), [mask] * 2)


def test_memories():
    """Every block is handed its own item of `memories`."""
    model = with_stand_ins(1, 5, 2)
    caches = model.new_caches()
    model.read(np.array([[0, 1]]), caches)
    for place, got in enumerate(given_to(model, "cache")):
        note(got is None)
        require(got is caches[place], f"Block {place} should be handed memories[{place}].")


def test_later_in_a_text():
    """The angles and the mask are the given ones, which may start later on."""
    model = with_stand_ins(1)
    (cache,) = model.new_caches()
    cache.length = 7
    model.read(np.array([[2]]), [cache])
    expect("The angles for one id at position 7", given_to(model, "angles"), [np.array([[7.0]])])
    expect("The mask for one id, which may see all before it", given_to(model, "mask"), [None])


def test_gradients():
    """Gradients reach the norm and, through the blocks, the embedding."""
    model = llama(layers=1)
    model.blocks = [StandIn(1)]
    weighted_backward(model.read(np.array([[2, 0, 2]])))
    expect_all_reached(model)


def test_whole_arrays():
    """The rows are float32, with no loop over texts or positions."""
    model, small, large = llama(), np.ones((1, 2), int), np.ones((120, 32), int)
    expect_float32("The rows of a float32 model", data_of(model.read(small)))
    expect_no_loop(lambda: model.read(small), lambda: model.read(large))


@generated(cases=3)
def test_generated(draw):
    """Rows and gradients are right for more texts, and with a real block."""
    sizes = {"width": draw.count(2, 4), "layers": int(draw.size > 3), "tied": draw.chance()}
    mine, theirs = twins(draw, **sizes)
    ids = np.random.default_rng(draw.seed()).integers(3, size=(draw.count(1, 3), draw.count(1, 4)))
    what = f"read({show(ids)}), for a Llama with {sizes} and random knobs"
    knobs = [dict(model.named_parameters()) for model in (mine, theirs)]
    del knobs[1]["output"]
    expect_same(draw, what, mine.read(ids.copy()), theirs.read(ids), *knobs)
