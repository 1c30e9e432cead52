"""How many attempts a learner has, so that the hidden checks cannot be probed."""

from collections import Counter

from sqlalchemy import bindparam, insert, select

from grader.classroom.gradebook.book import Gradebook
from grader.classroom.gradebook.tables import submissions
from grader.core.errors import UserError
from grader.site.tables import extra_attempts

DEFAULT_ATTEMPTS = 50
MAX_EXTRA = 10_000

_EXTRA = select(extra_attempts).filter_by(student_id=bindparam("student_id"))
# Files that came from an LMS have a source, and are not counted.
_SENT = select(submissions.c.requested, (submissions.c.status == "error").label("failed")).where(
    submissions.c.student_id == bindparam("student_id"), submissions.c.source == ""
)


class NoAttemptsLeft(UserError):
    pass


class Allowance:
    """One learner's, as it stands now."""

    def __init__(self, book: Gradebook, student_id: int, limit: int) -> None:
        whose = {"student_id": student_id}
        with book.read() as connection:
            self.extra = {row.exercise: row.extra for row in connection.execute(_EXTRA, whose)}
            self._sent = Counter(
                (row.requested, row.failed) for row in connection.execute(_SENT, whose)
            )
        self._limit = limit

    def total(self, exercise: str | None) -> int:
        return self._limit + int(self.extra.get(exercise, 0))

    def left(self, exercise: str | None) -> int:
        """What the grader failed on costs nothing."""
        return max(0, self.total(exercise) - self._sent[exercise, False])

    def require_one(self, exercise: str | None) -> None:
        total, name = self.total(exercise), exercise or "this exercise"
        if not self.left(exercise):
            raise NoAttemptsLeft(
                f"You have used all your attempts at {name}: the limit is {total}. This file was "
                "not submitted, and your earlier attempts stand. Your instructor can allow more."
            )
        # These have a bound too: each is graded, with its feedback, once the fault is mended.
        if self._sent[exercise, True] > total:
            raise NoAttemptsLeft(
                f"More than {total} of your attempts at {name} wait for a fault in the grader to "
                "be mended. They are safe, but this file was not submitted. Tell your instructor."
            )


def set_extra(book: Gradebook, student_id: int, exercise: str, extra: int) -> None:
    if not 0 <= extra <= MAX_EXTRA:
        raise UserError(f"Extra attempts are a whole number from 0 to {MAX_EXTRA:,}.")
    values = {"student_id": student_id, "exercise": book.course.exercise(exercise).id}
    with book.write() as connection:
        connection.execute(
            insert(extra_attempts).prefix_with("OR REPLACE").values(extra=extra, **values)
        )


def attempt_limit(book: Gradebook, given: int | None) -> int:
    """A limit that is given is remembered, so that a plain restart does not lift it."""
    if given:
        book.set_setting("site.attempts", str(given))
    return int(book.setting("site.attempts") or DEFAULT_ATTEMPTS)
