"""Search small edits of a wrong body for one, or two together, that make every check pass."""

import ast
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, islice
from operator import attrgetter

from ..course.syntax_tree import Body, likeness
from .bench import Bench
from .edits import LARGE_EDIT, Change, Edit, are_apart, as_edit, edited, tokens
from .moves import copies, counting, moves, renamings, statements
from .slips import slips
from .transplants import Transplants
from .vocabulary import Vocabulary

# The budget of each stage, in tries.
SMALL_EDIT_TRIES = 900
REPEATED_EDIT_TRIES = 100
TRANSPLANT_TRIES = 500
PAIR_TRIES = 300
SECOND_EDIT_TRIES = 750

BATCH, LARGEST_BATCH = 80, 250
"""Batches start small, as most repairs come early, and grow, as each costs an import."""
COST_MARGIN = 0.3
"""After a repair passes, those that cost up to this much more are still tried."""
MOST_RANKED = 8
"""Of the repairs that pass together, how many are offered."""
FIRST_EDITS, COSTLIEST_FIRST_EDIT = 3, 2.1
"""For repairs in two steps."""
LEAST_WORDS_KEPT = 0.6
"""The share of its words that a body must have in common with itself after several edits."""
WORTH_OF_A_WORD, WORTH_OF_LIKENESS = 0.15, 3
"""What comes off an edit's cost as it gains a right body's words, and its likeness."""
STEP = ast.Assign | ast.AugAssign | ast.FunctionDef | ast.Expr
COST = attrgetter("cost")


@dataclass(frozen=True)
class Repair:
    edits: tuple[Edit, ...]
    """Those of the student's body, cheapest first."""
    text: bytes
    steps: int = 1

    @property
    def cost(self) -> float:
        return self.edits[-1].cost


