"""The rows of the instructor's table, each made again only when its learner's marks change."""

import threading
from collections import defaultdict
from typing import NamedTuple

from markupsafe import Markup, escape
from sqlalchemy import func, select

from grader.classroom.gradebook.book import Gradebook
from grader.classroom.gradebook.records import Student
from grader.classroom.gradebook.scoring import Grade, grades
from grader.classroom.gradebook.tables import submissions
from grader.feedback.wording import points

# Past this many learners, scoring the whole class is quicker than scoring each.
_FEW = 50
_UNSCORED = {
    "pending": ("waiting", "…"),
    "error": ("waiting", "!"),
    "unreadable": ("nothing", "?"),
}
_column = submissions.c
_TELLING = (
    *(_column.id, _column.arrived_at, _column.rank, _column.marked_late),
    *(_column.graded_at, _column.score, _column.status == "pending", _column.is_misplaced),
    _column.exercise.is_(None),
)
_STAMPS = select(_column.student_id, *map(func.total, _TELLING)).group_by(_column.student_id)


class Row(NamedTuple):
    student: Student
    # Joined here, since a template is too slow for thousands of cells.
    cells: Markup
    # By exercise, where there is one.
    scores: dict[str, float]
    submissions: int


class ScoreRows:
    """It asks the gradebook what has changed, so it also sees what other processes write."""

    def __init__(self, book: Gradebook) -> None:
        self._book = book
        self._lock = threading.Lock()
        self._rows: dict[int, Row] = {}
        self._stamps: dict[int, list[object]] = {}

    def current(self) -> list[Row]:
        with self._lock, self._book.read():
            students = self._book.students()
            stamps = self._take_stamps(students)
            changed = [s for s in students if stamps[s.id] != self._stamps.get(s.id)]
            if len(changed) > _FEW:
                fresh = grades(self._book)
            else:
                fresh = [grade for student in changed for grade in grades(self._book, student.id)]
            own: dict[int, dict[str, Grade]] = defaultdict(dict)
            for grade in fresh:
                own[grade.student.id][grade.exercise] = grade
            columns = {e.id: str(escape(e.id)) for e in self._book.course.exercises}
            self._rows.update({s.id: _row(s, own[s.id], columns) for s in changed})
            self._stamps = stamps
            return [self._rows[student.id] for student in students]

    def _take_stamps(self, students: list[Student]) -> dict[int, list[object]]:
        """For each learner, something that changes whenever their row could."""
        book = self._book
        shared = [book.course.exercises, book.rules()]
        stamps: dict[int, list[object]] = {s.id: [s, *shared] for s in students}
        with book.read() as connection:
            for student_id, *totals in connection.execute(_STAMPS):
                stamps[student_id] += totals
        for (student_id, exercise), value in (
            *book.extensions().items(),
            *book.overrides().items(),
        ):
            stamps[student_id] += [exercise, value]
        return stamps


def _row(student: Student, own: dict[str, Grade], columns: dict[str, str]) -> Row:
    return Row(
        student,
        Markup("".join(_cell(own.get(exercise), escaped) for exercise, escaped in columns.items())),
        {e: grade.score for e, grade in own.items() if e in columns and grade.score is not None},
        sum(len(grade.attempts) for grade in own.values()),
    )


def _cell(grade: Grade | None, escaped_exercise: str) -> str:
    """Nothing that a learner chose goes in here: only numbers and fixed words."""
    if grade is None or grade.status == "missing":
        return "<td></td>"
    if grade.status == "graded":
        shade = "all" if grade.score == grade.max_score else "some" if grade.score else "nothing"
        text = points(grade.score) + ("*" if grade.override else " L" if grade.days_late else "")
    else:
        shade, text = _UNSCORED[grade.status]
    address = f"/class/learners/{grade.student.id}/{escaped_exercise}"
    return f'<td class="{shade}"><a href="{address}">{text}</a></td>'
