"""The commands and their arguments. Each imports only what it uses, when it is called."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Exit, Option, Typer

from .. import __version__
from ..errors import EmberError
from .parameters import Commands

app = Typer(
    cls=Commands,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
dev = Typer(
    cls=Commands,
    no_args_is_help=True,
    help="For course authors: scaffold, regenerate and prove.",
)
app.add_typer(dev, name="dev")


def _complete(incomplete: str) -> list[str]:
    from ..workspace.workspace import Workspace

    with suppress(EmberError):
        course = Workspace.open(Path.cwd()).course
        names = [thing.id for things in (course.lessons, course.gaps) for thing in things]
        return [name for name in names if name.startswith(incomplete)]
    return []


TARGET = Argument(
    help="A gap (mse), a lesson (L02), a range (L01-L08) or a place (ember/basics.py:49).",
    autocompletion=_complete,
)
Target = Annotated[str | None, TARGET]
Json = Annotated[bool, Option("--json", help="Print one JSON object.")]
All = Annotated[bool, Option("--all", help="Every gap of the course.")]
Yes = Annotated[bool, Option("--yes", "-y", help="Do not ask first.")]
CoursePath = Annotated[Path | None, Option("--course", help="The folder of a teacher's course.")]


@app.callback(invoke_without_command=True)
def ember(
    context: Context,
    version: Annotated[bool, Option("--version", help="Show the version.")] = False,
) -> None:
    """Build a machine-learning library by filling its gaps. Alone, `ember` takes the course."""
    if version:
        from ..output import items, printing

        printing.show(items.line(f"ember {__version__}"))
        raise Exit
    if context.invoked_subcommand is None:
        watch_command()


@app.command("watch")
def watch_command() -> None:
    """Show the current gap, and check each save."""
    from .watch import watch

    watch()


@app.command("init")
def init_command(folder: Annotated[Path, Argument()] = Path(), course: CoursePath = None) -> None:
    """Make a workspace."""
    from .workspace import init

    init(folder, course)


@app.command("learn")
def learn_command(lesson: Target = None) -> None:
    """Take a lesson. Piped, print all of it."""
    from .watch import learn

    learn(lesson)


@app.command("check")
def check_command(
    targets: Annotated[list[str] | None, TARGET] = None,
    everything: All = False,
    json: Json = False,
    pdb: Annotated[bool, Option("--pdb", help="Debug at breakpoint() or a failure.")] = False,
    own: Annotated[bool, Option("--own", help="Count borrowed gaps as not done.")] = False,
    course: CoursePath = None,
) -> None:
    """Check once: the current gap, or those named."""
    from .check import check

    raise Exit(check(targets or [], everything, json, pdb, own, course))


@app.command("trace")
def trace_command(gap: Target = None, json: Json = False) -> None:
    """Step through your code, on the first check that fails."""
    from .watch import trace

    trace(gap, json)


@app.command("hint")
def hint_command(gap: Target = None) -> None:
    """Show one more hint."""
    from .hint import hint

    hint(gap)


@app.command("list")
def list_command(json: Json = False) -> None:
    """Show all lessons and gaps, and what your ember can do."""
    from .check import list_gaps

    list_gaps(json)


@app.command("review")
def review_command() -> None:
    """Spend a few minutes on what you missed, or may be forgetting."""
    from .watch import review

    review()


@app.command("glossary")
def glossary_command(words: Annotated[list[str] | None, Argument(help="A term.")] = None) -> None:
    """Look up a term, or list them all."""
    from .glossary import glossary

    glossary(" ".join(words or []).strip())


@app.command("solution")
def solution_command(gap: Target = None, yes: Yes = False) -> None:
    """Show the reference beside your code."""
    from .hint import solution

    solution(gap, yes)


@app.command("reset")
def reset_command(target: Target = None, everything: All = False, yes: Yes = False) -> None:
    """Blank the current gap, or those named."""
    from .workspace import reset

    reset(target, everything, yes)


@app.command("undo")
def undo_command() -> None:
    """Take back the last reset, start or update."""
    from .workspace import undo

    undo()


@app.command("redo")
def redo_command() -> None:
    """Take back the last undo."""
    from .workspace import redo

    redo()


@app.command("start")
def start_command(target: Annotated[str, TARGET]) -> None:
    """Borrow finished code for earlier gaps, to begin here."""
    from .workspace import start

    start(target)


@app.command("update")
def update_command(course: CoursePath = None) -> None:
    """Bring in a newer course, and keep all that you wrote."""
    from .workspace import update

    update(course)


@app.command("play")
def play_command(
    scene: Annotated[str | None, Argument()] = None,
    listing: Annotated[bool, Option("--list", help="List the scenes.")] = False,
) -> None:
    """Try an idea with the keys, on your own code."""
    from .watch import play

    play(scene, listing)


@app.command("train", add_help_option=False, context_settings={"ignore_unknown_options": True})
def train_command(
    words: Annotated[list[str] | None, Argument()] = None,
    seed: Annotated[int, Option(min=0)] = 0,
    text: Path | None = None,
    prompt: str | None = None,
    model: str | None = None,
    json: Json = False,
    wants_help: Annotated[bool, Option("--help", "-h")] = False,
) -> None:
    """Run a milestone on your library."""
    from .train import train, train_help

    if wants_help:  # Each milestone has options, and so a help, of its own.
        return train_help(words or [])
    raise Exit(train(words or [], seed, text, prompt, model, json))


@app.command("chat")
def chat_command(
    prompt: Annotated[str | None, Option(help="Answer this, and end.")] = None,
    temperature: Annotated[float | None, Option(help="At 0, always the likeliest token.")] = None,
    max_tokens: Annotated[int | None, Option(min=1, help="The longest reply.")] = None,
    seed: Annotated[int, Option(min=0, help="The seed of the replies.")] = 0,
    model: Annotated[str | None, Option(help="Another model, by name or folder.")] = None,
    adapter: Annotated[Path | None, Option(help="What `ember train` has taught it.")] = None,
    yes: Yes = False,
    json: Json = False,
) -> None:
    """Talk with a published model that runs on your library."""
    from .chat import chat

    raise Exit(chat(prompt, temperature, max_tokens, seed, model, adapter, yes, json))


@app.command("export")
def export_command(folder: Annotated[Path, Argument(help="A new folder.")]) -> None:
    """Write your library as a package that pip installs."""
    from .export import export

    export(folder)


@app.command("grade")
def grade_command(
    folders: Annotated[list[str], Argument(help="One folder for each student.")],
    lessons: Annotated[str | None, Option(help="Such as L01-L08. By default, all.")] = None,
    course: CoursePath = None,
    seed: Annotated[int, Option(min=0, help="Of the generated inputs. Students have 0.")] = 0,
    csv: Annotated[Path | None, Option(help="Write a sheet of the marks.")] = None,
    json: Json = False,
) -> None:
    """For teachers: mark a class. The students' code runs as you."""
    from .grade import grade

    grade(folders, lessons, course, seed, csv, json)


