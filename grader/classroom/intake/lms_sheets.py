"""Keeping the sheet that an LMS gave as a roster, so that an export can fill it in."""

from grader.classroom.gradebook.book import Gradebook
from grader.classroom.intake.sheets import Sheet


def store_sheet(book: Gradebook, sheet: Sheet) -> None:
    if sheet.lms:
        book.remember(f"{sheet.lms} sheet", sheet)


def stored_sheet(book: Gradebook, lms: str) -> Sheet | None:
    return book.recall(f"{lms} sheet", Sheet)
