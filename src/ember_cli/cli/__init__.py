"""The `ember` command: `app.py` declares it, and the modules beside that carry it out."""

import atexit
import gc
import os
import signal
import sys
from contextlib import suppress

from ..errors import EmberError, as_error
from ..execution.system import ENDING_SIGNALS, switch_on_escape_codes


def main() -> None:
    # Most objects here are imports, which last to the end: collecting them only costs time.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)

    from ..output.printing import prepare_streams, show_error
    from .app import app

    prepare_streams()
    switch_on_escape_codes()
    for ending in ENDING_SIGNALS:
        signal.signal(ending, lambda number, _: sys.exit(128 + number))
    try:
        app(prog_name="ember", windows_expand_args=False)
    except (EmberError, OSError) as error:
        problem = as_error(error)
    except Exception as error:
        if os.environ.get("EMBER_DEBUG"):
            raise
        problem = EmberError(
            f"ember itself failed, with {error!r}. Your files are safe. "
            "Set EMBER_DEBUG=1 for the details, and report them with `ember report`."
        )
    with suppress(OSError):
        show_error(problem, as_json="--json" in sys.argv)
    sys.exit(problem.exit_status)
