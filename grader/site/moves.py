"""Recording results, and remembering each score that a regrade changed."""

import time
from typing import Any

from sqlalchemy import insert, select

from grader.classroom.gradebook.book import Gradebook
from grader.classroom.gradebook.records import Submission
from grader.classroom.gradebook.tables import students, submissions
from grader.classroom.gradebook.versions import Versions
from grader.core.result import Result
from grader.site.tables import moves


def record(book: Gradebook, submission: Submission, result: Result, versions: Versions) -> None:
    with book.write() as connection:
        [before] = book.submissions(id=submission.id)
        had_result = before.status in ("graded", "unreadable")
        if had_result and result.status == "error":
            return
        if (
            book.record(submission, result, versions)
            and had_result
            and before.score != result.score
        ):
            values = {"old_score": before.score, "new_score": result.score, "moved_at": time.time()}
            connection.execute(insert(moves).values(submission_id=submission.id, **values))


def latest_moves(book: Gradebook, limit: int) -> list[Any]:
    query = (
        select(moves, students.c.key, students.c.name, submissions.c.exercise)
        .select_from(moves.join(submissions).join(students))
        .order_by(moves.c.id.desc())
        .limit(limit)
    )
    with book.read() as connection:
        return list(connection.execute(query))