@app.command("run", context_settings={"allow_extra_args": True, "allow_interspersed_args": False})
def run_command(context: Context, file: Path) -> None:
    """Run your own script, with your library importable."""
    from .train import run

    raise Exit(run(file, context.args))


@app.command("report")
def report_command(target: Target = None) -> None:
    """Print a problem report to paste. Nothing is sent."""
    from .check import report

    report(target)


@dev.command("new")
def dev_new(
    folder: Annotated[Path | None, Argument(help="Where to make a course.")] = None,
    lesson: Annotated[str | None, Option(help="The title of a lesson to add.")] = None,
    before: Annotated[str | None, Option(help="The lesson that it goes ahead of.")] = None,
    gap: Annotated[str | None, Option(help="A gap to add, such as L02.count_socks.")] = None,
) -> None:
    """Scaffold a course, a lesson or a gap."""
    from .dev import new

    new(folder, lesson, before, gap)


@dev.command("rename")
def dev_rename(gap: str, name: str) -> None:
    """Give a gap a new name. Students' work follows it."""
    from .dev import rename

    rename(gap, name)


@dev.command("sync")
def dev_sync() -> None:
    """Regenerate ember/ from solutions/."""
    from .dev import regenerate

    regenerate()


@dev.command("cells")
def dev_cells(target: Target = None) -> None:
    """Write what the cells print into the lessons."""
    from .dev import cells

    cells(target)


@dev.command("check")
def dev_check(
    target: Target = None,
    survivors: Annotated[
        bool, Option("--survivors", help="List the edits of solutions that pass.")
    ] = False,
) -> None:
    """Prove the course, a lesson or a gap."""
    from .dev import check

    raise Exit(check(target, survivors))
