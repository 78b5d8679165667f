"""Which gaps a program could call."""

import pytest

from ember_cli.course.reachable import reachable
from ember_cli.course.snapshot import Gap, Snapshot

GAPS = [Gap(f"L01.{name}", "ember/a.py") for name in ("near", "far", "Box.open", "Box.__add__")]
LIBRARY = """
def near(x: Box) -> Box:
    return {}

def far(): ...

def helper():
    return far()

class Box:
    def open(self): ...
    def __add__(self, other): ...
"""


@pytest.mark.parametrize(
    ("program", "body", "names"),
    [
        ("print(1)", "far()", []),
        ("from ember.a import near, far\nnear(1)", "1", ["near"]),
        ("def main():\n    a.near(1)", "helper()", ["near", "far"]),
        ("from ember.a import far as other", "1", ["far"]),
        ("near(1)", "x.open()", ["near"]),
        ("near(1)", "Box() + Box()", ["near", "Box.__add__"]),
        ("near(Box())", "x.open()", ["near", "Box.open", "Box.__add__"]),
        ("print(1)", "(", ["near", "far", "Box.open", "Box.__add__"]),
    ],
)
def test_a_gap_counts_once_code_that_can_run_names_it(program, body, names):
    library = Snapshot({"ember/a.py": LIBRARY.format(body).encode()})
    assert [gap.name for gap in reachable(GAPS, library, [program.encode()])] == names
