"""Checks on many generated inputs: seeded, smallest first, and full of awkward cases."""

import inspect
import math
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from importlib import import_module
from importlib.util import find_spec, module_from_spec, spec_from_file_location
from operator import attrgetter
from pathlib import Path
from random import Random
from typing import Any

import numpy as np

from . import checks
from .values import is_quiet, quietly

__tracebackhide__ = True

LARGEST_SIZE = 6
REFERENCE = "ember_reference"
"""The name that a course's solutions/ is imported under."""


@dataclass
class Settings:
    seed: int = 0
    times: int = 1
    """Every generated check tries this many times its usual number of cases."""


settings = Settings()


@contextmanager
def more_cases(times: int) -> Iterator[None]:
    before, settings.times = settings.times, times
    try:
        yield
    finally:
        settings.times = before


class Draw:
    """The source of one case's inputs. `size` grows from 1 to 6 over a check's cases.

    Numbers are multiples of a quarter, which floats hold exactly. So a tie is a tie in whatever
    order the student adds up, and a failing input is easy to work through by hand.
    """

    def __init__(self, seed: int, size: int, course: Path) -> None:
        self.size = size
        self._random, self._course = Random(seed), course
        self._numbers: list[float] = []

    def whole(self, low: int, high: int) -> int:
        """A whole number from low to high, both included."""
        return low + int(self._random.random() * (high - low + 1))

    def count(self, least: int = 1, most: int | None = None) -> int:
        """A length or a number of steps, which grows with the size."""
        high = least + self.size
        return self.whole(least, high if most is None else min(high, most))

    def chance(self, probability: float = 0.5) -> bool:
        return self._random.random() < probability

    def choice[T](self, options: Sequence[T]) -> T:
        return options[self.whole(0, len(options) - 1)]

    def shuffled[T](self, items: Sequence[T]) -> list[T]:
        return self._random.sample(list(items), len(items))

    def number(self) -> float:
        """A number of either sign. Often it is 0, or an earlier one again, or its opposite."""
        luck = self._random.random()
        if luck < 0.1:
            return 0.0
        if luck < 0.35 and self._numbers:
            earlier = self.choice(self._numbers)
            return earlier if luck < 0.3 else 0.0 - earlier
        steps = 1 if self.size <= 2 else 4
        limit = (self.size + 2) * steps
        self._numbers.append(self.whole(-limit, limit) / steps)
        return self._numbers[-1]

    def positive(self) -> float:
        return abs(self.number()) or 0.5

    def numbers(self, count: int) -> list[float]:
        return [self.number() for _ in range(count)]

    def shape(self, fewest: int = 1, most: int = 3) -> tuple[int, ...]:
        """A shape with fewest to most axes. Sizes of 1, and equal sizes, are common."""
        sizes: list[int] = []
        for _ in range(self.count(fewest, most)):
            again = sizes and self.chance(0.35)
            sizes.append(self.choice(sizes) if again else self.count(1, 4))
        return tuple(sizes)

    def array(self, *shape: int) -> np.ndarray:
        """A float64 array of `number`s."""
        return np.array(self.numbers(math.prod(shape)), float).reshape(shape)

    def graph(self, leaves: int) -> list[tuple[int, int]]:
        """Each new node's two parents, by their places among the leaves and the nodes before it.

        Nodes are shared, and one may be both parents of another. The last node is the root.
        """
        parents = []
        for place in range(leaves, leaves + self.count()):
            first, second = self.shuffled([place - 1, self.whole(0, place - 1)])
            parents.append((first, second))
        return parents

    def seed(self) -> int:
        """A seed, for code that takes a random generator."""
        return self.whole(0, 999)

    def reference[T](self, thing: T) -> T:
        """The function or class of the same name in the course's solutions/."""
        if REFERENCE not in sys.modules:
            # A worker has it compiled already. Plain pytest has to be told where it is.
            spec = find_spec(REFERENCE) or spec_from_file_location(
                REFERENCE, self._course / "solutions" / "__init__.py"
            )
            assert spec and spec.loader
            sys.modules[REFERENCE] = module_from_spec(spec)
            spec.loader.exec_module(sys.modules[REFERENCE])
        for module, name in _names_of(thing):
            with suppress(ModuleNotFoundError, AttributeError):
                found: T = attrgetter(name)(import_module(REFERENCE + module))
                return found
        raise LookupError(f"solutions/ has nothing like {thing!r}.")


def _names_of(thing: Any) -> Iterator[tuple[str, str]]:
    """Modules of the library, as in ".basics", each with a name that the thing has there."""
    yield thing.__module__.removeprefix("ember"), thing.__qualname__
    # A decorator of the student's may have given it another name.
    for module in [name for name in sys.modules if name.partition(".")[0] == "ember"]:
        for name, value in vars(sys.modules[module]).items():
            members = vars(value).items() if isinstance(value, type) else ()
            named = [(name, value), *((f"{name}.{inner}", it) for inner, it in members)]
            yield from ((module.removeprefix("ember"), full) for full, it in named if it is thing)


def generated(cases: int) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Turn a function of a `Draw` into a check, which calls it for this many cases."""

    def decorate(case: Callable[..., None]) -> Callable[..., None]:
        course = Path(case.__code__.co_filename).parents[2]

        def check(**fixtures: Any) -> None:
            total = cases * settings.times
            for number in range(total):
                seed, size = settings.seed * 10**6 + number, 1 + number * LARGEST_SIZE // total
                _try(lambda: case(Draw(seed, size, course), **fixtures))  # noqa: B023

        # pytest reads the fixtures that a check needs from its signature.
        _, *fixtures = inspect.signature(case).parameters.values()
        vars(check)["__signature__"] = inspect.Signature(fixtures)
        check.__name__, check.__doc__ = case.__name__, case.__doc__
        return check

    return decorate


def _try(case: Callable[[], None]) -> None:
    """Run a case quickly. If it fails, run it again, this time with the words for the student."""
    if is_quiet():
        return case()
    try:
        with quietly():
            return case()
    except Exception:
        checks.latest_call.clear()
    case()
    raise checks.Mismatch(
        "One input failed, and then passed when it was tried again.",
        "Your code gives different results from run to run, on the same input.",
    )
