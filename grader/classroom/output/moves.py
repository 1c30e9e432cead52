"""Whose score the last run changed. The scores before it are stored, so a crash hides none."""

from typing import NamedTuple

import msgspec

from grader.classroom.gradebook.book import Gradebook
from grader.classroom.gradebook.scoring import Grade

_Scores = dict[int, dict[str, float]]


class Move(NamedTuple):
    student: str
    exercise: str
    before: float
    after: float


def last_moves(book: Gradebook) -> list[Move]:
    return msgspec.json.decode(book.setting("moves") or "[]", type=list[Move])


def note_moves(book: Gradebook, everything: list[Grade]) -> list[Move]:
    """Compare with the scores last noted. One that is blank for now keeps its old value."""
    with book.write():
        scores = msgspec.json.decode(book.setting("noted scores") or "{}", type=_Scores)
        moves = []
        for grade in everything:
            if grade.score is not None:
                own = scores.setdefault(grade.student.id, {})
                if (before := own.get(grade.exercise, grade.score)) != grade.score:
                    moves.append(Move(grade.student.label, grade.exercise, before, grade.score))
                own[grade.exercise] = grade.score
        book.set_setting("noted scores", msgspec.json.encode(scores).decode())
        if moves:
            book.set_setting("moves", msgspec.json.encode(moves).decode())
    return moves
