"""The folder models/: what milestones have trained, numbered so that none replaces another."""

from pathlib import Path

from .files import write_whole
from .workspace import Workspace

FOLDER = "models"


def _numbered(workspace: Workspace, name: str) -> dict[int, Path]:
    paths = (workspace.root / FOLDER).glob(f"{name}-*.npz")
    numbers = {path.stem.removeprefix(f"{name}-"): path for path in paths}
    return {int(number): path for number, path in numbers.items() if number.isdecimal()}


def newest_model(workspace: Workspace, name: str) -> Path | None:
    models = _numbered(workspace, name)
    return models[max(models)] if models else None


def save_model(workspace: Workspace, name: str, draft: Path) -> Path:
    """Keep the draft, and any files that begin as it does. Returns its new, relative path."""
    with workspace.store.lock():
        stem = f"{name}-{max(_numbered(workspace, name), default=0) + 1}"
        for file in sorted(draft.parent.glob(f"{draft.stem}.*"), key=lambda file: file == draft):
            ending = file.name.removeprefix(draft.stem)
            write_whole(workspace.root / FOLDER / f"{stem}{ending}", file.read_bytes())
    return Path(FOLDER, f"{stem}{draft.suffix}")
