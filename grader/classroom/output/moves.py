"""Whose score the last run changed. The scores before it are stored, so a crash hides none."""

from typing import NamedTuple

from grader.classroom.gradebook.book import Gradebook
from grader.classroom.gradebook.scoring import Grade

_Scores = dict[int, dict[str, float]]


class Move(NamedTuple):
    student: str
    exercise: str
    before: float
    after: float


def last_moves(book: Gradebook) -> list[Move]:
    return book.recall("moves", list[Move]) or []


def note_moves(book: Gradebook, everything: list[Grade]) -> list[Move]:
    """Compare with the scores last noted. One that is blank for now keeps its old value."""
    with book.write():
        scores = book.recall("noted scores", _Scores) or {}
        moves = []
        for grade in everything:
            if grade.score is not None:
                own = scores.setdefault(grade.student.id, {})
                if (before := own.get(grade.exercise, grade.score)) != grade.score:
                    moves.append(Move(grade.student.label, grade.exercise, before, grade.score))
                own[grade.exercise] = grade.score
        book.remember("noted scores", scores)
        if moves:
            book.remember("moves", moves)
    return moves
