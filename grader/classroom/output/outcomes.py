"""What became of each file of the last download."""

import msgspec

from grader.classroom.gradebook.book import Gradebook
from grader.classroom.gradebook.listing import Listed, last_listing
from grader.classroom.gradebook.scoring import Grade


class Outcome(msgspec.Struct):
    path: str
    student: str
    exercise: str
    # "graded", "superseded", "unreadable", "error", "pending" or "ignored".
    outcome: str
    reason: str


def outcomes(book: Gradebook, everything: list[Grade]) -> list[Outcome]:
    keys = {student.id: student.key for student in book.students()}
    listing = last_listing(book)
    ids = {listed.submission_id for listed in listing}
    attempts = {a.id: (grade, a) for grade in everything for a in grade.attempts if a.id in ids}
    failed = [
        i for i, (_, attempt) in attempts.items() if attempt.status in ("unreadable", "error")
    ]
    messages = {submission_id: result.message for submission_id, result in book.results(failed)}

    def outcome(listed: Listed) -> Outcome:
        if listed.submission_id not in attempts:
            return Outcome(
                listed.path, keys.get(listed.student_id or 0, ""), "", "ignored", listed.reason
            )
        grade, attempt = attempts[listed.submission_id]
        state, reason = str(attempt.status), messages.get(attempt.id, "")
        if state == "graded" and grade.counted and grade.counted is not attempt:
            why = "It came with another exercise's download. " if attempt.is_misplaced else ""
            state, reason = "superseded", f"{why}{grade.counted.path} counts instead."
        return Outcome(listed.path, grade.student.key, grade.exercise, state, reason)

    return list(map(outcome, listing))
