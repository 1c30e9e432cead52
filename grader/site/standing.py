"""Where one learner stands on one exercise, as the pages and the API tell it."""

import asyncio
from typing import NamedTuple

from grader.classroom.gradebook.records import Rules, Student, Submission
from grader.classroom.gradebook.scoring import Grade, days_late, grades
from grader.core.course import Exercise
from grader.site.access import visible_submission
from grader.site.allowance import Allowance
from grader.site.news import wait_for
from grader.site.state import Site


class Standing(NamedTuple):
    # None where the exercise cannot be told, or has left the course.
    exercise: Exercise | None
    grade: Grade
    rules: Rules
    allowance: Allowance

    def days_late(self, submission: Submission) -> int:
        return days_late(submission, self.rules, self.grade.due if self.grade.extended else None)


def standing(site: Site, student: Student, exercise_id: str) -> Standing:
    with site.book.read():
        return Standing(
            next((e for e in site.book.course.exercises if e.id == exercise_id), None),
            next(grade for grade in grades(site.book, student.id) if grade.exercise == exercise_id),
            site.book.rules().get(exercise_id, Rules()),
            site.allowance(student.id),
        )


async def settled(
    site: Site, student: Student, submission_id: int, seconds: float, status: str = "pending"
) -> None:
    """Wait, for `seconds` at most, while the submission has this status."""
    if seconds:
        change = site.news.watch(submission_id)
        submission = await asyncio.to_thread(visible_submission, site, student, submission_id)
        if submission.status == status:
            await wait_for(change, seconds)
