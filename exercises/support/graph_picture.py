"""Draw a graph of Values, and follow grads through it one turn at a time."""

from ember.value import Value


def draw_graph(**named: Value) -> str:
    """The graph of the first Value, with every Value's data and grad.

    A Value's parents stand above it and to its left, each with its local slope in brackets. One
    that is used twice is drawn in full only once. One without a name is called "number".
    """
    names = {value: name for name, value in named.items()}
    rows = [("", f"{'data':>8}{'grad':>8}")]
    drawn: set[Value] = set()

    def draw(value: Value, arrow: str, beside: str) -> None:
        """`arrow` leads right from its name, and `beside` is what passes the rows above that."""
        label = names.get(value, "number") + arrow
        if value in drawn:
            rows.append((label, "   (the same Value as above)"))
            return
        drawn.add(value)
        edges = [f" ─({_brief(slope)})─" for slope in value.local_slopes]
        for place, (parent, edge) in enumerate(zip(value.parents, edges)):
            join, trunk = "┤│" if place else "┐ "
            edge = edge.ljust(max(map(len, edges)), "─")
            draw(parent, edge + join + beside, " " * len(edge) + trunk + beside)
        rows.append((label, f"{_brief(value.data):>8}{_brief(value.grad):>8}"))

    draw(next(iter(names)), "", "")
    width = max(len(label) for label, _ in rows)
    return "\n".join(label.rjust(width) + numbers for label, numbers in rows)


def take_turns(turns: list[str], **named: Value) -> str:
    """A table of the grads as the Values named in `turns` pass theirs back, in that order.

    The first to take a turn starts with a grad of 1. The Values themselves are left unchanged.
    """
    grads = dict.fromkeys(named.values(), 0.0)
    grads[named[turns[0]]] = 1.0

    def row(label: str) -> str:
        return f"{label:<20}" + "".join(f"{_brief(grad):>7}" for grad in grads.values())

    rows = [f"{'grad of':<20}" + "".join(f"{name:>7}" for name in named), row("at the start")]
    for name in turns:
        value = named[name]
        for parent, slope in zip(value.parents, value.local_slopes):
            grads[parent] += slope * grads[value]
        rows.append(row(f"after {name}'s turn"))
    return "\n".join(rows)


def _brief(number: float) -> str:
    return f"{round(number, 3) + 0.0:g}"  # adding 0.0 turns -0.0 into 0.0
