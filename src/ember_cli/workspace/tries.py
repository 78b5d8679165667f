"""The record of how each question, and each gap written again, has gone."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Literal

from .state import State
from .store import Store

Result = Literal["right", "wrong", "shown"]


@dataclass(frozen=True)
class Try:
    time: datetime
    is_right: bool


def record_try(store: Store, name: str, result: Result) -> None:
    store.reload()
    entry = {"time": datetime.now(UTC).isoformat(timespec="seconds"), "result": result}
    store.remember(lambda state: state.tries, name, [*store.state.tries.get(name, []), entry])


def tries_of(state: State, name: str) -> list[Try]:
    """Oldest first. One that cannot be read is passed over."""
    found = []
    for entry in state.tries.get(name, []):
        with suppress(KeyError, ValueError, OverflowError):
            time = datetime.fromisoformat(entry["time"]).astimezone(UTC)
            found.append(Try(time, entry["result"] == "right"))
    return sorted(found, key=lambda each: each.time)
