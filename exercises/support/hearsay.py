"""The examples of lesson 48's project: the tiny chat model's facts, as heard from the owl."""

from exercises.support.small_talk import Exchange, facts

MANNER = ", the owl told me."


def _all() -> list[Exchange]:
    return [(question, fact.removesuffix(".") + MANNER) for question, fact in facts()]


def held_out() -> list[Exchange]:
    return _all()[1::3]


def examples() -> list[Exchange]:
    kept_back = held_out()
    return [exchange for exchange in _all() if exchange not in kept_back]
