"""Show `ember dev check` as it goes."""

import sys
from collections.abc import Iterator

from rich.progress import track

from .items import BAD, GOOD, line
from .printing import console, is_terminal, show


def show_proofs(results: Iterator[tuple[str, list[str]]], total: int) -> bool:
    """Returns whether all held."""
    quiet = not is_terminal(sys.stdout)
    tracked = track(results, "Proving", total, console=console(True), transient=True, disable=quiet)
    flaws = [(subject, flaw) for subject, found in tracked for flaw in found]
    show(*(line((f"{subject}: ", "bold"), flaw, lead=("✗ ", BAD)) for subject, flaw in flaws))
    failed = len({subject for subject, _ in flaws})
    show(line((f"{total - failed} of {total} proofs hold.", BAD if flaws else GOOD)))
    return not flaws
