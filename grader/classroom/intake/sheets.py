"""Reading a table as a spreadsheet or an LMS saved it."""

import csv
import io
import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

from msgspec import Struct

from grader.classroom.intake.table_text import table_text
from grader.core.errors import UserError

_TITLE_ROWS = 50
# What a column holds -> its headings, without spaces and punctuation.
_HEADINGS = {
    "key": "student learner",
    "name": "name fullname studentname learnername displayname",
    "first": "firstname givenname forename first",
    "last": "lastname surname familyname last",
    "email": "email emailaddress mail studentemail",
    "login": "username login loginid sisloginid netid user",
    "sis": "sisuserid sisid orgdefinedid idnumber studentid studentnumber studentno",
    "id": "id userid",
    "canvas": "canvasid canvasuserid",
    "brightspace": "brightspaceid",
    "moodle": "identifier",
    "folder": "folder",
    "submitted": "lastmodifiedsubmission",
}
_MEANINGS = {word: meaning for meaning, words in _HEADINGS.items() for word in words.split()}
_TOTAL = re.compile(r"(grand )?totals?(:.*| \d+)?", re.IGNORECASE)
PARTICIPANT = re.compile(r"(\D+)(\d+)")


class Sheet(Struct):
    header: list[str]
    # As long as the header, and none of them blank.
    rows: list[list[str]]
    # What a column holds -> its position.
    columns: dict[str, int]
    # The LMS that wrote it, if any.
    lms: str = ""


def read_sheet(path: Path, warn: Callable[[str], None]) -> Sheet:
    text = table_text(path, warn) + "\n"
    readings = []
    problem = ""
    # The tab is first so that, in a single column, a comma is part of the name.
    for separator in "\t,;|":
        try:
            rows = csv.reader(
                io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True
            )
            readings.append(_with_header([row for row in rows if not _is_spacer(row)]))
        except csv.Error as error:
            problem = f" ({error})"
    found = [sheet for sheet in readings if sheet.columns]
    if not found:
        raise UserError(
            f"{path} has no header row that names its columns{problem}. It needs a column called "
            "student, name, email, username or id."
        )
    sheet = max(found, key=lambda sheet: (len(sheet.columns), len(sheet.header)))
    width = len(sheet.header)
    for row in sheet.rows:
        if any(map(tidy, row[width:])):
            raise UserError(
                f"{path}: the row that starts with {row[0]!r} has more cells than the header. "
                "Put quotes around a name that holds a comma."
            )
    sheet.rows = [(row + [""] * width)[:width] for row in sheet.rows if row != sheet.header]
    return sheet


def tidy(cell: str) -> str:
    visible = re.sub("[\u200b\u200e\u200f\ufeff]", "", unicodedata.normalize("NFC", cell))
    return " ".join(visible.split())


def number(cell: str) -> float | None:
    """In any locale: `100,00`, `1,000.00`, `1.000,00`, `1 000`. A bare `1,000` is a thousand."""
    text = re.sub(r"[\s'’]", "", cell)
    if re.fullmatch(r"\d{1,3}(,\d{3})+\.\d+|[1-9](,\d{3})+", text):
        text = text.replace(",", "")
    elif re.fullmatch(r"\d{1,3}(\.\d{3})+,\d+", text):
        text = text.replace(".", "")
    return float(text.replace(",", ".")) if re.fullmatch(r"\d+([.,]\d+)?", text) else None


def grade_columns(worksheet: Sheet) -> tuple[int, int] | None:
    """Where Moodle's grade and maximum are.

    In any language the maximum is the last number that every row shares, just after the grade.
    """
    words = list(map(_word, worksheet.header))
    is_english = {"grade", "maximumgrade"} <= set(words)
    for at in [words.index("maximumgrade")] if is_english else reversed(range(2, len(words))):
        cells = {row[at] if at < len(row) else "" for row in worksheet.rows}
        if len(cells) == 1 and number(cells.pop()):
            return words.index("grade") if is_english else at - 1, at
    return None


def _is_spacer(row: list[str]) -> bool:
    """A blank row, or a rule like the one under a Markdown table's header."""
    return not tidy("".join(row)).strip("-=:|+ ")


def _with_header(rows: list[list[str]]) -> Sheet:
    """The header is the row that names most columns: titles may stand above it."""
    named = [_columns(row) for row in rows[:_TITLE_ROWS]]
    at = max(range(len(named)), key=lambda index: len(named[index]), default=0)
    if not rows:
        return Sheet([], [], {})
    sheet = Sheet(rows[at], rows[at + 1 :], named[at])
    if sheet.rows and _TOTAL.fullmatch(tidy(sheet.rows[-1][0])):
        sheet.rows.pop()
    words = set(map(_word, sheet.header))
    if {"student", "id"} <= words and ("sisuserid" in words or _has_canvas_rows(sheet)):
        sheet.lms = "canvas"
        sheet.columns["name"] = sheet.columns.pop("key")
        sheet.columns["canvas"] = sheet.columns.pop("id")
    elif words & {"orgdefinedid", "endoflineindicator"}:
        sheet.lms = "brightspace"
    elif worksheet := _as_worksheet(sheet):
        sheet = worksheet
        # Its headings are in the instructor's language, so go by the cells.
        addresses = [at for at, cell in enumerate(sheet.rows[0][:5]) if "@" in cell]
        emails = {"email": addresses[-1]} if addresses else {}
        names = {"name": 1} if emails and sheet.columns["moodle"] == 0 else {}
        sheet.columns = emails | names | sheet.columns
    elif "moodle" in sheet.columns:
        sheet.columns.setdefault("id", sheet.columns.pop("moodle"))
    return sheet


def _has_canvas_rows(sheet: Sheet) -> bool:
    return any(tidy(row[0]) == "Points Possible" for row in sheet.rows[:3])


def _as_worksheet(sheet: Sheet) -> Sheet | None:
    """Moodle's offline grading worksheet calls each learner by one word and a number."""
    at = sheet.columns.get("moodle", 0)
    by_word = defaultdict(list)
    for row in sheet.rows:
        if match := PARTICIPANT.fullmatch(tidy("".join(row[at : at + 1]))):
            by_word[match[1].casefold()].append(row)
    if len(by_word) != 1:
        return None
    [(word, rows)] = by_word.items()
    columns = {meaning: own for meaning, own in sheet.columns.items() if own != at}
    worksheet = Sheet(sheet.header, rows, {**columns, "moodle": at}, "moodle")
    is_english = "moodle" in sheet.columns and word == "participant "
    is_foreign = (
        sheet.columns.keys() - columns.keys() <= {"id", "moodle"}
        and len(rows) == len(sheet.rows)
        and len(sheet.header) >= 7
        and grade_columns(worksheet)
    )
    return worksheet if is_english or is_foreign else None


def _columns(row: list[str]) -> dict[str, int]:
    meanings = [(_MEANINGS.get(_word(cell)), at) for at, cell in enumerate(row)]
    return {meaning: at for meaning, at in reversed(meanings) if meaning}


def _word(heading: str) -> str:
    return re.sub(r"[\W_]", "", heading.casefold())
