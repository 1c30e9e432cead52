"""What every LMS's file is made from: columns of scores, under its headings and at its scale."""

import re
from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

from grader.classroom.gradebook.scoring import Grade
from grader.classroom.intake.matching import Person
from grader.classroom.intake.sheets import Sheet, number
from grader.classroom.output.spreadsheet import Cell
from grader.core.course import Course
from grader.core.errors import UserError
from grader.core.text import listed

Rows = list[list[Cell]]
_MOST_NAMED = 20


class Request(NamedTuple):
    course: Course
    grades: list[Grade]
    people: dict[int, Person]
    # Whether the instructor named the exercises.
    is_chosen: bool
    # The LMS's own gradebook or worksheets, the newest first, for its columns and their points.
    sheets: list[Sheet]
    column: str | None
    out_of: float | None
    warn: Callable[[str], None]

    @property
    def sheet(self) -> Sheet | None:
        return self.sheets[0] if self.sheets else None


class Column(NamedTuple):
    title: str
    out_of: float
    # By student id.
    scores: dict[int, float | None]


def some(names: list[str]) -> str:
    rest = len(names) - _MOST_NAMED
    return listed([*names[:_MOST_NAMED], f"{rest} more"] if rest > 0 else names)


def exercises_in(request: Request) -> list[str]:
    exercises = list(dict.fromkeys(grade.exercise for grade in request.grades if grade.exercise))
    if not exercises:
        raise UserError("There are no grades to export yet.")
    return exercises


def columns_for(request: Request, existing: dict[str, str]) -> list[Column]:
    """A column for each exercise, under the LMS's own heading where it has one; or one in all.

    `existing` gives each of the LMS's headings with its points, as they are written there.
    """

    def column(exercises: list[str], *names: str) -> Column:
        wanted = [words(name) for name in names]
        exact = [t for t in existing if {words(t), words(re.sub(r"\(\d+\)$", "", t))} & {*wanted}]
        near = [t for t in existing if not request.column and any(w in words(t) for w in wanted)]
        title = found[0] if len(found := exact or near) == 1 else names[0]
        if existing and title not in existing:
            request.warn(
                f"The LMS has no column {title!r}, so importing this makes a new assignment. To "
                f"fill one that it has, name it as the column: {some(list(map(repr, existing)))}."
            )
        written = existing.get(title, "").strip()
        if written and number(written) is None and not request.out_of:
            raise UserError(f"Cannot read {written!r} as the points of {title!r}. Pass --out-of.")
        return total_of(request, exercises, title, request.out_of or number(written))

    exercises = exercises_in(request)
    if not request.column:
        titles = {exercise.id: exercise.title for exercise in request.course.exercises}
        return [column([each], each, titles.get(each, each)) for each in exercises]
    if len(exercises) > 1 and not request.is_chosen:
        raise UserError(f"Say with --exercise which of {listed(exercises)} go into that column.")
    return [column(exercises, request.column)]


def total_of(request: Request, exercises: list[str], title: str, out_of: float | None) -> Column:
    """The sum over these exercises. It is blank while any of them awaits grading."""
    parts = defaultdict(list)
    most: dict[str, float] = defaultdict(float)
    for grade in request.grades:
        if grade.exercise in exercises:
            parts[grade.student.id].append(grade)
            most[grade.exercise] = max(most[grade.exercise], grade.max_score or 0)
    full = sum(most.values())
    scores: dict[int, float | None] = {}
    for student_id, own in parts.items():
        earned = [grade.score for grade in own if grade.score is not None]
        is_final = earned and not any(grade.status in ("error", "pending") for grade in own)
        scores[student_id] = sum(earned) * (out_of / full if out_of else 1) if is_final else None
    return Column(title, out_of or full, scores)


def words(text: str) -> str:
    return " {} ".format(" ".join(re.findall(r"[^\W_]+", text.casefold())))
