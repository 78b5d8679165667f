"""Run what is not a check: a cell, a frame of a playground, a milestone."""

import json
from typing import Any

from ...kit.milestone import Outcome, Run
from ..actions import CELL_FILE, CallFunction, RunScript, Train
from ..limits import MOST_MEMORY
from ..messages import Progress
from . import importer
from .channel import Channel
from .compiler import compile_whole


def run(action: RunScript | CallFunction | Train, channel: Channel) -> Any:
    """Returns plain data, which the runner can read without the course's classes or NumPy."""
    match action:
        case RunScript(source):
            exec(compile_whole(source, CELL_FILE).pieces[0], {"__name__": "__main__"})
            return None
        case CallFunction(path, name, args):
            found = getattr(importer.load(path), name)
            return json.loads(json.dumps(found(*args) if callable(found) else found, default=float))
        case Train():
            return _train(action, channel)


def _train(action: Train, channel: Channel) -> str | tuple[float, float, str]:
    module = importer.load(action.path)
    training = Run(
        action.seed,
        action.text,
        lambda news: channel.ask(Progress(**news)),
        action.defaults,
        action.chosen,
        action.resume,
        MOST_MEMORY,
    )
    if action.prompt is not None:
        return str(module.prompt(training, action.model, action.prompt))
    outcome: Outcome = module.train(training)
    if outcome.save:
        outcome.save(action.model)
    return float(outcome.value), float(outcome.target), str(outcome.picture)
