"""Moodle's grading worksheet."""

from collections import Counter, defaultdict

from grader.classroom.intake.lms_sheets import participants
from grader.classroom.intake.sheets import Sheet, grade_columns, number
from grader.classroom.output.spreadsheet import Cell, Verbatim
from grader.classroom.output.uploads.columns import Request, Rows, exercises_in, some, total_of
from grader.core.errors import UserError
from grader.core.text import listed


def moodle(request: Request) -> Rows:
    """A worksheet is for one assignment, and so is each learner's number in it."""
    numbers = participants(request.sheet) if request.sheet else []
    handed_in = _moodle_numbers(request)
    theirs = {exercise for exercise, own in handed_in.items() if own.keys() & numbers}
    exercises = _moodle_exercises(request, theirs, handed_in)
    own = {n: student for each in exercises for n, student in handed_in.get(each, {}).items()}
    for sheet in request.sheets:
        if own.keys() & (numbers := participants(sheet)) or not own:
            if sheet is not request.sheet:
                request.warn(
                    "The last worksheet is another assignment's, so an earlier one is used."
                )
            return _filled_in(sheet, numbers, request, exercises)
    if request.sheet:
        request.warn("The worksheet is another assignment's, so it was not used.")
    total = total_of(request, exercises, "Grade", request.out_of)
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
    exercises = exercises_in(request)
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
    total = total_of(request, exercises, "", request.out_of or number(sheet.rows[0][maximum]))
    owners = {v: i for i, p in request.people.items() for kind, v in p.aliases if kind == "moodle"}
    rows: Rows = [list(sheet.header)]
    for participant, row in zip(numbers, sheet.rows):
        # The last column holds the instructor's own comments, which Moodle reads back.
        cells: list[Cell] = [*row[:-1], Verbatim(row[-1])]
        cells[at] = total.scores.get(owners.get(participant, -1))
        rows.append(cells)
    placed = {owners.get(participant) for participant in numbers}
    if left := [request.people[i].key for i, s in total.scores.items() if s and i not in placed]:
        request.warn(f"Not in the worksheet, and left out: {some(left)}.")
    return rows
