"""Python's traps, which show in the code itself. Each rule must hold wherever it fires.

To add one, write a function that takes a node and the context and yields a Trap, and list it in
RULES, where the first that fires wins. A trap is also the suspect, so no search is made.
"""

import ast
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from ..course.snapshot import Gap, Snapshot, decode
from ..course.syntax_tree import Body, file_line
from .edits import MODULES, Code, code_in
from .finding import Diagnosis
from .vocabulary import bound_names, names_read

MAKES_A_NEW_VALUE = set(
    """abs astype clip copy exp expand_dims float int list log max maximum mean min minimum ravel
    relu reshape reversed round sorted sqrt squeeze sum swapaxes tanh transpose tuple where
    """.split()  # noqa: SIM905
)
GIVES_NONE = {"append", "backward", "extend", "insert", "reverse", "shuffle", "sort"}
HAS_AN_EFFECT = {"pop", "popleft", "setdefault", "next", "shuffle", "print"}
METHODS = MAKES_A_NEW_VALUE | {
    "argmax",
    "backward",
    "item",
    "items",
    "keys",
    "std",
    "tolist",
    "var",
}


@dataclass(frozen=True)
class Trap:
    mistake: str
    text: str
    node: Code


@dataclass
class BodyContext:
    """A body, with what is known about the right way to write it."""

    body: Body
    right: Sequence[Body]
    has_arrays: bool

    @cached_property
    def _right_nodes(self) -> list[tuple[ast.AST, ast.AST]]:
        return [pair for each in self.right for pair in each.parents.items()]

    def right_has(self, kind: type) -> bool:
        return any(isinstance(node, kind) for node, _ in self._right_nodes)

    def right_calls(self, *, for_effect: bool) -> set[str]:
        """What right bodies call as a statement, or else for its result."""
        calls = ((node, at) for node, at in self._right_nodes if isinstance(node, ast.Call))
        return {_name(call.func) for call, at in calls if isinstance(at, ast.Expr) == for_effect}

    @cached_property
    def right_bare_calls(self) -> set[str]:
        """What right bodies call with empty brackets."""
        calls = (node for node, _ in self._right_nodes if isinstance(node, ast.Call))
        return {_name(call.func) for call in calls if not call.args}

    @cached_property
    def right_fields(self) -> set[str]:
        """The attributes that right bodies use without calling them."""
        found = ((node, at) for node, at in self._right_nodes if isinstance(node, ast.Attribute))
        return {node.attr for node, at in found if getattr(at, "func", None) is not node}


def context_of(library: Snapshot, gap: Gap, right: Sequence[Body]) -> BodyContext:
    return BodyContext(Body(decode(library.body(gap))), right, b"numpy" in library.files[gap.file])


def find_trap(context: BodyContext) -> Trap | None:
    nodes = list(code_in(context.body.statements))
    return next((trap for rule in RULES for node in nodes for trap in rule(node, context)), None)


def as_diagnosis(trap: Trap, first_line: int) -> Diagnosis:
    return Diagnosis(trap.mistake, f"Line {file_line(trap.node, first_line)}: {trap.text}")


def _name(function: ast.AST) -> str:
    return str(getattr(function, "attr", None) or getattr(function, "id", ""))


def _comparison_for_assignment(node: Code, context: BodyContext) -> Iterator[Trap]:
    match node:
        case ast.Expr(ast.Compare(ops=[ast.Eq()])):
            text = "`==` only asks whether two things are equal. To store a value, write one `=`."
            yield Trap("comparison-for-assignment", text, node)


def _caret(node: Code, context: BodyContext) -> Iterator[Trap]:
    if isinstance(getattr(node, "op", None), ast.BitXor) and not context.right_has(ast.BitXor):
        yield Trap(
            "caret-for-power", "In Python `^` is not a power. A power is written `**`.", node
        )


def _not_called(node: Code, context: BodyContext) -> Iterator[Trap]:
    if not isinstance(node, ast.Attribute) or node.attr in context.right_fields:
        return
    parent = context.body.parents[node]
    is_used_as_value = getattr(parent, "iter", None) is node or isinstance(
        parent, ast.Expr | ast.BinOp | ast.UnaryOp | ast.Return | ast.AugAssign
    )
    is_limit = "info(" in ast.unparse(node)  # As in `np.finfo(float).max`.
    if node.attr in METHODS | context.right_bare_calls and is_used_as_value and not is_limit:
        text = f"`.{node.attr}` without brackets is only the method's name. Brackets make it run."
        yield Trap("not-called", text, node)


def _thrown_away(node: Code, context: BodyContext) -> Iterator[Trap]:
    match node:
        case ast.Expr(ast.BinOp() | ast.UnaryOp()):
            what = "This works out a value"
        case ast.Expr(ast.Call(function, _, keywords)):
            name, wanted = _name(function), context.right_calls(for_effect=False)
            effects = HAS_AN_EFFECT | GIVES_NONE | context.right_calls(for_effect=True)
            writes_out = any(keyword.arg == "out" for keyword in keywords)
            if writes_out or name in effects or name not in MAKES_A_NEW_VALUE | wanted:
                return
            what = f"`{name}` gives back a new value"
        case _:
            return
    yield Trap("result-thrown-away", f"{what}, but nothing keeps it. Store it, or return it.", node)


