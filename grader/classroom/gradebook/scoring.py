"""Which attempt counts, and for how much."""

import math
from collections import defaultdict
from datetime import UTC, datetime
from typing import Literal
from zoneinfo import ZoneInfo

from msgspec import Struct

from grader.classroom.gradebook.book import Gradebook
from grader.classroom.gradebook.records import Override, Rules, Status, Student, Submission
from grader.classroom.gradebook.strays import stray_exercises

DAY = 24 * 60 * 60


class Grade(Struct, gc=False):
    """One student's standing in one exercise."""

    student: Student
    # Empty for files whose exercise cannot be told.
    exercise: str
    status: Status | Literal["missing"]
    # After the penalty or override. None unless the status is "graded".
    score: float | None
    max_score: float | None
    # The attempt that the status speaks of.
    counted: Submission | None
    # Oldest first.
    attempts: list[Submission]
    due: float | None
    extended: bool
    days_late: int = 0
    # Per cent.
    penalty: float = 0.0
    override: Override | None = None
    # Whether so few handed the exercise in that the others do not owe it.
    is_stray: bool = False


def grades(book: Gradebook, student_id: int | None = None) -> list[Grade]:
    """A grade for each student in each exercise that is in use, by student and then exercise.

    For one student, every exercise of the course is included.
    """
    own = {} if student_id is None else {"student_id": student_id}
    with book.read():
        students = book.students() if student_id is None else book.students(id=student_id)
        submissions, rules = book.submissions(**own), book.rules()
        extensions, overrides = book.extensions(**own), book.overrides(**own)
    attempts = defaultdict(list)
    for submission in submissions:
        attempts[submission.student_id, submission.exercise or ""].append(submission)
    points: dict[str, float | None] = {e.id: e.points for e in book.course.exercises}
    used = {exercise for _, exercise in (*attempts, *overrides)}
    exercises = [e for e in points if e in used or own] + sorted(used - {"", *points})
    plain = Rules()
    everything = [
        _grade(
            student,
            exercise,
            attempts.get(key, []),
            points.get(exercise),
            rules.get(exercise, plain),
            extensions.get(key),
            overrides.get(key),
        )
        for student in students
        for exercise in (*exercises, "")
        if (key := (student.id, exercise)) in attempts or exercise
    ]
    strays = stray_exercises(book, submissions)
    for grade in everything:
        grade.is_stray = grade.exercise in strays
    return everything


def expected(everything: list[Grade]) -> list[Grade]:
    """Nobody owes a stray exercise. Without a roster, nobody owes what another handed in."""
    active = {grade.student.id for grade in everything if grade.status != "missing"}
    return [
        grade
        for grade in everything
        if grade.status != "missing"
        or (not grade.is_stray and (grade.student.on_roster or grade.student.id not in active))
    ]


def arrival(submission: Submission, rules: Rules) -> float:
    """An LMS's local time is read in the deadline's zone."""
    if submission.clock != "wall":
        return submission.arrived_at
    wall = datetime.fromtimestamp(submission.arrived_at, UTC)
    return wall.replace(tzinfo=ZoneInfo(rules.zone)).timestamp()


def days_late(submission: Submission, rules: Rules, extension: float | None = None) -> int:
    if submission.clock == "none":
        # Canvas says that a file is late, but not by how much.
        return int(submission.marked_late and extension is None)
    due = _due(rules, extension)
    return 0 if due is None else max(0, math.ceil((arrival(submission, rules) - due) / DAY))


def _due(rules: Rules, extension: float | None) -> float | None:
    """An extension never shortens the time, even if the class's deadline moves past it."""
    if extension is None or rules.due is None:
        return rules.due if extension is None else extension
    return max(rules.due, extension)


def _penalty(days: int, rules: Rules) -> float:
    return min(rules.max_penalty, days * rules.penalty)


def _grade(
    student: Student,
    exercise: str,
    attempts: list[Submission],
    points: float | None,
    rules: Rules,
    extension: float | None,
    override: Override | None,
) -> Grade:
    due, extended = _due(rules, extension), extension is not None
    grade = Grade(student, exercise, "missing", None, points, None, attempts, due, extended)
    if attempts:
        counted = attempts[0] if len(attempts) == 1 else _choose(attempts, rules, extension)
        grade.counted, grade.status = counted, counted.status
        grade.max_score = counted.max_score or points
        grade.days_late = days_late(counted, rules, extension)
        grade.score = counted.score
        if grade.days_late and counted.score is not None:
            grade.penalty = _penalty(grade.days_late, rules)
            grade.score = round(counted.score * (100 - grade.penalty) / 100, 3)
    if override:
        grade.status, grade.score, grade.penalty = "graded", override.score, 0.0
        grade.override = override
    return grade


def _choose(attempts: list[Submission], rules: Rules, extension: float | None) -> Submission:
    """Sorts `attempts`, and returns the one that counts or the one that is being waited for."""

    is_ranked = all(attempt.rank for attempt in attempts)

    def moment(attempt: Submission) -> float:
        return attempt.rank if is_ranked else arrival(attempt, rules)

    def kept(attempt: Submission) -> float:
        return 100 - _penalty(days_late(attempt, rules, extension), rules)

    attempts.sort(key=lambda attempt: (moment(attempt), attempt.rank))
    # An LMS's file that the instructor has put right replaces what it was before.
    current = list({(attempt.path, moment(attempt)): attempt for attempt in attempts}.values())
    # Neither a broken file nor one too late to earn anything wipes out earlier work.
    readable = [attempt for attempt in current if attempt.status != "unreadable"]
    rivals = [attempt for attempt in readable if kept(attempt)] or readable or current[-1:]
    # Nor does one with no work on this exercise, or one that came with another's download.
    rivals = [attempt for attempt in rivals if not attempt.is_blank] or rivals[:1]
    rivals = [attempt for attempt in rivals if not attempt.is_misplaced] or rivals
    if rules.counts == "last":
        # Of files that came together, nothing says which is the last, so the best counts.
        # A file that is sent again unchanged is no later than it first was.
        last = moment(rivals[-1])
        files = {attempt.sha256 for attempt in rivals if moment(attempt) == last}
        rivals = [attempt for attempt in rivals if attempt.sha256 in files]
    waiting = [attempt for attempt in rivals if attempt.score is None]
    if waiting:
        return waiting[-1]
    return max(reversed(rivals), key=lambda attempt: (attempt.score or 0) * kept(attempt))
