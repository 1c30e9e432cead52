"""Taking a submission in: read, counted against the attempts, and on disk before any answer."""

import asyncio
import logging
import re
import time
from collections import defaultdict
from typing import IO, NamedTuple

from grader.classroom.gradebook.book import Gradebook
from grader.classroom.gradebook.handouts import exercise_of
from grader.classroom.gradebook.records import Student, Submission
from grader.core.course import Exercise
from grader.core.errors import Unreadable
from grader.core.text import printable
from grader.grading.notebook import parse_notebook
from grader.learning.api import too_large
from grader.site.allowance import Allowance
from grader.site.dispatch import Dispatcher

log = logging.getLogger(__name__)

_FILES_IN_MEMORY = 4
_UPLOADS_PER_PERSON = 8
_LONGEST_NAME = 200


class Limits(NamedTuple):
    # For each learner and exercise.
    attempts: int
    upload_bytes: int


class Receiver:
    def __init__(self, book: Gradebook, dispatcher: Dispatcher, limits: Limits) -> None:
        self._book, self._dispatcher, self._limits = book, dispatcher, limits
        self._memory = asyncio.Semaphore(_FILES_IN_MEMORY)
        self._one_each: dict[int, asyncio.Lock] = defaultdict(asyncio.Lock)
        # By link: held while a request's body arrives and waits in a temporary file.
        self.uploading: dict[int, asyncio.Semaphore] = defaultdict(
            lambda: asyncio.Semaphore(_UPLOADS_PER_PERSON)
        )

    async def admit(
        self, student: Student, file: IO[bytes], filename: str, exercise_id: str
    ) -> Submission:
        """Call it as the last byte arrives: that is the time on the receipt."""
        arrived_at = time.time()
        name = re.split(r"[/\\]", filename)[-1]
        name = " ".join(printable(name).split())[-_LONGEST_NAME:] or "notebook.ipynb"
        async with self._one_each[student.id], self._memory:
            submission = await self._dispatcher.add(
                asyncio.to_thread(self._store, student, file, name, exercise_id.strip(), arrived_at)
            )
        log.info("Received submission %d from %r.", submission.id, student.key)
        return submission

    def _store(
        self, student: Student, file: IO[bytes], name: str, exercise_id: str, arrived_at: float
    ) -> Submission:
        named = self._book.course.exercise(exercise_id[:100]) if exercise_id else None
        file.seek(0)
        data = file.read()
        if len(data) > self._limits.upload_bytes:
            raise Unreadable(too_large(self._limits.upload_bytes))
        exercise = self._exercise_of(data, name, named)
        with self._book.write():
            Allowance(self._book, student.id, self._limits.attempts).require_one(exercise)
            return self._book.add_submission(
                student.id, name, data, exercise, arrived_at=arrived_at
            )

    def _exercise_of(self, data: bytes, name: str, named: Exercise | None) -> str | None:
        """Raises `Unreadable` now, so that a broken file costs no attempt and replaces none."""
        try:
            notebook = parse_notebook(data, name)
            return (named or exercise_of(self._book.course, notebook, name)).id
        except Unreadable:
            raise
        except Exception:
            # The grader's fault must not turn the work away.
            log.exception("Cannot tell a submission's exercise.")
            return named.id if named else None
