"""The files of the last download."""

from typing import NamedTuple

from grader.classroom.gradebook.book import Gradebook


class Listed(NamedTuple):
    """What became of one file: a submission, or else the reason why not."""

    path: str
    student_id: int | None
    submission_id: int | None
    reason: str = ""
    # Which download it is from, in a folder of several.
    batch: int = 0


def keep_listing(book: Gradebook, listing: list[Listed]) -> None:
    book.remember("listing", listing)


def last_listing(book: Gradebook) -> list[Listed]:
    return book.recall("listing", list[Listed]) or []
