from contextlib import suppress

import pytest

from ember.tensor import Tensor, no_grad
from ember_cli.kit.checks import expect, require
from ember_cli.kit.generated import generated


@pytest.fixture(autouse=True)
def recording_on():
    Tensor.recording = True
    yield
    Tensor.recording = True


def test_nothing_is_linked():
    """Inside the block, a result has its numbers and no links."""
    x = Tensor(3, requires_grad=True)
    with no_grad():
        y = -x
    expect("-x for x = 3, inside the block", y.item(), -3)
    expect("the number of links of -x, made inside the block", len(y.links), 0)


def test_recording_resumes():
    """After the block, recording is on again."""
    with no_grad():
        pass
    expect("Tensor.recording after the block", Tensor.recording, True)


def test_nested_blocks():
    """When an inner block ends, recording stays off for the outer one."""
    with no_grad():
        with no_grad():
            inner = Tensor.recording
        outer = Tensor.recording
    expect(
        "Tensor.recording in the inner block, after it, and after the outer block",
        [inner, outer, Tensor.recording],
        [False, False, True],
    )


def test_error_gets_through():
    """An error in the block still reaches the caller."""
    arrived = False
    try:
        with no_grad():
            raise KeyError("raised by the check")
    except KeyError:
        arrived = True
    require(arrived, "The block raised a KeyError, and it never came out of the with statement.")


@pytest.mark.parametrize("before", [True, False])
def test_setting_survives_an_error(before):
    """After an error in the block, the earlier setting is back."""
    Tensor.recording = before
    with suppress(KeyError), no_grad():
        raise KeyError("raised by the check")
    expect(f"Tensor.recording, which was {before}, after an error", Tensor.recording, before)


def run_block(draw, steps, depth):
    """Run one block, with others inside it, and add what happens to the list `steps`."""

    def expect_recording(step, expected):
        steps.append(step)
        expect(f"Tensor.recording after: {', '.join(steps)}", Tensor.recording, expected)

    before, arrived = Tensor.recording, None
    error = draw.choice([None, None, KeyError(), ValueError(), ZeroDivisionError()])
    try:
        with no_grad():
            expect_recording(f"enter block {depth}", False)
            if draw.chance(0.2):
                Tensor.recording = True
                steps.append("set it to True")
            for _ in range(draw.count(0, 2) if depth <= draw.size // 2 else 0):
                run_block(draw, steps, depth + 1)
            if error:
                raise error
    except (KeyError, ValueError, ZeroDivisionError) as caught:
        if caught is not error:
            raise
        arrived = caught
    kind = type(error).__name__
    require(arrived is error, f"A block raised a {kind}, and it never came out of the with.")
    expect_recording(f"leave block {depth}" + (f" by a {kind}" if error else ""), before)


@generated(cases=30)
def test_generated(draw):
    """The setting comes back after many more nested blocks and errors."""
    Tensor.recording = draw.chance(0.7)
    try:
        run_block(draw, [f"start at {Tensor.recording}"], depth=1)
    finally:
        Tensor.recording = True
