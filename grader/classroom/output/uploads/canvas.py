"""The file for Canvas's Grades, Import."""

import re

from grader.classroom.intake.sheets import Sheet, tidy
from grader.classroom.output.uploads.columns import (
    Request,
    Rows,
    columns_for,
    words,
)


def canvas(request: Request) -> Rows:
    sheet, existing = request.sheet, {}
    if sheet:
        blank = [""] * len(sheet.header)
        points = next((r for r in sheet.rows if tidy(r[0]) == "Points Possible"), blank)
        existing = {t: p for t, p in zip(sheet.header, points) if re.search(r"\(\d+\)$", t)}
    columns, sections = columns_for(request, existing), _sections(sheet) if sheet else {}
    rows: Rows = [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", *(c.title for c in columns)],
        ["Points Possible", "", "", "", "", *(column.out_of for column in columns)],
    ]
    for student_id, person in request.people.items():
        ids = [
            person.alias("canvas"),
            person.alias("sis", "id"),
            person.alias("login", "key", "folder", "email"),
        ]
        scores = [column.scores.get(student_id) for column in columns]
        rows.append([person.name or person.key, *ids, sections.get(ids[0], ""), *scores])
    if unknown := sum(not p.alias("canvas", "sis", "login") for p in request.people.values()):
        request.warn(f"{unknown} without a Canvas id: Canvas will ask who they are if in doubt.")
    return rows


def _sections(sheet: Sheet) -> dict[str, str]:
    """By Canvas id."""
    places = [at for at, title in enumerate(sheet.header) if words(title) == " section "]
    by_id = {tidy(row[sheet.columns["canvas"]]): row[at] for at in places for row in sheet.rows}
    return by_id | {"": ""}
