"""Exercises that are in a gradebook only because a few learners sent the wrong notebook."""

from collections import Counter
from collections.abc import Iterable

from grader.classroom.gradebook.book import Gradebook
from grader.classroom.gradebook.records import Submission


def is_few(count: int, among: int) -> bool:
    """One in ten at most, so never in a group of fewer than ten."""
    return 10 * count <= among


def rare_exercises(submissions: Iterable[Submission]) -> set[str]:
    """Those that few learners handed in, beside the commonest."""
    pairs = {(s.student_id, s.exercise) for s in submissions if s.exercise}
    learners = Counter(exercise for _, exercise in pairs)
    most = max(learners.values(), default=0)
    return {exercise for exercise, count in learners.items() if is_few(count, most)}


def stray_exercises(book: Gradebook, submissions: list[Submission]) -> set[str]:
    """The rare ones that the instructor has neither given a deadline nor named for a download."""
    dated = {exercise for exercise, rules in book.rules().items() if rules.due is not None}
    named = {s.requested for s in submissions if s.source}
    return rare_exercises(submissions) - dated - named
