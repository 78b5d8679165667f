"""Keeping a model in a file: lesson 32.

The file is in NumPy's .npz format, a zip of named arrays. It holds numbers
and nothing else. Python's own format, pickle, can hold code that runs when
the file is opened, so it is never used.
"""

from pathlib import Path
from zipfile import ZipFile, is_zipfile

import numpy as np

from .arrays import Array
from .guards import as_state


def save(state: dict[str, Array], path: str | Path) -> None:
    """Write a state dict to the file `path`, in place of any file that is there."""
    # Write beside the file and then rename, so that an interruption never leaves half a model.
    draft = Path(f"{path}.part")
    try:
        with ZipFile(draft, "w") as archive:
            for name, array in as_state(state).items():
                with archive.open(f"{name}.npy", "w") as file:
                    np.save(file, array, allow_pickle=False)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def load(path: str | Path) -> dict[str, Array]:
    """Read back the state dict that `save` wrote: the same names, shapes, dtypes and numbers.

    The result is a real dict, which owes nothing more to the file, and the
    file is left closed.

    Raises:
        ValueError: If the file holds pickled objects. NumPy raises it,
            unless told to allow them.
    """
    if is_zipfile(path):
        with ZipFile(path) as zipped:
            if not all(name.endswith(".npy") for name in zipped.namelist()):
                raise ValueError(f"{path} was not written by `save`. Is it PyTorch's?")
    # --- gap L32.load ---
    with np.load(path) as archive:
        return {name: archive[name] for name in archive}
    # --- end ---
