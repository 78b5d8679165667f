"""Spread work over several judges, one for each core."""

import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor

from ..course.course import Course
from ..execution.runner import Runner
from ..execution.system import core_count
from .cache import Cache
from .judge import Judge

MOST_JUDGES = 4


def parallel_map[Item, Result](
    course: Course, cache: Cache, work: Callable[[Judge, Item], Result], items: Sequence[Item]
) -> Iterator[Result]:
    """The result of the work on each item, in order."""
    judges: dict[int, Judge] = {}

    def with_own_judge(item: Item) -> Result:
        if (thread := threading.get_ident()) not in judges:
            judges[thread] = Judge(course, Runner(course.root), cache)
        return work(judges[thread], item)

    pool = ThreadPoolExecutor(min(MOST_JUDGES, core_count()))
    try:
        yield from pool.map(with_own_judge, items)
    finally:
        for judge in list(judges.values()):
            judge.runner.interrupt()
        pool.shutdown(cancel_futures=True)
        for judge in judges.values():
            judge.runner.close()
