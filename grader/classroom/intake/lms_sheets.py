"""Keeping the sheets that an LMS gave as rosters, so that an export can fill them in."""

from grader.classroom.gradebook.book import Gradebook
from grader.classroom.intake.sheets import PARTICIPANT, Sheet, tidy


def store_sheet(book: Gradebook, sheet: Sheet) -> None:
    """Moodle has a worksheet for each assignment. Another LMS's gradebook replaces the last."""
    if not sheet.lms or sheet == book.recall(f"{sheet.lms} sheet", Sheet):
        return
    if sheet.lms == "moodle":
        own = set(participants(sheet))
        others = [old for old in stored_sheets(book, "moodle") if own.isdisjoint(participants(old))]
        book.remember("earlier moodle sheets", others)
    book.remember(f"{sheet.lms} sheet", sheet)


def stored_sheets(book: Gradebook, lms: str) -> list[Sheet]:
    """The last that was given comes first."""
    last = book.recall(f"{lms} sheet", Sheet)
    return [last, *(book.recall(f"earlier {lms} sheets", list[Sheet]) or [])] if last else []


def participants(worksheet: Sheet) -> list[str]:
    """The number in each row of a Moodle worksheet."""
    return [
        PARTICIPANT.sub(r"\2", tidy(row[worksheet.columns["moodle"]])) for row in worksheet.rows
    ]
