"""Published models, which huggingface_hub fetches once and keeps in its own cache."""

import gc
import os
from collections.abc import Sequence
from pathlib import Path

from ..errors import EmberError

HUB = "huggingface.co"
LONGEST_WAIT = 24 * 60 * 60
"""A user may set a huge timeout to mean none, but connecting fails on one past 24 days."""


def _snapshot(name: str, files: Sequence[str], from_cache: bool) -> Path:
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    os.environ.setdefault("HF_HUB_VERBOSITY", "error")
    from huggingface_hub import constants, snapshot_download  # Slow, and only models need it.

    constants.HF_HUB_ETAG_TIMEOUT = min(constants.HF_HUB_ETAG_TIMEOUT, LONGEST_WAIT)
    constants.HF_HUB_DOWNLOAD_TIMEOUT = min(constants.HF_HUB_DOWNLOAD_TIMEOUT, LONGEST_WAIT)
    return Path(snapshot_download(name, allow_patterns=list(files), local_files_only=from_cache))


def downloaded(name: str, files: Sequence[str]) -> Path | None:
    """The model's folder, if these files are all there already. It uses no network."""
    try:
        return _snapshot(name, files, from_cache=True)
    except FileNotFoundError:
        return None
    except ValueError as error:
        raise EmberError(
            f"There is no folder {name}, and a model at {HUB} is named like OWNER/NAME."
        ) from error


def download(name: str, files: Sequence[str], with_bar: bool) -> Path:
    from httpx2 import HTTPError
    from huggingface_hub.errors import LocalEntryNotFoundError, RepositoryNotFoundError
    from huggingface_hub.utils.tqdm import disable_progress_bars, enable_progress_bars

    (enable_progress_bars if with_bar else disable_progress_bars)()
    try:
        return _snapshot(name, files, from_cache=False)
    except RepositoryNotFoundError as error:
        message = f"There is no folder {name}, and {HUB} has no open model of that name."
        raise EmberError(message) from error
    except (LocalEntryNotFoundError, HTTPError) as error:
        raise EmberError(
            f"{name} could not be fetched from {HUB}. Check the name and your connection, and try "
            f"again. Or download its files ({', '.join(files)}) on another computer, and name "
            "their folder with `--model`."
        ) from error
    finally:
        gc.collect()  # Only then does huggingface_hub close its bars, and end their line.