def _none_kept(node: Code, context: BodyContext) -> Iterator[Trap]:
    match node:
        case ast.Assign(_, ast.Call(ast.Attribute(owner, name))) if name in GIVES_NONE:
            if ast.unparse(owner) not in MODULES:
                text = f"`.{name}` does its work in place and gives back `None`, which this stores."
                yield Trap("none-kept", text, node)


def _repeated_object(node: Code, context: BodyContext) -> Iterator[Trap]:
    match node:
        case ast.BinOp(ast.List([item]), ast.Mult()):
            is_list = isinstance(getattr(item, "left", item), ast.List | ast.ListComp)
            if is_list or (isinstance(item, ast.Call) and _name(item.func)[:1].isupper()):
                yield Trap(
                    "repeated-object",
                    "Multiplying a list makes no copies: every place holds the very same "
                    f"{'list' if is_list else 'object'}. Make each one anew, in a loop.",
                    node,
                )


def _rebound_loop_variable(node: Code, context: BodyContext) -> Iterator[Trap]:
    match node:
        case ast.Assign([ast.Name(name)]) | ast.AugAssign(ast.Name(name)):
            loops = (it for it in context.body.ancestors(node) if isinstance(it, ast.For))
            loop = next((it for it in loops if name in bound_names(ast.walk(it.target))), None)
        case _:
            return
    if loop is None:
        return
    later = [it for it in code_in(loop.body) if it.lineno > (node.end_lineno or 0)]
    counts = isinstance(loop.iter, ast.Call) and _name(loop.iter.func) == "range"
    if name in names_read(later) or (counts and node in loop.body):
        return
    if counts:
        text = f"Changing `{name}` skips nothing: the `for` gives it the next number all the same."
        yield Trap("rebound-loop-variable", text, node)
    elif isinstance(node, ast.Assign) or not (
        context.has_arrays or isinstance(node.value, ast.List)
    ):
        yield Trap(
            "rebound-loop-variable",
            f"This only points the loop's name `{name}` at a new value. The item that it came "
            "from stays as it was.",
            node,
        )


def _loop_hides_its_source(node: Code, context: BodyContext) -> Iterator[Trap]:
    if not isinstance(node, ast.For):
        return
    is_repeated = any(isinstance(it, ast.For | ast.While) for it in context.body.ancestors(node))
    for name in bound_names(ast.walk(node.target)):
        if is_repeated and name in names_read(ast.walk(node.iter)):
            yield Trap(
                "loop-hides-its-source",
                f"The loop's variable `{name}` replaces the `{name}` that it loops over. The next "
                "time round the outer loop, only the last item is left.",
                node.target,
            )


def _late_binding(node: Code, context: BodyContext) -> Iterator[Trap]:
    if not isinstance(node, ast.Lambda) or not isinstance(context.body.parents[node], ast.Tuple):
        return
    free = names_read(ast.walk(node.body)) - set(bound_names(ast.walk(node.args)))
    for outer in context.body.ancestors(node):
        loops = [outer] if isinstance(outer, ast.For) else getattr(outer, "generators", [])
        variables = {name for loop in loops for name in bound_names(ast.walk(loop.target))}
        for name in sorted(variables & free):
            yield Trap(
                "late-binding",
                f"A lambda looks `{name}` up when it is called, which is after the loop. So all "
                f"of them see the last `{name}`.",
                node,
            )


def _forgotten_self(node: Code, context: BodyContext) -> Iterator[Trap]:
    match node:
        case ast.Assign([ast.Name(name)]) if name in context.body.unused_variables:
            if any(f"self.{name} =" in ast.unparse(each.tree) for each in context.right):
                yield Trap(
                    "forgotten-self",
                    f"`{name}` is a variable of this call alone, and is gone when it ends. What "
                    "the object should keep needs `self.` in front.",
                    node,
                )


RULES = [
    _comparison_for_assignment,
    _caret,
    _not_called,
    _none_kept,
    _repeated_object,
    _loop_hides_its_source,
    _late_binding,
    _forgotten_self,
    _rebound_loop_variable,
    _thrown_away,
]


def unused_argument(context: BodyContext, given: Sequence[ast.AST]) -> Diagnosis | None:
    """An argument that every right body reads, and that neither this one nor the given lines do."""
    around = [node for root in given for node in ast.walk(root)]
    read = names_read([*around, *ast.walk(context.body.tree)])
    for name in (node.arg for node in around if isinstance(node, ast.arg)):
        needed = all(name in names_read(ast.walk(each.tree)) for each in context.right)
        if needed and name not in read and name != "self":
            text = f"Your code never uses `{name}`. The docstring says what that argument is for."
            return Diagnosis("unused-argument", text)
    return None
