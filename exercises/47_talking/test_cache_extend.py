import numpy as np

from ember.caching import SPARE_ROOM, Cache
from ember_cli.kit.checks import call, expect, expect_float32, require
from ember_cli.kit.generated import generated


def positions(*numbers):
    """One text and one group, with one number for each position."""
    return np.array(numbers, float).reshape(1, 1, -1, 1)


def expect_extended(cache, old, keys, values):
    """Extend a cache that holds the pair `old`, or nothing. Returns the pair that it now holds."""
    held = (keys, values)
    if old is not None:
        held = tuple(np.concatenate(parts, axis=2) for parts in zip(old, held))
    count, new = held[0].shape[2], keys.shape[2]
    after = f"after adding {new} to {count - new} positions"
    result = call(cache.extend, keys, values).result()
    expect(f"The keys and the values {after}", result, held)
    expect(f"`length` {after}", cache.length, count)
    expect(f"The keys in use in `self.keys` {after}", cache.keys[:, :, :count], held[0])
    expect(f"The values in use in `self.values` {after}", cache.values[:, :, :count], held[1])
    return held


def test_first():
    """An empty cache stores one position, and returns it."""
    expect_extended(Cache(), None, positions(3), positions(30))


def test_more():
    """New positions go after the old, one at a time or several at once."""
    cache = Cache()
    held = expect_extended(cache, None, positions(3, 4), positions(30, 40))
    held = expect_extended(cache, held, positions(5), positions(50))
    expect_extended(cache, held, positions(6, 7, 8), positions(60, 70, 80))


def test_no_copies():
    """Old positions are not copied, and float32 stays float32."""
    cache, new = Cache(), np.ones((1, 2, 3, 4), np.float32)
    first, second = cache.extend(new, new), cache.extend(new, new)
    for name, before, after in zip(("keys", "values"), first, second):
        expect_float32(f"The {name} that were returned for float32 ones", after)
        require(
            np.shares_memory(before, after) and np.shares_memory(after, getattr(cache, name)),
            f"The old {name} were copied, though there was room after them.\n"
            f"Write into `self.{name}`, and return a slice of it.",
        )


def test_outgrows():
    """Nothing is lost when the given lines make more room."""
    cache, many = Cache(), positions(*range(SPARE_ROOM))
    held = expect_extended(cache, None, positions(7), positions(70))
    held = expect_extended(cache, held, many, -many)
    expect_extended(cache, held, positions(8), positions(80))


@generated(cases=12)
def test_generated(draw):
    """It is right for many more shapes, also after `length` is turned back."""
    batch, groups, size = (draw.count(1, 3) for _ in range(3))
    cache, held = Cache(), None
    for _ in range(draw.count(2, 3)):
        shape = batch, groups, draw.count(1, 3), size
        held = expect_extended(cache, held, draw.array(*shape), draw.array(*shape))
        if draw.chance(0.3):
            cache.length = draw.whole(0, cache.length)
            held = tuple(part[:, :, : cache.length] for part in held)
