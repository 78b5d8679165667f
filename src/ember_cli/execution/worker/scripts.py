"""Run what is not a check: a cell, a frame of a playground, a milestone, a chat."""

import json
import time
from dataclasses import replace
from typing import Any

from ...kit.chat import Answer, Chat
from ...kit.milestone import Outcome, Run
from ..actions import CELL_FILE, CallFunction, RunScript, Talk, Train
from ..messages import Listening, Progress, Said
from . import importer
from .channel import Channel
from .compiler import compile_whole

PIECE_SECONDS = 0.06


def run(action: RunScript | CallFunction | Train | Talk, channel: Channel, memory: float) -> Any:
    """Returns plain data, which the runner can read without the course's classes or NumPy."""
    match action:
        case RunScript(source):
            exec(compile_whole(source, CELL_FILE).pieces[0], {"__name__": "__main__"})
            return None
        case CallFunction(path, name, args):
            found = getattr(importer.load(path), name)
            return json.loads(json.dumps(found(*args) if callable(found) else found, default=float))
        case Train():
            return _train(action, channel, memory)
        case Talk():
            return _talk(action, channel)


def _train(action: Train, channel: Channel, memory: float) -> str | Outcome:
    module = importer.load(action.path)
    training = Run(
        action.seed,
        action.text,
        lambda news: bool(channel.ask(Progress(**news))),
        action.defaults,
        action.chosen,
        action.resume,
        memory,
        action.pretrained,
    )
    if action.prompt is not None:
        return str(module.prompt(training, action.model, action.prompt))
    outcome: Outcome = module.train(training)
    if outcome.save:
        outcome.save(action.model)
    return replace(
        outcome,
        value=float(outcome.value),
        target=float(outcome.target),
        picture=str(outcome.picture),
        baseline=None if outcome.baseline is None else float(outcome.baseline),
        save=None,
    )


class _Line:
    """To the student. Pieces go a few at a time, as waking ember takes a core from the model."""

    def __init__(self, channel: Channel) -> None:
        self._channel, self._unsent, self._sent_at = channel, "", 0.0

    def listen(self, last: Answer | str | None) -> str | None:
        self._send()
        message = self._channel.ask(Listening(last))
        self._sent_at = 0.0
        return message if isinstance(message, str) else None

    def say(self, piece: str) -> bool:
        self._unsent += piece
        return time.monotonic() - self._sent_at < PIECE_SECONDS or self._send()

    def _send(self) -> bool:
        piece, self._unsent, self._sent_at = self._unsent, "", time.monotonic()
        return bool(self._channel.ask(Said(piece)))


def _talk(action: Talk, channel: Channel) -> None:
    line = _Line(channel)
    choices = action.adapter, action.seed, action.temperature, action.max_tokens
    importer.load(action.path).talk(Chat(action.model, *choices, line.listen, line.say))
