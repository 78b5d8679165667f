"""The faulty training loop that opens lesson 16."""

from ember.value import Value

RATE = 0.1


def friends_log(steps: int) -> list[tuple[int, float, float]]:
    """Each step's number, where it found the knob, and the grad that it used."""
    w, log = Value(0.0), []
    for step in range(steps):
        ((3 - w) ** 2).backward()
        log.append((step, w.data, w.grad))
        w.data -= RATE * w.grad
    return log
