"""Grading whatever a gradebook has waiting."""

import queue
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future

from grader.classroom.gradebook.book import Gradebook
from grader.classroom.gradebook.records import Submission
from grader.classroom.gradebook.versions import Versions
from grader.classroom.pool.base import Pool
from grader.core.result import Result

# Enough waits in the pool to keep it busy, and little enough to keep memory flat.
_AHEAD, _AHEAD_BYTES = 4, 64 << 20


def grade_all(
    book: Gradebook, pool: Pool, waiting: list[Submission], versions: Versions
) -> Iterator[Result]:
    """Yields each result once it is on disk."""
    todo = deque(waiting)
    sent: dict[Future[Result], tuple[Submission, int]] = {}
    finished: queue.SimpleQueue[Future[Result]] = queue.SimpleQueue()
    held = 0
    while todo or sent:
        while todo and len(sent) < pool.size * (_AHEAD if held < _AHEAD_BYTES else 1):
            submission = todo.popleft()
            data = book.data(submission)
            future = pool.submit(data, submission.filename, submission.requested)
            sent[future], held = (submission, len(data)), held + len(data)
            future.add_done_callback(finished.put)
        done = [finished.get()]
        # A slow disk then costs one wait for several results.
        while not finished.empty():
            done.append(finished.get())
        with book.write():
            for future in done:
                submission, size = sent.pop(future)
                held -= size
                book.record(submission, future.result(), versions)
        yield from (future.result() for future in done)
