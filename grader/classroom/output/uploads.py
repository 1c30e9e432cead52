"""The files that Canvas, Moodle and Brightspace import."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable
from typing import NamedTuple

from grader.classroom.gradebook.scoring import Grade
from grader.classroom.intake.matching import Person
from grader.classroom.intake.sheets import PARTICIPANT, Sheet, grade_columns, number, tidy
from grader.classroom.output.spreadsheet import Cell, Verbatim
from grader.core.course import Course
from grader.core.errors import UserError
from grader.core.text import listed

Rows = list[list[Cell]]
_MOST_NAMED = 20


class Request(NamedTuple):
    course: Course
    grades: list[Grade]
    people: dict[int, Person]
    # Whether the instructor named the exercises.
    is_chosen: bool
    # The LMS's own gradebook or worksheet, for its columns and their points.
    sheet: Sheet | None
    column: str | None
    out_of: float | None
    warn: Callable[[str], None]


class Column(NamedTuple):
    title: str
    out_of: float
    # By student id.
    scores: dict[int, float | None]


def some(names: list[str]) -> str:
    rest = len(names) - _MOST_NAMED
    return listed([*names[:_MOST_NAMED], f"{rest} more"] if rest > 0 else names)


def canvas(request: Request) -> Rows:
    sheet, existing = request.sheet, {}
    if sheet:
        points = next((r for r in sheet.rows if tidy(r[0]) == "Points Possible"), sheet.header)
        existing = {t: number(p) for t, p in zip(sheet.header, points) if re.search(r"\(\d+\)$", t)}
    columns, sections = _columns(request, existing), _sections(sheet) if sheet else {}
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
    places = [at for at, title in enumerate(sheet.header) if _words(title) == " section "]
    by_id = {tidy(row[sheet.columns["canvas"]]): row[at] for at in places for row in sheet.rows}
    return by_id | {"": ""}


def brightspace(request: Request) -> Rows:
    headings = request.sheet.header if request.sheet else []
    items = [re.match(r"(.*) Points Grade(?:.*MaxPoints:([\d.,]+))?", each) for each in headings]
    columns = _columns(request, {item[1]: number(item[2] or "") for item in items if item})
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


def moodle(request: Request) -> Rows:
    """A worksheet is for one assignment, and so is each learner's number in it."""
    sheet = request.sheet
    cells = [tidy(row[sheet.columns["moodle"]]) for row in sheet.rows] if sheet else []
    numbers = [PARTICIPANT.sub(r"\2", cell) for cell in cells]
    handed_in = _moodle_numbers(request)
    theirs = {exercise for exercise, own in handed_in.items() if own.keys() & numbers}
    exercises = _moodle_exercises(request, theirs, handed_in)
    own = {n: student for each in exercises for n, student in handed_in.get(each, {}).items()}
    if sheet and (own.keys() & numbers or not own):
        return _filled_in(sheet, numbers, request, exercises)
    if sheet:
        request.warn("The worksheet is another assignment's, so it was not used.")
    total = _total(request, exercises, "Grade", request.out_of)
    identifiers = {student_id: f"Participant {n}" for n, student_id in own.items()}
    if not own:
        request.warn(
            "This work did not come from Moodle. Import the file under Grades, Import, or pass "
            "the assignment's grading worksheet as --roster."
        )
        identifiers = {i: p.alias("login") or p.key for i, p in request.people.items()}
    elif left := sum(s is not None and i not in identifiers for i, s in total.scores.items()):
        request.warn(
            f"{left} not in Moodle's download, and left out. Pass its worksheet as --roster."
        )
    request.warn(f"Grades are out of {total.out_of:g}. For another maximum, pass --out-of.")
    header = "Identifier,Full name,Email address,Grade,Maximum Grade,Last modified (grade)"
    rows: Rows = [[*header.split(",")]]
    rows += [
        [identifiers[i], p.name, p.alias("email"), total.scores.get(i), total.out_of, "-"]
        for i, p in request.people.items()
        if i in identifiers
    ]
    return rows


def _moodle_numbers(request: Request) -> dict[str, dict[str, int]]:
    """Exercise -> participant number -> student id."""
    found: dict[str, dict[str, int]] = defaultdict(dict)
    numbered = [a for grade in request.grades for a in grade.attempts if a.lms_id]
    assigned = {attempt.exercise for attempt in numbered if not attempt.is_misplaced}
    for attempt in numbered:
        # A misplaced file bears its sender's number in another assignment.
        if attempt.exercise and not (attempt.is_misplaced and attempt.exercise in assigned):
            found[attempt.exercise][attempt.lms_id] = attempt.student_id
    return found


