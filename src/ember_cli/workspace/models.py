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


def save_model(workspace: Workspace, name: str, content: bytes) -> Path:
    """Returns its path within the workspace."""
    with workspace.store.lock():
        path = Path(FOLDER, f"{name}-{max(_numbered(workspace, name), default=0) + 1}.npz")
        write_whole(workspace.root / path, content)
    return path
