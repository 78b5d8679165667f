"""Read numbers, and simple sums, as people type them."""

import ast
import math
import operator
import re
from collections.abc import Callable, Iterator
from contextlib import suppress

LONGEST = 100
SIGNS = str.maketrans({"−": "-", "–": "-", "×": "*", "x": "*", "·": "*", "÷": "/", "^": "**"})
NUMBER = re.compile(r"[\d.,]+(?:e[+-]?\d{1,3})?")
OPERATORS: dict[type, Callable[..., float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: math.pow,
    ast.UAdd: operator.pos,
    ast.USub: operator.neg,
}


def readings(typed: str) -> list[float]:
    """Each number that the text could mean: "9,261" is nine thousand or nine and a bit."""
    text = re.sub(r"[\s_']", "", typed.lower()).translate(SIGNS)
    if len(text) > LONGEST:
        return []
    if text.endswith("%") and "%" not in text[:-1]:
        return [share for number in readings(text[:-1]) for share in (number, number / 100)]
    numbers = [_spellings(each) for each in NUMBER.findall(text)]
    found = []
    for habit in (0, -1):  # Whoever writes a decimal comma writes it throughout.
        with suppress(ArithmeticError, LookupError, SyntaxError, ValueError):
            tree = ast.parse(NUMBER.sub("(_)", text), mode="eval")
            found.append(_value(tree.body, iter([each[habit] for each in numbers])))
    return [number for number in dict.fromkeys(found) if math.isfinite(number)]


def _spellings(number: str) -> list[str]:
    """As Python would write it: first with commas between thousands, then with a decimal comma."""
    if re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+(\.\d*)?", number):
        return [number.replace(",", ""), *([number.replace(",", ".")] if _is_one(number) else [])]
    if re.fullmatch(r"[1-9]\d{0,2}((\.\d{3}){2,}|(\.\d{3})+,\d+)", number):
        number = number.replace(".", "")
    return [number.replace(",", ".")]


def _is_one(number: str) -> bool:
    return number.count(",") + number.count(".") == 1


def _value(node: ast.expr, numbers: Iterator[str]) -> float:
    """Each `_` in the tree stands for the next of the numbers."""
    match node:
        case ast.Name("_"):
            return float(next(numbers))
        case ast.UnaryOp(sign, inner):
            return OPERATORS[type(sign)](_value(inner, numbers))
        case ast.BinOp(left, sign, right):
            return OPERATORS[type(sign)](_value(left, numbers), _value(right, numbers))
    raise ValueError("This is no arithmetic.")
