import struct

import numpy as np

from ember.weights import widen_bfloat16
from ember_cli.kit.checks import call, expect_no_loop, note, require
from ember_cli.kit.generated import generated


def expect_widened(bits, numbers):
    widening = call(widen_bfloat16, np.array(bits, np.uint16))
    got = widening.gives(np.array(numbers, float), rel=0, tol=0)
    require(got.dtype == np.float32, f"The result should be float32, and it is {got.dtype}.")


def test_two_numbers():
    """16256 is 1.0, and 49184 is -2.5."""
    note(bool(np.any(call(widen_bfloat16, np.array([16256, 49184], np.uint16)).result())))
    expect_widened([16256, 49184], [1, -2.5])


def test_shape():
    """The shape is kept, and so is the last of the 16 bits."""
    expect_widened(
        [[0, 16256, 16257], [16192, 16457, 48896]], [[0, 1, 1.0078125], [0.75, 3.140625, -0.5]]
    )


def test_range():
    """Huge numbers, tiny ones and infinity come out exactly."""
    expect_widened([29056, 3456, 1, 32640], [2.0**100, 2.0**-100, 2.0**-133, np.inf])


def test_whole_arrays():
    """There is no Python loop."""
    small, large = np.full((2, 2), 16256, np.uint16), np.full((200, 200), 16256, np.uint16)
    expect_no_loop(lambda: widen_bfloat16(small), lambda: widen_bfloat16(large))


@generated(cases=30)
def test_generated(draw):
    """It is right on many more numbers, in many shapes."""
    shape = draw.shape(1, 3)
    bits = [
        draw.choice([0, 16256, draw.whole(0, 32639), draw.whole(15000, 17000)])
        + draw.choice([0, 32768])
        for _ in range(np.prod(shape))
    ]
    numbers = [struct.unpack(">f", each.to_bytes(2, "big") + bytes(2))[0] for each in bits]
    expect_widened(np.reshape(bits, shape), np.reshape(numbers, shape))
