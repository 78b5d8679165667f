"""Spread work over several judges, one for each core."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from queue import SimpleQueue

from ..course.course import Course
from ..course.snapshot import Snapshot
from ..execution.runner import Runner
from ..execution.system import core_count
from .cache import Cache
from .judge import Judge

MOST_JUDGES = 4


def parallel_map[Item, Result](
    first: Judge, work: Callable[[Judge, Item], Result], items: Sequence[Item]
) -> Iterator[Result]:
    """The result of the work on each item, in order. `first` takes its share, and stays open."""
    count = max(1, min(MOST_JUDGES, core_count(), len(items)))
    others = [Judge(first.course, Runner(first.course.root), first.cache) for _ in range(count - 1)]
    idle = SimpleQueue[Judge]()
    for judge in (first, *others):
        idle.put(judge)

    def with_idle_judge(item: Item) -> Result:
        judge = idle.get()
        try:
            return work(judge, item)
        finally:
            idle.put(judge)

    pool = ThreadPoolExecutor(count)
    try:
        yield from pool.map(with_idle_judge, items)
    except BaseException:
        for judge in (first, *others):
            judge.runner.interrupt()
        pool.shutdown(cancel_futures=True)
        first.runner.resume()
        raise
    finally:
        pool.shutdown()
        for judge in others:
            judge.runner.close()


def map_with_new_judges[Item, Result](
    course: Course, work: Callable[[Judge, Item], Result], items: Sequence[Item]
) -> Iterator[Result]:
    with Runner(course.root) as runner:
        yield from parallel_map(Judge(course, runner, Cache(course)), work, items)


@contextmanager
def helping(judge: Judge, library: Snapshot) -> Iterator[None]:
    """Meanwhile another core judges the gaps from the last one back, and fills the same cache."""
    with Runner(judge.course.root) as runner, ThreadPoolExecutor(1) as thread:
        helper = Judge(judge.course, runner, judge.cache)
        for gap in reversed(judge.course.gaps if core_count() > 1 else []):
            thread.submit(helper.verdict, library, gap)  # An error is left for `judge` to meet.
        try:
            yield
        finally:
            runner.interrupt()
            thread.shutdown(cancel_futures=True)
