"""Telling whether a stored result was given by today's checks and today's grader."""

import hashlib
from functools import cache

from grader.classroom.gradebook.records import REFUSED, Submission
from grader.core.course import Course, source_files
from grader.core.package import PACKAGE

# The parts of the package that can change a result. The rest only store or show one.
_GRADING_CODE = ("core", "worker", "sandbox", "checks", "growth", "grading", "learning")


@cache
def grader_fingerprint() -> str:
    digest = hashlib.sha256()
    for part in _GRADING_CODE:
        for path in source_files(PACKAGE / part):
            digest.update(path.read_bytes())
    return digest.hexdigest()


class Versions:
    """The course and the grader as they are now. Take it as a pool starts, and keep it."""

    def __init__(self, course: Course) -> None:
        def version(fingerprint: str) -> str:
            return hashlib.sha256((fingerprint + grader_fingerprint()).encode()).hexdigest()[:20]

        self._by_exercise = {e.id: version(course.fingerprint(e)) for e in course.exercises}
        self._whole = version("".join(self._by_exercise.values()))

    def of(self, exercise: str | None) -> str:
        """A file of no known exercise depends on them all."""
        return self._by_exercise.get(exercise or "", self._whole)

    def is_due(self, submission: Submission) -> bool:
        if submission.version == REFUSED:
            return False
        if submission.exercise and submission.exercise not in self._by_exercise:
            return False  # The exercise has left the course, and its grades stand.
        is_current = submission.version in (self.of(submission.exercise), self._whole)
        return submission.status == "error" or not is_current
