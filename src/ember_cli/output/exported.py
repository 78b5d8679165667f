"""The words that go with an exported library: its README and its pyproject.toml."""

import json
from collections.abc import Iterable
from importlib.metadata import version

from ..course.snapshot import PACKAGE, Gap
from ..grading.exporting import Package

PYPROJECT = """\
[project]
name = "my-{package}"
version = "1.0"
description = "A library that I built, one gap at a time."
readme = "README.md"
requires-python = ">=3.15"
dependencies = {needs}

[build-system]
requires = ["hatchling"]
build-backend = "hatchling.build"

[tool.hatch.build.targets.wheel]
packages = ["{package}"]
"""
README = """\
# My {package}

A library that I built in the course "{title}". I wrote {passed} of its {total} gaps,
and the code around them came with the course.

In this folder, install it and try it:

```sh
python -m pip install .
python example.py
```

Then `import {package}` works from anywhere.
In Jupyter, run `%pip install PATH` once, with this folder's path.
"""


def _section(title: str, words: str, items: Iterable[str]) -> str:
    rows = "".join(f"- {item}\n" for item in items)
    return f"\n## {title}\n\n{words}\n\n{rows}" if rows else ""


def _places(gaps: list[Gap]) -> Iterable[str]:
    return (f"`{gap.name}` in `{gap.file}` ({gap.id})" for gap in gaps)


def readme(package: Package) -> str:
    progress, course = package.progress, package.progress.course
    counts = {"passed": len(package.gaps("passed")), "total": len(course.gaps)}
    stops = "These stop with `NotImplementedError`. A failing attempt is kept as a comment."
    return (
        README.format(package=PACKAGE, title=course.title, **counts)
        + _section("What it can do", "It can:", (lab.can for lab in progress.finished_labs()))
        + _section("Borrowed", "These are the course's code:", _places(package.gaps("borrowed")))
        + _section("Unfinished", stops, _places(package.unfinished))
    )


def package_files(package: Package) -> dict[str, bytes]:
    needs = [f"{name}>={version(name).partition('.')[0]}" for name in package.needs]
    texts = {
        "pyproject.toml": PYPROJECT.format(package=PACKAGE, needs=json.dumps(needs)),
        "README.md": readme(package),
        "example.py": package.example,
    }
    return {**package.library.files, **{name: text.encode() for name, text in texts.items()}}
