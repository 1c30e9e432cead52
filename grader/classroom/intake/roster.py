"""Who is in the class."""

import re
from collections import Counter
from pathlib import Path

from grader.classroom.gradebook.dates import wall_time
from grader.classroom.intake.matching import Person
from grader.classroom.intake.sheets import PARTICIPANT, Sheet, tidy
from grader.core.errors import UserError
from grader.core.text import printable

MAX_NAME_CHARACTERS = 300
# In the order in which they are preferred as a student's key.
_IDENTIFIERS = ("key", "login", "email", "sis", "id", "canvas", "brightspace", "folder", "moodle")
_CANVAS_ROWS = ("Points Possible", "Student, Test", "Test Student")


def people_in(sheet: Sheet, path: Path) -> list[Person]:
    distinct: dict[tuple[str, ...], dict[str, str]] = {}
    for row in sheet.rows:
        cells = {meaning: _value(row[at], meaning, path) for meaning, at in sheet.columns.items()}
        if any(cells.values()) and not (sheet.lms == "canvas" and cells["name"] in _CANVAS_ROWS):
            distinct.setdefault(tuple(value.casefold() for value in cells.values()), cells)
    if not distinct:
        raise UserError(f"{path} lists nobody below its header row.")
    rows = list(distinct.values())
    uses = Counter((kind, row.get(kind, "").casefold()) for row in rows for kind in _IDENTIFIERS)
    return [_person(row, uses, path) for row in rows]


def _person(row: dict[str, str], uses: Counter[tuple[str, str]], path: Path) -> Person:
    # A value that two rows share, such as "n/a" or a common name, identifies neither.
    own = {k: row[k] for k in _IDENTIFIERS if row.get(k) and uses[k, row[k].casefold()] == 1}
    name = row.get("name") or tidy(f"{row.get('first', '')} {row.get('last', '')}")
    key = next(iter(own.values()), "")
    if row.get("key") and "key" not in own:
        if not key:
            raise UserError(f"{path} lists {row['key']!r} twice. Give each row its own student.")
        key, name = f"{row['key']} ({key})", name or row["key"]
    elif list(own) == ["folder"]:
        key = name or key
    elif list(own) == ["moodle"]:
        key = f"{name or 'Participant'} ({key})"
    if not key and not name:
        raise UserError(
            f"{path}: nothing tells this row from the others: {', '.join(row.values())}"
        )
    return Person(key or name, name, set(own.items()), wall_time(row.get("submitted", "")))


def _value(cell: str, meaning: str, path: Path) -> str:
    value = printable(tidy(cell))
    if len(value) > MAX_NAME_CHARACTERS or re.search(r"\S.*[\r\n]\s*\S.*[\r\n]", cell):
        raise UserError(
            f"{path}: the cell that starts with {value[:30]!r} runs over several lines or past "
            f"{MAX_NAME_CHARACTERS} characters. Is a closing quote missing?"
        )
    if meaning not in _IDENTIFIERS:
        return value
    if re.fullmatch(r"\d[.,]\d+E\+\d+", value, re.IGNORECASE):
        raise UserError(
            f"{path}: the spreadsheet has rounded an id to {value}. Download the list again, "
            "and format that column as text before you save it."
        )
    if meaning == "moodle" and (match := PARTICIPANT.fullmatch(value)):
        return match[2]
    # Brightspace's #, and the ways in which a spreadsheet keeps an id from becoming a number.
    return re.sub(r"""^#|^'(?=\d)|^="(.*)"$|^(\d+)\.0+$""", r"\1\2", value)