class Search:
    def __init__(self, bench: Bench, body: Body) -> None:
        self._bench, self._body = bench, body
        self._words = Vocabulary(body, bench.given, bench.right)
        self._seen = {edited(body)}
        self._tried: list[Edit] = []
        self._progress: list[tuple[float, Repair]] = []
        """Repairs that fail, but get further than the body in its first failing check."""
        own: list[Change | Edit] = [
            *slips(body, self._words),
            *moves(body),
            *renamings(body),
            *copies(body),
            *counting(body),
        ]
        self._cheap = [each for each in own if each.cost < LARGE_EDIT]
        self._costly = [each for each in own if each.cost >= LARGE_EDIT]

    def small_repairs(self) -> Iterator[Repair]:
        """Those that pass, the likeliest first. It searches no further than it is read."""
        return self._passing(self._singles(self._cheap), SMALL_EDIT_TRIES)

    def larger_repairs(self) -> Iterator[Repair]:
        """The same, for when the small ones have been read to their end."""
        yield from self._passing(self._repeated(), REPEATED_EDIT_TRIES)
        yield from self._passing(self._transplants, TRANSPLANT_TRIES)

    def joint_repairs(self, long_shots: bool) -> Iterator[Repair]:
        """And after those, two edits at once."""
        yield from filter(
            self._keeps_most_words, self._passing(self._repeated(), REPEATED_EDIT_TRIES)
        )
        pairs = self._pairs()
        yield from filter(self._keeps_most_words, self._passing(pairs, PAIR_TRIES))
        yield from filter(self._keeps_most_words, self._in_two_steps())
        if long_shots:
            yield from self._passing(self._transplants, TRANSPLANT_TRIES)
            yield from filter(self._keeps_most_words, self._passing(pairs, PAIR_TRIES))

    @cached_property
    def _transplants(self) -> Iterator[Repair]:
        return self._singles(self._with_transplants())

    def _keeps_most_words(self, repair: Repair) -> bool:
        """Two large edits can turn any short body into the solution, which tells nothing."""
        own, repaired = tokens(edited(self._body).decode()), tokens(repair.text.decode())
        return 2 * (own & repaired).total() / (own.total() + repaired.total()) > LEAST_WORDS_KEPT

    def _with_transplants(self) -> list[Change | Edit]:
        found, stop_if_asked = list(self._costly), self._bench.runner.stop_if_interrupted
        for edit in Transplants(self._body, self._bench.right, self._words, stop_if_asked).edits():
            stop_if_asked()
            found.append(edit)
        return found

    def _repair(self, *edits: Edit) -> Repair:
        return Repair(tuple(sorted(edits, key=COST)), edited(self._body, *edits), len(edits))

    def _singles(self, candidates: list[Change | Edit]) -> Iterator[Repair]:
        for each in sorted(candidates, key=COST):
            edit = as_edit(self._body, each) if isinstance(each, Change) else each
            if edit and (repair := self._repair(edit)).text not in self._seen:
                self._tried.append(edit)
                yield repair

    def _repeated(self) -> Iterator[Repair]:
        """The same edit in several places, for a mistake that was made more than once."""
        groups: defaultdict[object, list[Edit]] = defaultdict(list)
        for edit in self._tried:
            lost, gained = self._difference(edit)
            if lost or gained:
                groups[frozenset(lost.items()), frozenset(gained.items())].append(edit)
        sets = [
            chosen
            for group in groups.values()
            for size in (2, 3)
            for chosen in islice(combinations(group[:6], size), 15)
            if are_apart(chosen) and self._gain(chosen[0]) > 0
        ]
        sets.sort(
            key=lambda chosen: (
                chosen[0].cost - WORTH_OF_A_WORD * self._gain(chosen[0]),
                len(chosen),
            )
        )
        return (self._repair(*chosen) for chosen in sets)

    def _pairs(self) -> Iterator[Repair]:
        """Two edits at once, among those that bring the body's words closest to a right one's."""
        promise = {
            edit: edit.cost - WORTH_OF_A_WORD * gain
            for edit in self._tried
            if (gain := self._gain(edit)) > 0
        }
        ranked = sorted(promise, key=promise.__getitem__)
        cheap = [edit for edit in ranked if edit.cost < LARGE_EDIT]
        costly = [edit for edit in ranked if edit.cost >= LARGE_EDIT]
        # Each kind gets its turn, or the large gains of transplants would crowd out the slips.
        places = {edit: n for kind in (cheap, costly) for n, edit in enumerate(kind[:40])}
        pairs = sorted(combinations(places, 2), key=lambda pair: places[pair[0]] + places[pair[1]])
        return (self._repair(*pair) for pair in pairs if are_apart(pair))

    def _in_two_steps(self) -> Iterator[Repair]:
        """Keep an edit that got further, and search again from there."""
        self._progress.sort(key=lambda each: (-each[0], each[1].cost))
        firsts: dict[ast.AST, Repair] = {}
        for _, repair in self._progress:
            if (
                repair.steps == 1
                and repair.cost < COSTLIEST_FIRST_EDIT
                and len(firsts) < FIRST_EDITS
            ):
                firsts.setdefault(repair.edits[0].blamed, repair)
        for first in sorted(firsts.values(), key=self._rank):
            rest = Search(self._bench, Body(first.text.decode()))
            candidates = rest._singles([*rest._cheap, *rest._with_transplants()])
            for second in rest._passing(candidates, SECOND_EDIT_TRIES // len(firsts)):
                if not _undoes(first, second):
                    yield Repair(first.edits, second.text, steps=2)

    def _passing(self, candidates: Iterable[Repair], tries: int) -> Iterator[Repair]:
        waiting = islice((each for each in candidates if self._is_new(each)), tries)
        passed: list[Repair] = []
        size = BATCH if len(self._seen) < BATCH else LARGEST_BATCH
        batch = list(islice(waiting, size))
        while batch:
            size = min(2 * size, LARGEST_BATCH)
            if passed and batch[0].cost > passed[0].cost + COST_MARGIN:
                yield from self._best_first(passed)
                passed = []
            texts = [edited(self._body), *(repair.text for repair in batch)]
            with ThreadPoolExecutor(1) as pool:  # The next batch is made while this one runs.
                running = pool.submit(self._bench.scores, texts)
                following = list(islice(waiting, size))
                self._bench.prepare([repair.text for repair in following])
            start, *scores = running.result()
            for repair, score in zip(batch, scores):
                if score.passed:
                    passed.append(repair)
                elif score.reached > start.reached + 1e-9:
                    self._progress.append((score.reached, repair))
            batch = following
        yield from self._best_first(passed)

    def _best_first(self, passed: list[Repair]) -> Iterator[Repair]:
        for repair in sorted(passed, key=self._rank)[:MOST_RANKED]:
            if repair.cost < LARGE_EDIT or not self._hides_the_mistake(repair):
                yield repair

    def _hides_the_mistake(self, repair: Repair) -> bool:
        """Whether it leads away from every right body, or makes a step of the student's needless.

        A large edit of either kind passes wherever the mistake is, and so tells nothing.
        """
        if self._rank(repair) > repair.cost:
            return True
        body = self._body
        steps = (
            it for it in statements(body) if isinstance(it, STEP) and "print(" not in body.text(it)
        )
        removals = (Edit(((*body.span(step), b"pass"),), 0, step) for step in steps)
        without = [
            edited(body, it, *repair.edits) for it in removals if are_apart([it, *repair.edits])
        ]
        _, *scores = self._bench.scores([repair.text, *without], at_any_cost=True)
        return any(score.passed for score in scores)

    def _is_new(self, repair: Repair) -> bool:
        self._bench.runner.stop_if_interrupted()
        is_new = repair.text not in self._seen
        self._seen.add(repair.text)
        return is_new

    def _rank(self, repair: Repair) -> float:
        """An edit may only make up for a mistake elsewhere. The true one leads to a right body."""
        after, before = Body(repair.text.decode()).shapes, self._body.shapes
        gains = (
            likeness(after, it.shapes) - likeness(before, it.shapes) for it in self._bench.right
        )
        return repair.cost - WORTH_OF_LIKENESS * max(gains)

    def _difference(self, edit: Edit) -> tuple[Counter[str], Counter[str]]:
        """The words and signs that the edit takes out, and those that it puts in."""
        self._bench.runner.stop_if_interrupted()
        old = tokens(b" ".join(self._body.source[a:b] for a, b, _ in edit.splices).decode())
        new = tokens(b" ".join(text for _, _, text in edit.splices).decode())
        return old - new, new - old

    def _gain(self, edit: Edit) -> int:
        """By how many words the edit closes the distance to the right body that it suits best."""
        lost, gained = self._difference(edit)
        own, gains = tokens(self._body.source.decode()), []
        for right in (tokens(each.source.decode()) for each in self._bench.right):
            words = (word for word in {*lost, *gained} if word not in self._words.own_variables)
            gains.append(
                sum(
                    abs(own[it] - right[it]) - abs(own[it] - lost[it] + gained[it] - right[it])
                    for it in words
                )
            )
        return max(gains)


def _undoes(first: Repair, second: Repair) -> bool:
    """Whether the second edit overwrites the first, which was then no part of the repair."""
    start = min(splice[0] for splice in first.edits[0].splices)
    return any(a <= start < b for edit in second.edits for a, b, _ in edit.splices)
