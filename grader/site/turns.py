"""Whose submission is graded next."""

from collections import deque
from typing import NamedTuple

from grader.classroom.gradebook.records import Submission


class Turn(NamedTuple):
    submission: Submission
    # False for a regrade or a retry, which nobody is sitting and waiting for.
    is_new: bool
    failures: int = 0


class Turns:
    """Learners take turns, and none holds two slots. New work goes before regrades."""

    def __init__(self) -> None:
        # For new work and for the rest: each learner's line, the learners in order of their turn.
        self._lines: dict[bool, dict[int, deque[Turn]]] = {True: {}, False: {}}
        self._running: dict[int, Turn] = {}
        self._held: set[int] = set()

    def __len__(self) -> int:
        return len(self._held)

    def add(self, turn: Turn) -> None:
        """A submission that is here already keeps its place."""
        if turn.submission.id not in self._held:
            self._held.add(turn.submission.id)
            lines = self._lines[turn.is_new]
            lines.setdefault(turn.submission.student_id, deque()).append(turn)

    def take(self, slots: int) -> Turn | None:
        if len(self._running) >= slots:
            return None
        # Regrades leave one slot for whoever submits next.
        regrading = sum(not turn.is_new for turn in self._running.values())
        for is_new in (True, False) if regrading < max(1, slots - 1) else (True,):
            lines = self._lines[is_new]
            for student_id, line in lines.items():
                if student_id not in self._running:
                    turn = self._running[student_id] = line.popleft()
                    if not line:
                        del lines[student_id]
                    return turn
        return None

    def finish(self, turn: Turn) -> None:
        student_id = turn.submission.student_id
        del self._running[student_id]
        self._held.remove(turn.submission.id)
        lines = self._lines[turn.is_new]
        if student_id in lines:
            lines[student_id] = lines.pop(student_id)
