"""The gradebook's rows as plain values. Times are POSIX seconds."""

from typing import Literal

from msgspec import Struct

Status = Literal["pending", "graded", "unreadable", "error"]
# "utc": an exact time. "wall": an LMS's local time, stored as if it were UTC.
# "none": the download gave no time, so this is when it was read, and it is never late by that.
Clock = Literal["utc", "wall", "none"]
# The version of a submission whose bytes could not be had, so that there is nothing to grade.
REFUSED = "refused"


def rescaled(score: float, out_of: float | None, points: float | None) -> float:
    """The same share of `points`, which may have changed since the score was given."""
    return round(score * points / out_of, 3) if points and out_of and points != out_of else score


class Student(Struct, frozen=True, gc=False):
    id: int
    # What the `student` column shows. A roster can change it, so refer to a student by `id`.
    key: str
    name: str
    on_roster: bool

    @property
    def label(self) -> str:
        """The name and the key, for a person to read."""
        return self.key if self.name in self.key else f"{self.name} ({self.key})"


class Submission(Struct, gc=False):
    id: int
    student_id: int
    sha256: str
    filename: str
    # The folder or zip that it came in, and its place there. No source: it was sent directly.
    source: str
    path: str
    arrived_at: float
    clock: Clock
    # Canvas gives no times, but numbers its files in the order of their arrival. Else 0.
    rank: int
    marked_late: bool
    # Moodle's number for the learner in that assignment.
    lms_id: str
    # The exercise that it was handed in for, and the one that it counts for.
    requested: str | None
    exercise: str | None
    status: Status
    score: float | None
    max_score: float | None
    version: str | None
    graded_at: float | None
    # Whether it scored nothing because it holds no work on its exercise.
    is_blank: bool | None
    # Whether it came with a download that was for another exercise. None until that is judged.
    is_misplaced: bool | None

    def score_of(self, points: float | None) -> float | None:
        return None if self.score is None else rescaled(self.score, self.max_score, points)


class Rules(Struct, frozen=True):
    """How one exercise's attempts become a score."""

    due: float | None = None
    zone: str = "UTC"
    # Per cent of the score, for each day or part of a day late, and at most.
    penalty: float = 0.0
    max_penalty: float = 100.0
    counts: Literal["last", "best"] = "last"


class Override(Struct, frozen=True):
    score: float
    comment: str
    made_at: float
