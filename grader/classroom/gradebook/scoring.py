"""Which attempt counts, and for how much."""

import math
from collections import defaultdict
from collections.abc import Collection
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


def grades(
    book: Gradebook, student_id: int | None = None, only: Collection[str] = ()
) -> list[Grade]:
    """A grade for each student in each exercise that is in use, by student and then exercise.

    For one student, every exercise of the course is included. With `only`, just those exercises
    are read, and none of them is a stray.
    """
    own = {} if student_id is None else {"student_id": student_id}
    with book.read():
        students = book.students() if student_id is None else book.students(id=student_id)
        filters = [{"exercise": exercise} for exercise in set(only)] or [{}]
        submissions = [s for each in filters for s in book.submissions(**own, **each)]
        rules = book.rules()
        extensions, overrides = book.extensions(**own), book.overrides(**own)
    attempts = defaultdict(list)
    for submission in submissions:
        attempts[submission.student_id, submission.exercise or ""].append(submission)
    points: dict[str, float | None] = {e.id: e.points for e in book.course.exercises}
    used = {exercise for _, exercise in (*attempts, *overrides) if not only or exercise in only}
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
    strays = set() if only else stray_exercises(book, submissions)
    for grade in everything:
        grade.is_stray = grade.exercise in strays
    return everything


def expected(book: Gradebook, everything: list[Grade]) -> list[Grade]:
    """Nobody owes a stray exercise. Without a roster, nobody owes what another handed in."""
    active = book.active_students()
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
        grade.max_score = points or counted.max_score
        grade.days_late = days_late(counted, rules, extension)
        grade.score = counted.score_of(points)
        if grade.days_late and grade.score is not None:
            grade.penalty = _penalty(grade.days_late, rules)
            grade.score = round(grade.score * (100 - grade.penalty) / 100, 3)
    if override:
        grade.status, grade.score, grade.penalty = "graded", override.score, 0.0
        grade.override = override
    return grade


def _replaces(one: Submission, other: Submission) -> bool:
    """Moodle's download holds only a learner's present files, so a later one replaces the rest."""
    return bool(one.lms_id) and one.lms_id == other.lms_id and one.id > other.id


def _choose(attempts: list[Submission], rules: Rules, extension: float | None) -> Submission:
    """Sorts `attempts`, and returns the one that counts or the one that is being waited for."""
    is_ranked = all(attempt.rank for attempt in attempts)
    moment = {a.id: a.rank if is_ranked else arrival(a, rules) for a in attempts}
    attempts.sort(key=lambda a: (moment[a.id], a.rank))
    # An LMS's file that the instructor has put right replaces what it was before.
    places = {(a.path, moment[a.id]) if a.rank or a.clock != "none" else a.id: a for a in attempts}
    current = list(places.values())
    kept = {a.id: 100 - _penalty(days_late(a, rules, extension), rules) for a in current}
    # Neither a broken file nor one too late to earn anything wipes out earlier work.
    readable = [a for a in current if a.status != "unreadable"]
    rivals = [a for a in readable if kept[a.id]] or readable or current[-1:]
    # Nor does one with no work on this exercise, or one that came with another's download.
    rivals = [a for a in rivals if not a.is_blank] or rivals[:1]
    rivals = [a for a in rivals if not a.is_misplaced] or rivals
    if rules.counts == "last":
        # Of files that came together, nothing says which is the last, so the best counts.
        # A file that is sent again unchanged is no later than it first was.
        last = rivals[-1]
        moments = {moment[last.id]}
        if last.clock == "none":
            # Nor does anything say that an undated file is later than dated work from elsewhere.
            dated = [a for a in rivals if a.clock != "none"][-1:]
            moments |= {moment[a.id] for a in dated if not _replaces(last, a)}
        files = {a.sha256 for a in rivals if moment[a.id] in moments}
        rivals = [a for a in rivals if a.sha256 in files]
    if waiting := [a for a in rivals if a.score is None]:
        return waiting[-1]
    return max(reversed(rivals), key=lambda a: (a.score or 0) / (a.max_score or 1) * kept[a.id])