def _moodle_exercises(
    request: Request, in_worksheet: set[str], handed_in: dict[str, dict[str, int]]
) -> list[str]:
    exercises = _exercises(request)
    if request.is_chosen or len(exercises) == 1:
        return exercises
    exercises = [e for e in exercises if e in (in_worksheet or handed_in or exercises)]
    numbers = {(n, student) for e in exercises for n, student in handed_in.get(e, {}).items()}
    is_one_assignment = len(numbers) == len({student for _, student in numbers})
    # A few learners who sent the wrong notebook must not add an exercise to everyone's maximum.
    uses = Counter(grade.exercise for grade in request.grades if grade.attempts)
    usual = [e for e in exercises if 2 * uses[e] > max(uses[other] for other in exercises)]
    if not is_one_assignment:
        raise UserError(
            f"A Moodle worksheet is for one assignment, and this class has {listed(exercises)}. "
            "Choose with --exercise."
        )
    request.warn(f"The grade is for {listed(usual)}. To choose, pass --exercise for each.")
    return usual


def _filled_in(sheet: Sheet, numbers: list[str], request: Request, exercises: list[str]) -> Rows:
    if not (columns := grade_columns(sheet)):
        raise UserError("The worksheet has no maximum grade. Set the assignment's type to Point.")
    at, maximum = columns
    total = _total(request, exercises, "", request.out_of or number(sheet.rows[0][maximum]))
    owners = {v: i for i, p in request.people.items() for kind, v in p.aliases if kind == "moodle"}
    rows: Rows = [list(sheet.header)]
    for participant, row in zip(numbers, sheet.rows):
        # The last column holds the instructor's own comments, which Moodle reads back.
        cells: list[Cell] = [*row[:-1], Verbatim(row[-1])]
        cells[at] = total.scores.get(owners.get(participant, -1))
        rows.append(cells)
    placed = {owners.get(participant) for participant in numbers}
    if left := [request.people[i].key for i, s in total.scores.items() if s and i not in placed]:
        request.warn(f"Not in the worksheet, and left out: {listed(left)}.")
    return rows


def _exercises(request: Request) -> list[str]:
    exercises = list(dict.fromkeys(grade.exercise for grade in request.grades if grade.exercise))
    if not exercises:
        raise UserError("There are no grades to export yet.")
    return exercises


def _columns(request: Request, existing: dict[str, float | None]) -> list[Column]:
    """A column for each exercise, under the LMS's own heading where it has one; or one in all."""

    def column(exercises: list[str], *names: str) -> Column:
        wanted = [_words(name) for name in names]
        exact = [t for t in existing if {_words(t), _words(re.sub(r"\(\d+\)$", "", t))} & {*wanted}]
        near = [t for t in existing if not request.column and any(w in _words(t) for w in wanted)]
        title = found[0] if len(found := exact or near) == 1 else names[0]
        if existing and title not in existing:
            request.warn(
                f"The LMS has no column {title!r}, so importing this makes a new assignment. To "
                f"fill one that it has, name it as the column: {some(list(map(repr, existing)))}."
            )
        return _total(request, exercises, title, request.out_of or existing.get(title))

    exercises = _exercises(request)
    if not request.column:
        titles = {exercise.id: exercise.title for exercise in request.course.exercises}
        return [column([each], each, titles.get(each, each)) for each in exercises]
    if len(exercises) > 1 and not request.is_chosen:
        raise UserError(f"Say with --exercise which of {listed(exercises)} go into that column.")
    return [column(exercises, request.column)]


def _total(request: Request, exercises: list[str], title: str, out_of: float | None) -> Column:
    """The sum over these exercises. It is blank while any of them awaits grading."""
    parts = defaultdict(list)
    most: dict[str, float] = defaultdict(float)
    for grade in request.grades:
        if grade.exercise in exercises:
            parts[grade.student.id].append(grade)
            most[grade.exercise] = max(most[grade.exercise], grade.max_score or 0)
    full = sum(most.values())
    scores: dict[int, float | None] = {}
    for student_id, own in parts.items():
        earned = [grade.score for grade in own if grade.score is not None]
        is_final = earned and not any(grade.status in ("error", "pending") for grade in own)
        scores[student_id] = sum(earned) * (out_of / full if out_of else 1) if is_final else None
    return Column(title, out_of or full, scores)


def _words(text: str) -> str:
    return " {} ".format(" ".join(re.findall(r"[^\W_]+", text.casefold())))
