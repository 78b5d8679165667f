"""Mistakes that show in the values of any gap. A rule must agree with every comparison."""

import math
from collections.abc import Callable
from functools import partial

from ..execution.results import RunResult
from ..kit.observations import Comparison
from .finding import Diagnosis
from .known import same_number

KINDS = {"number": "a number", "array": "an array", "NoneType": "`None`", "str": "text"}
SUBJECTS = {"result": "The result", "gradient": "The gradient", "value": "This value"}
Pairs = list[tuple[float, float]]


def name_difference(run: RunResult) -> Diagnosis | None:
    failed = [check for check in run.checks if check.failure]
    last_seen = [check.seen[-1] if check.seen else None for check in failed]
    wrong = [seen for seen in last_seen if isinstance(seen, Comparison) and not seen.agrees]
    if not wrong or last_seen[0] is not wrong[0]:
        return None
    role, subject = wrong[0].role, SUBJECTS[wrong[0].role]
    compared = [seen for check in run.checks for seen in check.seen if isinstance(seen, Comparison)]
    # A pattern in the numbers counts only if it explains each failure, and what passed as well.
    alike = [seen for seen in compared if seen.role == role or not seen.agrees]
    pairs = _pairs(alike) if len(wrong) == len(failed) else []
    return (
        _not_a_number(wrong[0], subject)
        or _wrong_type(wrong, subject)
        or _wrong_shape(wrong, subject)
        or (_swapped(alike) if pairs else None)
        or _rounded(pairs, subject)
        or _scaled(pairs, subject)
    )


def _pairs(compared: list[Comparison]) -> Pairs:
    """Each number that came back beside the expected one, or nothing if they do not line up."""
    sides = [(seen.got.numbers, seen.expected.numbers) for seen in compared]
    if any(len(got) != len(expected) for got, expected in sides):
        return []
    pairs = [pair for got, expected in sides for pair in zip(got, expected)]
    return pairs if all(math.isfinite(number) for pair in pairs for number in pair) else []


def _not_a_number(seen: Comparison, subject: str) -> Diagnosis | None:
    got, expected = seen.got.numbers, seen.expected.numbers
    if any(map(math.isnan, got)) and not any(map(math.isnan, expected)):
        return Diagnosis(
            "nan",
            f"{subject} holds `nan`, short for not a number. It comes from a nan in the input, or "
            "from sums like 0 / 0, 0 * inf, inf - inf or the log of a negative, and spreads to "
            "all that it touches.",
        )
    if any(map(math.isinf, got)) and all(map(math.isfinite, expected)):
        return Diagnosis(
            "infinity",
            f"{subject} holds `inf`. That often comes of an overflow, of dividing by 0, of the log "
            "of a number that has shrunk to 0, or of a starting infinity that is never replaced.",
        )
    return None


def _wrong_type(wrong: list[Comparison], subject: str) -> Diagnosis | None:
    kinds = {(seen.got.kind, seen.expected.kind) for seen in wrong}
    got, expected = kinds.pop()
    if kinds or got == expected:
        return None
    if got == "NoneType" and wrong[0].role == "result":
        text = "Your function gives `None` here: this call reaches no `return`, or returns `None`."
        return Diagnosis("returns-none", text)
    if (got, expected) == ("array", "number"):
        text = f"{subject} has shape {wrong[0].got.shape}, where a single number is expected."
        return Diagnosis("wrong-shape", text)
    if (got, expected) == ("number", "array"):
        text = (
            f"{subject} is a single number, where the shape {wrong[0].expected.shape} is expected."
        )
        return Diagnosis("wrong-shape", text)
    if (got, wrong[0].role) == ("NoneType", "gradient"):
        text = "No gradient arrived. Is the result linked to its input, and does each rule return?"
        return Diagnosis("no-gradient", text)
    got, expected = (KINDS.get(kind, f"a {kind}") for kind in (got, expected))
    return Diagnosis("wrong-type", f"{subject} is {got}, where the docstring promises {expected}.")


def _wrong_shape(wrong: list[Comparison], subject: str) -> Diagnosis | None:
    got, expected = wrong[0].got, wrong[0].expected
    if any(seen.got.shape == seen.expected.shape for seen in wrong) or got.kind != expected.kind:
        return None
    if got.kind != "array":
        text = f"{subject} has a length of {got.shape[0]}, where {expected.shape[0]} is expected."
        return Diagnosis("wrong-length", text)
    return Diagnosis(
        "wrong-shape",
        f"{subject} has shape {got.shape}, not {expected.shape}. "
        "The trace shows the shape at each step.",
    )


def _swapped(compared: list[Comparison]) -> Diagnosis | None:
    if all(
        seen.expected.shape == (2,)
        and len(seen.expected.numbers) == 2
        and all(map(same_number, seen.got.numbers[::-1], seen.expected.numbers))
        for seen in compared
    ):
        text = (
            "The two values are right, but in the wrong order. The docstring says which is first."
        )
        return Diagnosis("swapped-pair", text)
    return None


def _rounded(pairs: Pairs, subject: str) -> Diagnosis | None:
    if len({got for got, _ in pairs}) < 2 or all(same_number(*pair) for pair in pairs):
        return None
    cuts: list[Callable[[float], float]] = [math.floor, math.trunc]
    cuts += [partial(round, ndigits=digits) for digits in range(9)]
    if any(all(same_number(got, cut(expected)) for got, expected in pairs) for cut in cuts):
        text = f"{subject} is rounded. Keep every digit: look for `round`, `int` or `//`."
        return Diagnosis("rounded", text)
    return None


def _scaled(pairs: Pairs, subject: str) -> Diagnosis | None:
    if len({abs(expected) for _, expected in pairs if expected}) < 2:
        return None
    got, expected = max(pairs, key=lambda pair: abs(pair[1]))
    factor = got / expected
    if not factor or math.isclose(factor, 1, rel_tol=1e-3):
        return None
    if not all(math.isclose(a, factor * b, rel_tol=1e-4, abs_tol=1e-9) for a, b in pairs):
        return None
    if math.isclose(factor, -1, rel_tol=1e-4):
        return Diagnosis(
            "sign",
            f"{subject} has the wrong sign. Look for a lost minus, or a subtraction the wrong way "
            "round.",
        )
    text = f"{subject} is {factor:.4g} times what it should be. Look for a lost or extra factor."
    if subject == SUBJECTS["gradient"]:
        text += " Or is a part cut off from the graph, as `.data` does?"
    return Diagnosis("factor", text)
