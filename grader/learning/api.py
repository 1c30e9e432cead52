"""The JSON that the submission site sends and `grade submit` reads."""

from datetime import datetime
from typing import Literal

from msgspec import Struct

from grader.core.result import Result


class Receipt(Struct):
    id: int
    student: str
    exercise: str | None
    filename: str
    received_at: datetime
    sha256: str
    late: bool


class Attempt(Struct):
    receipt: Receipt
    # None until it has been graded.
    result: Result | None
    attempts_left: int


class Progress(Struct):
    """How one learner stands on one exercise."""

    exercise: str
    title: str
    deadline: datetime | None
    score: float | None
    max_score: float
    attempts_left: int


class Overview(Struct):
    course: str
    student: str
    max_upload_bytes: int
    exercises: list[Progress]


class Problem(Struct):
    """Why a request was refused. `unreadable` means that the file is at fault."""

    status: Literal["unreadable", "error"]
    message: str


def too_large(limit: int) -> str:
    return (
        f"The file is larger than the limit of {limit >> 20} MB. "
        "Clear the cells' outputs, save it and submit it again."
    )
