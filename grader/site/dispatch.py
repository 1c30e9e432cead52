"""Feeding the pool. The gradebook is the lasting queue: whatever it calls pending is graded."""

import asyncio
import logging
import threading
from collections.abc import Awaitable, Callable
from concurrent.futures import Future

from grader.classroom.gradebook.book import Gradebook
from grader.classroom.gradebook.records import Submission
from grader.classroom.gradebook.versions import Versions
from grader.classroom.pool.base import Pool
from grader.core.course import Course, load_course
from grader.core.result import Result
from grader.site.moves import record
from grader.site.news import News, wait_for
from grader.site.turns import Turn, Turns

log = logging.getLogger(__name__)

# The waits before each new try at what the grader failed on. The last one repeats.
_RETRY_SECONDS = (2, 10, 60, 300, 1800)
_START_SECONDS = 15
_RECONNECT_SECONDS = 2
# While this many learners wait for a receipt, grading gives way to them.
_CROWD = 3


class Dispatcher:
    """Made before the event loop starts, and then used from that loop alone."""

    def __init__(self, book: Gradebook, start_pool: Callable[[Course], Pool]) -> None:
        self.news = News()
        self.turns = Turns()
        # The submissions that wait for another try, and why.
        self.failing: dict[int, str] = {}
        # Why nothing is graded, while the cluster cannot be reached.
        self.outage = ""
        self._book, self._start_pool = book, start_pool
        self._arriving = 0
        self._wake, self._reloading = asyncio.Event(), asyncio.Lock()
        self._versions, self._pool = self._start(book.course)

    def close(self) -> None:
        self._pool.close()

    async def run(self) -> None:
        await self._add_pending()
        async with asyncio.TaskGroup() as tasks:
            while True:
                if self._pool.is_lost:
                    await self._reconnect()
                self._wake.clear()
                # A cluster's pool asks its scheduler, which may be slow to answer.
                slots = await asyncio.to_thread(lambda: self._pool.size)
                while turn := self.turns.take(1 if self._arriving >= _CROWD else slots):
                    tasks.create_task(self._take(turn))
                # A cluster grows and shrinks without telling.
                await wait_for(self._wake, 5)

    async def add(self, storing: Awaitable[Submission]) -> Submission:
        """Line a submission up as soon as it is stored."""
        self._arriving += 1
        try:
            submission = await storing
        finally:
            self._arriving -= 1
        self._line_up(Turn(submission, is_new=True))
        self.news.tell(submission.id)
        return submission

    async def regrade(self, forced: dict[str, object] | None = None) -> None:
        """Reload the course. Grade what its edits touch, and what matches `forced`."""
        async with self._reloading:
            course = await asyncio.to_thread(load_course, self._book.course.root)
            edited = (await asyncio.to_thread(Versions, course)).of(None) != self._versions.of(None)
            if edited or self.failing or self._pool.is_lost:
                old = self._pool
                self._versions, self._pool = await asyncio.to_thread(self._start, course)
                await asyncio.to_thread(old.close)
            self._book.course = course
            if forced is not None:
                await asyncio.to_thread(self._book.mark_stale, **forced)
            await self._add_pending()

    async def _reconnect(self) -> None:
        """Submissions wait in the gradebook meanwhile."""
        log.warning("The cluster is lost. Submissions are kept until it is back.")
        while self._pool.is_lost:
            try:
                # A new pool takes the course as it is on disk, so that is loaded again too.
                await self.regrade()
            except Exception as error:
                if self.outage != str(error):
                    log.warning("%s", error)
                self.outage = str(error)
                await asyncio.sleep(_RECONNECT_SECONDS)
        self.outage = ""
        log.info("The cluster is back.")

    def _start(self, course: Course) -> tuple[Versions, Pool]:
        versions, pool = Versions(course), self._start_pool(course)
        try:
            _wait_until_ready(pool)
        except BaseException:
            pool.close()
            raise
        return versions, pool

    async def _add_pending(self) -> None:
        for submission in await asyncio.to_thread(self._book.pending, self._versions):
            self._line_up(Turn(submission, is_new=submission.status == "pending"))

    def _line_up(self, turn: Turn) -> None:
        self.turns.add(turn)
        self._wake.set()

    async def _take(self, turn: Turn) -> None:
        submission = turn.submission
        try:
            failure = await self._grade(submission)
        except Exception as error:
            log.exception("Submission %d has no stored result yet.", submission.id)
            failure = f"The result could not be stored ({type(error).__name__})."
        self.turns.finish(turn)
        self.failing.pop(submission.id, None)
        if failure:
            self.failing[submission.id] = failure
            seconds = _RETRY_SECONDS[min(turn.failures, len(_RETRY_SECONDS) - 1)]
            again = Turn(submission, False, turn.failures + 1)
            asyncio.get_running_loop().call_later(seconds, self._line_up, again)
        self.news.tell(submission.id)
        self._wake.set()

    async def _grade(self, submission: Submission) -> str | None:
        """Says why, if the grader failed."""
        while True:
            pool, versions = self._pool, self._versions
            future = await asyncio.to_thread(self._hand_over, pool, versions, submission.id)
            if future is None:
                return None
            await asyncio.wait([asyncio.wrap_future(future)])
            # Otherwise the checks were edited meanwhile, and the new pool must grade it.
            if pool is self._pool:
                break
        result = future.result()
        await asyncio.to_thread(record, self._book, submission, result, versions)
        if result.status == "error":
            log.error("Submission %d: %s", submission.id, result.message)
            return result.message
        log.info("Graded submission %d.", submission.id)
        return None

    def _hand_over(self, pool: Pool, versions: Versions, which: int) -> Future[Result] | None:
        """None if it was graded while it waited, as `grade bulk` may have done."""
        for current in filter(versions.is_due, self._book.submissions(id=which)):
            return pool.submit(self._book.data(current), current.filename, current.requested)
        return None


def _wait_until_ready(pool: Pool) -> None:
    """A cluster may have no worker for hours, and the site takes submissions meanwhile."""
    refusals: list[Exception] = []

    def wait() -> None:
        try:
            pool.ready()
        except Exception as error:
            refusals.append(error)

    waiting = threading.Thread(target=wait, daemon=True)
    waiting.start()
    waiting.join(_START_SECONDS)
    if refusals:
        raise refusals[0]
    if waiting.is_alive():
        log.warning("Grading has not started yet. Submissions are kept until it does.")
