"""Import the library from a snapshot, and the course's code from its text: never from a .pyc."""

import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import CodeType, ModuleType

from ...course.snapshot import PACKAGE
from .code_cache import compiled

COURSE_FOLDERS = {"exercises": "exercises", "ember_reference": "solutions"}
"""The packages that come from the course, with their folders there."""
PACKAGES = (PACKAGE, *COURSE_FOLDERS)


def load(path: Path) -> ModuleType:
    """Run one of the course's files as a new module."""
    module = ModuleType(f"exercises.{path.stem}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module
    exec(compiled(path.read_bytes(), str(path)), module.__dict__)
    return module


@dataclass
class _Importer(MetaPathFinder, Loader):
    files: Mapping[str, bytes]
    course: Path
    tell: Callable[[str], None]
    compile: Callable[[bytes, str], CodeType]
    ran: list[CodeType] = field(default_factory=list)

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        package, *rest = name.split(".")
        if package not in PACKAGES:
            return None
        stem = "/".join([COURSE_FOLDERS.get(package, PACKAGE), *rest])
        own = package == PACKAGE
        candidates = (f"{stem}/__init__.py", f"{stem}.py")
        for file in candidates:
            if file in self.files if own else (self.course / file).is_file():
                origin = file if own else str(self.course / file)
                spec = ModuleSpec(name, self, origin=origin, is_package="/__init__" in file)
                spec.has_location = True
                return spec
        for file in candidates if own else ():
            self.tell(file)
        inside = any(file.startswith(f"{stem}/") for file in self.files)
        if inside if own else (self.course / stem).is_dir():
            return ModuleSpec(name, self, is_package=True)
        raise ModuleNotFoundError(f"No module named {name!r}", name=name)

    def get_code(self, name: str) -> CodeType | None:
        spec = self.find_spec(name, None)
        if spec is None or (origin := spec.origin) is None:
            return None
        if origin not in self.files:
            return self.compile(Path(origin).read_bytes(), origin)
        self.tell(origin)
        self.ran.append(code := self.compile(self.files[origin], origin))
        return code

    def exec_module(self, module: ModuleType) -> None:
        if code := self.get_code(module.__name__):
            exec(code, module.__dict__)


def install(
    files: Mapping[str, bytes],
    course: Path,
    tell: Callable[[str], None],
    compile: Callable[[bytes, str], CodeType] = compiled,
) -> list[CodeType]:
    """Make `import ember` mean these files, afresh. `tell` hears of each one that is wanted.

    The list that is returned fills with the code of the files that are imported.
    """
    for name in [name for name in sys.modules if name.startswith(PACKAGES)]:
        if name.partition(".")[0] in PACKAGES:
            del sys.modules[name]
    others = [finder for finder in sys.meta_path if not isinstance(finder, _Importer)]
    sys.meta_path[:] = [importer := _Importer(files, course, tell, compile), *others]
    return importer.ran
