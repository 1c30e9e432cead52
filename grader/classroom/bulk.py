"""Grading whatever a gradebook has waiting."""

import queue
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor

from grader.classroom.gradebook.book import Gradebook
from grader.classroom.gradebook.records import Submission
from grader.classroom.gradebook.scoring import expected, grades
from grader.classroom.gradebook.versions import Versions
from grader.classroom.output.pages import write_pages
from grader.classroom.pool.base import Pool
from grader.core.result import Result

# Enough waits in the pool to keep it busy, and little enough to keep memory flat.
_AHEAD, _AHEAD_BYTES = 4, 64 << 20
_FEW = 10


def grade_all(
    book: Gradebook, pool: Pool, waiting: list[Submission], versions: Versions
) -> Iterator[Result]:
    """Yields each result once it is on disk.

    Pages are written each time that half of the rest is done, so that the last of the run is
    not one core writing them all. `publish` makes up for any that this misses.
    """
    with ThreadPoolExecutor(1) as writer:
        left = mark = len(waiting)
        writing = None
        for result in _results(book, pool, waiting, versions):
            left -= 1
            if _FEW <= left <= mark // 2 and (writing is None or writing.done()):
                mark, writing = left, writer.submit(_write_finished_pages, book, versions)
            yield result


def _write_finished_pages(book: Gradebook, versions: Versions) -> None:
    shown = expected(book, grades(book))
    awaited = {g.student.id for g in shown if any(map(versions.is_due, g.attempts))}
    write_pages(book, shown, awaited)


def _results(
    book: Gradebook, pool: Pool, waiting: list[Submission], versions: Versions
) -> Iterator[Result]:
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
