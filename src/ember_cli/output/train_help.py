"""The help of `ember train`."""

from ..course.course import Course
from ..course.lesson import Milestone
from ..course.options import Option
from .items import BLANK, KEY, Item, line, say


def _row(name: str, does: str) -> Item:
    return say(does, lead=(f"  {name:<17} ", KEY))


def _option_row(option: Option) -> Item:
    if option.kind != "number":
        return _row(f"--{option.name} {'TEXT' if option.kind == 'text' else 'FILE'}", option.help)
    default = "" if option.default is None else f"; by default {option.default:,}"
    typed = f"--{option.name} {'N' if option.is_whole else 'X'}"
    return _row(typed, f"{option.help} ({option.range}{default})")


def milestones_help(course: Course | None) -> list[Item]:
    lessons = course.lessons if course else []
    return [
        line("Usage: ember train NAME [OPTIONS]"),
        BLANK,
        say("Run a milestone on your library. `ember train NAME --help` lists its options."),
        BLANK,
        *(_row(it.milestone.name, it.milestone.title) for it in lessons if it.milestone),
    ]


def milestone_help(milestone: Milestone, writes: bool) -> list[Item]:
    items: list[Item] = [
        line(f"Usage: ember train {milestone.name} [OPTIONS]"),
        BLANK,
        say(milestone.title),
        BLANK,
    ]
    items += [_option_row(option) for option in milestone.options if not option.for_prompt]
    if milestone.takes_text:
        items.append(_row("--text FILE", "Your own text to train on"))
    if milestone.resumes:
        items.append(_row("--resume [FILE]", "Go on training the newest saved model, or that one"))
    if milestone.pretrained:
        items.append(_row("--model NAME", "Another model of the same design, by name or folder"))
        items.append(_row("--yes", "Download the model without asking"))
    items += [
        _row("--seed N", "The seed of all that is random"),
        _row("--json", "Print one JSON object"),
    ]
    if writes:
        items += [
            BLANK,
            _row("--prompt TEXT", "Do not train, but continue this with a saved model"),
        ]
        items.append(_row("--model FILE", "The model for that; by default the newest"))
        items += [_option_row(option) for option in milestone.options if option.for_prompt]
    return items
