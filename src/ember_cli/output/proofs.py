"""Show `ember dev check` as it goes."""

from collections.abc import Iterator

from ..authoring.prove import Proved
from .items import BAD, GOOD, counted, line, say
from .printing import show
from .waiting import tracked


def show_proofs(results: Iterator[Proved], total: int, list_survivors: bool) -> bool:
    """Returns whether all held."""
    done = tracked(results, "Proving", total)
    survivors = [(each.subject, name) for each in done for name in each.survivors]
    if list_survivors:
        show(*(line((f"{subject}: ", "bold"), name, lead="? ") for subject, name in survivors))
    elif survivors:
        count = counted(len(survivors), "richer mutant")
        show(say(f"The checks accept {count}. Most are right too; `--survivors` lists them."))
    for each in done:
        show(*(line((f"{each.subject}: ", "bold"), flaw, lead=("✗ ", BAD)) for flaw in each.flaws))
    held = sum(not each.flaws for each in done)
    show(line((f"{held} of {total} proofs hold.", GOOD if held == total else BAD)))
    return held == total
