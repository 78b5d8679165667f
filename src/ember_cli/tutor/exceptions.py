"""Beginners' exceptions, in plain words at their line. Most rules are in exceptions.toml."""

import builtins
import re
import sys
import tomllib
import unicodedata
from dataclasses import replace
from difflib import get_close_matches
from functools import cache
from pathlib import Path

from ..course.snapshot import Gap, Snapshot
from ..execution.results import Failure
from .finding import Diagnosis

MISSING_TIMES = "Python never multiplies by itself: write `*` between the two factors."
PASTED = {"−": "-", "–": "-", "—": "-", "·": "*", "⋅": "*", "∙": "*", "×": "*", "∗": "*", "÷": "/"}
PASTED |= {"“": '"', "”": '"', "‘": "'", "’": "'", "²": "** 2", "≤": "<=", "≥": ">="}


def name_exception(failure: Failure, library: Snapshot, gap: Gap | None) -> Diagnosis | None:
    in_gap = [frame for frame in failure.frames if library.gap_at(frame.file, frame.line) == gap]
    frame = next(reversed(in_gap or failure.frames), None)
    # If it was raised further in, the rules would describe a line that is not the student's.
    if not failure.killed and (frame is None or frame != failure.frames[-1]):
        return None
    line = library.line(frame.file, frame.line) if frame else ""
    named = (
        _pasted(failure, line)
        or _shadowed(failure, line, library.text(gap) if gap else "")
        or _without_self(failure, library.files.get(frame.file, b"") if frame else b"")
        or _by_rule(failure, line)
        or _misspelt(failure)
    )
    return replace(named, text=f"Line {frame.line}: {named.text}") if named and frame else named


@cache
def _rules() -> list[dict[str, str]]:
    return list(tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))["rules"])


def _by_rule(failure: Failure, line: str) -> Diagnosis | None:
    for rule in _rules():
        found = re.match(rule["error"], f"{failure.kind}: {failure.text}")
        if (
            found
            and (failure.in_own_code or not rule.get("own"))
            and re.search(rule.get("line", ""), line)
        ):
            return Diagnosis(rule["id"], rule["say"].format(*found.groups()))
    return None


def _pasted(failure: Failure, line: str) -> Diagnosis | None:
    if failure.kind not in ("SyntaxError", "NameError"):
        return None
    for character in line.partition("#")[0]:
        if character in PASTED:
            name = unicodedata.name(character).lower()
            return Diagnosis(
                "pasted-sign",
                f"`{character}` is a pasted {name}, which Python does not know. "
                f"Type `{PASTED[character]}` in its place.",
            )
    if "non-printable character" in failure.text:
        text = "An invisible character was pasted in. Delete the line and type it again."
        return Diagnosis("pasted-sign", text)
    return None


def _shadowed(failure: Failure, line: str, body: str) -> Diagnosis | None:
    if failure.kind == "UnboundLocalError" or "is not callable" in failure.text:
        for name in re.findall(r"(?<![.\w])(\w+)\(", line):
            if re.search(rf"(?m)^\s*(for )?(\w+, *)*{name}\s*(=[^=]|,.*(=|\bin\b)|in\b)", body):
                whose = "Python's own" if hasattr(builtins, name) else "the"
                return Diagnosis(
                    "function-hidden",
                    f"Your variable `{name}` hides {whose} function `{name}`, so that "
                    "cannot be called here. Give the variable another name.",
                )
    return None


def _without_self(failure: Failure, source: bytes) -> Diagnosis | None:
    found = re.match(r"name '(\w+)'", failure.text)
    if not found or "self" not in failure.names:
        return None
    if not re.search(rf"self\.{found[1]}\b|def {found[1]}\(self".encode(), source):
        return None
    text = f"`{found[1]}` belongs to the object, so inside a method it is `self.{found[1]}`."
    return Diagnosis("forgotten-self", text)


def _misspelt(failure: Failure) -> Diagnosis | None:
    found = re.search(r"(?:name|has no attribute) '(\w+)'", failure.text)
    if not found or not failure.names or "NoneType" in failure.text:
        return None
    name, names = found[1], failure.names
    near = get_close_matches(name, [n for n in names if not n.startswith("__")], 1, cutoff=0.7)
    if failure.text.startswith("module") and hasattr(builtins, name):
        text = f"`{name}` is built into Python. Use it with no module's name in front."
        return Diagnosis("built-in-from-module", text)
    if failure.kind == "AttributeError":
        if near:
            return Diagnosis("misspelt", f"There is no `.{name}` here. Did you mean `.{near[0]}`?")
        owner = re.search(r"'([\w.]+)'", failure.text)
        return Diagnosis(
            "no-such-attribute",
            f"This `{owner[1] if owner else 'object'}` has no `.{name}` at this point. Is it the "
            "kind of thing that you meant, and is that its name? If you set it, do that first.",
        )
    for a, b in ((name[:cut], name[cut:]) for cut in range(1, len(name))):
        if a in names and b in names and not hasattr(builtins, a):
            text = f"Python reads `{name}` as one name, not as `{a}` times `{b}`. {MISSING_TIMES}"
            return Diagnosis("missing-times", text)
    if name in sys.stdlib_module_names or name in ("np", "numpy"):
        text = f"`{name}` is a module, and needs an `import` line before it is used."
        return Diagnosis("not-imported", text)
    guess = (
        f"Did you mean `{near[0]}`?"
        if near
        else "Check its spelling, and that it is set before this."
    )
    return Diagnosis("unknown-name", f"Python does not know the name `{name}`. {guess}")
