"""Run a screen's slow work on a thread and a runner of its own, so that saves never wait for it."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor

from ..execution.runner import Interrupted, Runner
from ..grading.judge import Judge


class Background:
    def __init__(self, like: Judge, on_done: Callable[[], None]) -> None:
        self._judge = Judge(like.course, Runner(like.course.root), like.cache)
        self._thread: ThreadPoolExecutor | None = None
        self._on_done = on_done

    def submit[T](self, work: Callable[[Judge], T]) -> Future[T]:
        self._thread = self._thread or ThreadPoolExecutor(1)
        future = self._thread.submit(work, self._judge)
        future.add_done_callback(lambda _: self._on_done())
        return future

    def stop(self) -> None:
        """Give up all jobs and end the processes. The next `submit` starts them again."""
        thread, self._thread = self._thread, None
        if thread:
            self._judge.runner.interrupt()
            thread.shutdown(cancel_futures=True)
            self._judge.runner.close()
            self._judge.runner.resume()


def was_stopped[T](job: Future[T]) -> bool:
    return job.done() and (job.cancelled() or isinstance(job.exception(), Interrupted))
