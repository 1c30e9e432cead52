"""Moving stored work to the learner whose it turns out to be."""

from collections import defaultdict

from sqlalchemy import Connection, delete, update

from grader.classroom.gradebook import tables
from grader.classroom.gradebook.book import Gradebook
from grader.classroom.gradebook.records import Submission

_DECISIONS = tables.extensions, tables.overrides


def transfer(book: Gradebook, moves: list[tuple[Submission, int]]) -> None:
    """Give each submission to the student with that id.

    A decision about a learner on the roster is about that person, and stays. Anyone else is only
    a name in a download: decisions go with their work, and they leave with the last of it.
    """
    takers: dict[int, dict[str | None, int]] = defaultdict(dict)
    with book.write() as connection:
        for submission, taker in moves:
            takers[submission.student_id][submission.exercise] = taker
            book.amend(submission, student_id=taker)
        for giver, by_exercise in takers.items():
            if book.students(id=giver, on_roster=True):
                continue
            left = {submission.exercise for submission in book.submissions(student_id=giver)}
            for table in _DECISIONS:
                for exercise in by_exercise.keys() - left:
                    theirs = update(table).filter_by(student_id=giver, exercise=exercise)
                    moved = theirs.values(student_id=by_exercise[exercise])
                    connection.execute(moved.prefix_with("OR IGNORE"))
            if not left:
                connection.execute(delete(tables.aliases).filter_by(student_id=giver))
                merge(connection, giver, next(iter(by_exercise.values())))


def merge(connection: Connection, stray: int, kept: int) -> None:
    for table in (tables.submissions, tables.aliases, *_DECISIONS):
        theirs = table.c.student_id == stray
        moved = update(table).prefix_with("OR IGNORE").where(theirs).values(student_id=kept)
        connection.execute(moved)
        connection.execute(delete(table).where(theirs))
    connection.execute(delete(tables.students).where(tables.students.c.id == stray))
