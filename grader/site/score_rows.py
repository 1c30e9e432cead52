"""The rows of the instructor's table. A template is too slow for its thousands of cells."""

from collections import defaultdict
from typing import NamedTuple

from markupsafe import Markup, escape

from grader.classroom.gradebook.records import Student
from grader.classroom.gradebook.scoring import Grade
from grader.core.course import Course
from grader.feedback.terminal import points

_UNSCORED = {
    "pending": ("waiting", "…"),
    "error": ("waiting", "!"),
    "unreadable": ("nothing", "?"),
}


class Row(NamedTuple):
    student: Student
    cells: Markup
    total: float


def score_rows(course: Course, students: list[Student], grades: list[Grade]) -> list[Row]:
    by_student: dict[int, dict[str, Grade]] = defaultdict(dict)
    for grade in grades:
        by_student[grade.student.id][grade.exercise] = grade
    columns = [(exercise.id, str(escape(exercise.id))) for exercise in course.exercises]
    rows = []
    for student in students:
        own = by_student[student.id]
        cells = "".join(_cell(own.get(exercise), escaped) for exercise, escaped in columns)
        total = sum(own[exercise].score or 0 for exercise, _ in columns if exercise in own)
        rows.append(Row(student, Markup(cells), total))
    return rows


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
