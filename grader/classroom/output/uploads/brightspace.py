"""The file for Brightspace's Enter Grades, Import."""

import re

from grader.classroom.output.uploads.columns import (
    Request,
    Rows,
    columns_for,
)


def brightspace(request: Request) -> Rows:
    headings = request.sheet.header if request.sheet else []
    items = [
        re.match(r"(.*) Points Grade(?:.*MaxPoints:(\d(?:[\d.,\s]*\d)?))?", each)
        for each in headings
    ]
    columns = columns_for(request, {item[1]: item[2] or "" for item in items if item})
    people = request.people.values()
    has_usernames = any(person.alias("login") and not person.alias("sis") for person in people)
    titles = [f"{column.title} Points Grade" for column in columns]
    rows: Rows = [["OrgDefinedId", *["Username"] * has_usernames, *titles, "End-of-Line Indicator"]]
    for student_id, person in request.people.items():
        login, org_id = person.alias("login"), person.alias("sis")
        if not login:
            org_id = org_id or person.alias("id", "key", "brightspace") or person.key
        ids = [each and f"#{each}" for each in (org_id, *[login] * has_usernames)]
        rows.append([*ids, *(column.scores.get(student_id) for column in columns), "#"])
    if unknown := sum(not person.alias("sis", "login") for person in people):
        request.warn(
            f"{unknown} without a known OrgDefinedId, so the id in the download stands in. If "
            "Brightspace rejects it, export its grades and pass that file as --roster."
        )
    return rows
