"""Keeping the sheet that an LMS gave as a roster, so that an export can fill it in."""

import msgspec

from grader.classroom.gradebook.book import Gradebook
from grader.classroom.intake.sheets import Sheet


def store_sheet(book: Gradebook, sheet: Sheet) -> None:
    if sheet.lms:
        book.set_setting(f"{sheet.lms} sheet", msgspec.json.encode(sheet).decode())


def stored_sheet(book: Gradebook, lms: str) -> Sheet | None:
    stored = book.setting(f"{lms} sheet")
    return msgspec.json.decode(stored, type=Sheet) if stored else None
