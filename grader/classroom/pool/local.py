"""A pool of grading processes on this machine."""

import queue
import threading
from concurrent.futures import Future
from contextlib import suppress

from grader.classroom.pool.base import Job, Pool, settle
from grader.classroom.pool.process import GradingProcess, Setup
from grader.core.errors import GraderError, UserError
from grader.core.result import Result

_TRIES = 2


class LocalPool(Pool):
    """Unlike in `ProcessPoolExecutor`, a process that dies disturbs only its own submission."""

    def __init__(self, setup: Setup, size: int) -> None:
        self._setup = setup
        self._jobs: queue.SimpleQueue[tuple[Job, Future[Result]] | None] = queue.SimpleQueue()
        self._lock = threading.Lock()
        self._closed = False
        self._started: Future[None] = Future()
        self._processes = [GradingProcess(setup) for _ in range(size)]
        self._threads = [
            threading.Thread(target=self._feed, args=(slot,), daemon=True) for slot in range(size)
        ]
        for thread in self._threads:
            thread.start()

    @property
    def size(self) -> int:
        return len(self._processes)

    def ready(self) -> None:
        self._started.result()

    def submit(self, data: bytes, filename: str, exercise: str | None = None) -> Future[Result]:
        future: Future[Result] = Future()
        with self._lock:
            if self._closed:
                settle(future, None)
            else:
                self._jobs.put((Job(data, filename, exercise), future))
        return future

    def close(self) -> None:
        with self._lock:
            self._closed = True
        for process in self._processes:
            process.kill()
            self._jobs.put(None)
        for thread in self._threads:
            thread.join()

    def _feed(self, slot: int) -> None:
        if slot == 0:
            try:
                self._processes[0].ready()
                self._started.set_result(None)
            except (UserError, GraderError) as error:
                self._started.set_exception(error)
        while item := self._jobs.get():
            job, future = item
            settle(future, None if future.cancelled() else self._grade(slot, job))

    def _grade(self, slot: int, job: Job) -> Result | None:
        for _ in range(_TRIES):
            try:
                return self._processes[slot].grade(job)
            except (UserError, GraderError) as error:
                cause = str(error)
            with self._lock, suppress(OSError):
                if self._closed:
                    return None
                self._processes[slot].kill()
                self._processes[slot] = GradingProcess(self._setup)
        return job.failed(cause)
