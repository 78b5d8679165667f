"""Import the library from a snapshot, and the course's code from its text: never from a .pyc."""

import os
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType

from ...course.snapshot import PACKAGE
from .compiler import Compiled, compiled

COURSE_FOLDERS = {"exercises": "exercises", "ember_reference": "solutions"}
"""The packages that come from the course, with their folders there."""
PACKAGES = (PACKAGE, *COURSE_FOLDERS)


def load(path: Path) -> ModuleType:
    """Run one of the course's files as a new module."""
    module = ModuleType(f"exercises.{path.stem}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module
    _execute(compiled(path.read_bytes(), str(path)), module)
    return module


def _execute(code: Compiled, module: ModuleType) -> None:
    for piece in code.pieces:
        exec(piece, module.__dict__)


@dataclass
class _Importer(MetaPathFinder, Loader):
    files: Mapping[str, bytes]
    course: Path
    tell: Callable[[str], None]
    names: set[str] = field(default_factory=set)

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        package, *rest = name.split(".")
        if package not in PACKAGES:
            return None
        stem = "/".join([COURSE_FOLDERS.get(package, PACKAGE), *rest])
        own = package == PACKAGE
        candidates = (f"{stem}/__init__.py", f"{stem}.py")
        for file in candidates:
            origin = file if own else os.path.join(self.course, *file.split("/"))
            if origin in self.files if own else os.path.isfile(origin):
                spec = ModuleSpec(name, self, origin=origin, is_package="/__init__" in file)
                spec.has_location = True
                return spec
        if own:
            for file in candidates:
                self.tell(file)
            is_folder = any(file.startswith(f"{stem}/") for file in self.files)
        else:
            is_folder = (self.course / stem).is_dir()
        if is_folder:
            return ModuleSpec(name, self, is_package=True)
        raise ModuleNotFoundError(f"No module named {name!r}", name=name)

    def _compile(self, origin: str) -> Compiled:
        if origin not in self.files:
            with open(origin, "rb", buffering=0) as file:
                return compiled(file.readall(), origin)
        self.tell(origin)
        code = compiled(self.files[origin], origin)
        self.names.update(code.names)
        return code

    def exec_module(self, module: ModuleType) -> None:
        if origin := getattr(module, "__file__", None):
            _execute(self._compile(origin), module)


def install(
    files: Mapping[str, bytes],
    course: Path,
    tell: Callable[[str], None],
) -> set[str]:
    """Make `import ember` mean these files, afresh. `tell` hears of each one that is wanted.

    The set that is returned fills with the names that the imported files mention.
    """
    for name in [name for name in sys.modules if name.startswith(PACKAGES)]:
        if name.partition(".")[0] in PACKAGES:
            del sys.modules[name]
    others = [finder for finder in sys.meta_path if not isinstance(finder, _Importer)]
    sys.meta_path[:] = [importer := _Importer(files, course, tell), *others]
    return importer.names
