"""`ember chat`, and the published model that it shares with milestones."""

from collections.abc import Iterator
from pathlib import Path

from ..errors import EmberError
from ..execution.actions import Talk
from ..grading.chatting import Model, inspect_model, library_for, talk
from ..grading.judge import Judge
from ..grading.programs import raise_if_unfinished
from ..grading.progress import judging
from ..output.chat import Talker, answer_json, typed_messages
from ..output.printing import confirm, show_json
from ..workspace.downloads import HUB, download, downloaded
from .common import INTERRUPTED, open_workspace


def published_model(judge: Judge, named: str | None, yes: bool) -> Model:
    """A folder, or a name at the hub. That is fetched if need be, after asking."""
    lesson = judge.course.chat_lesson()
    given = lesson.chat
    assert given
    name, files = named or given.model, [*given.settings, given.weights]
    if named and Path(named).is_dir():
        return inspect_model(judge, lesson, Path(named))
    if (folder := downloaded(name, files)) and any(folder.glob(given.weights)):
        return inspect_model(judge, lesson, folder)
    if not yes:
        about = f"\n({given.about})" if name == given.model else ""
        confirm(f"This needs {name}{about}.\nDownload it from {HUB}, once?")
    # The small files come first, so that a model that is refused costs no long wait.
    inspect_model(judge, lesson, download(name, given.settings, with_bar=False))
    return inspect_model(judge, lesson, download(name, files, with_bar=True))


def chat(
    prompt: str | None,
    temperature: float | None,
    max_tokens: int | None,
    seed: int,
    named: str | None,
    adapter: Path | None,
    yes: bool,
    json: bool,
) -> int:
    if json and prompt is None:
        raise EmberError('`--json` prints one reply. Add `--prompt "TEXT"`.')
    if prompt is not None and not prompt.strip():
        raise EmberError("The prompt is empty. Give the model something to answer.")
    if temperature is not None and not 0 <= temperature <= 100:
        raise EmberError(f"`--temperature` takes a number from 0 to 100, not {temperature:g}.")
    if adapter and not adapter.is_file():
        raise EmberError("There is no such file. Name one that `ember train` saved.", str(adapter))
    workspace = open_workspace()
    lesson, whole = workspace.course.chat_lesson(), workspace.read()
    with judging(workspace) as judge:
        judge.runner.start()
        raise_if_unfinished(whole, lesson, "The chat")
        model = published_model(judge, named, yes)
        task = Talk(
            lesson.chat_path,
            str(model.folder),
            str(adapter.resolve()) if adapter else None,
            seed,
            temperature,
            max_tokens,
        )
        messages: Iterator[str] = typed_messages() if prompt is None else iter([prompt])
        talker = Talker(messages, is_once=prompt is not None, quiet=json)
        talk(judge, library_for(judge, whole, model), model, task, talker.hear)
    if json and talker.answer:
        show_json(**answer_json(talker.answer))
    return INTERRUPTED if talker.stopping and prompt is not None else 0
