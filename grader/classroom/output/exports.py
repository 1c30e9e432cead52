"""The grades as a file. Only a graded attempt or an override gives a number."""

from collections.abc import Callable, Sequence
from itertools import chain

from grader.classroom.gradebook.book import Gradebook
from grader.classroom.gradebook.dates import show_time
from grader.classroom.gradebook.records import Rules
from grader.classroom.gradebook.scoring import Grade, arrival, expected, grades
from grader.classroom.intake.enrolment import known_people
from grader.classroom.intake.lms_sheets import stored_sheets
from grader.classroom.output.page_names import page_names
from grader.classroom.output.spreadsheet import Cell, as_csv
from grader.classroom.output.uploads.brightspace import brightspace
from grader.classroom.output.uploads.canvas import canvas
from grader.classroom.output.uploads.columns import Request, some
from grader.classroom.output.uploads.moodle import moodle
from grader.core.errors import UserError
from grader.core.text import listed

_UPLOADS = {"canvas": canvas, "moodle": moodle, "brightspace": brightspace}
FORMATS = ("csv", *_UPLOADS)
_COLUMNS = (
    "student exercise score max_score status file name raw_score submitted days_late "
    "penalty_percent attempts overridden comment feedback"
)


def export(
    book: Gradebook,
    file_format: str,
    exercise: str | Sequence[str] | None = None,
    zeros: bool = False,
    *,
    column: str | None = None,
    out_of: float | None = None,
    warn: Callable[[str], None] = lambda message: None,
) -> str:
    """`zeros` gives 0 for missing and unreadable work, and never for the grader's own failure."""
    if file_format not in FORMATS:
        raise UserError(f"There is no format {file_format!r}. Choose from {', '.join(FORMATS)}.")
    named = [exercise] if isinstance(exercise, str) else exercise or []
    wanted = [book.course.exercise(each).id for each in named]
    with book.read():
        chosen = grades(book, only=wanted)
        if wanted and not chosen:
            raise UserError(f"Nobody has handed in {', '.join(wanted)}.")
        if file_format != "csv":
            if strays := sorted({grade.exercise for grade in chosen if grade.is_stray}):
                warn(f"Left out, since few handed it in: {listed(strays)}. Choose it to export it.")
            chosen = [grade for grade in chosen if not grade.is_stray]
        if waiting := sum(grade.status in ("error", "pending") for grade in chosen):
            warn(f"{waiting} not graded yet, and left blank. Export again once they are.")
        for grade in chosen:
            if zeros and grade.status in ("missing", "unreadable"):
                grade.score = 0.0
        if file_format == "csv":
            return grades_csv(book, expected(book, chosen))
        students = book.students()
        outsiders = [student.label for student in students if not student.on_roster]
        if 0 < len(outsiders) < len(students):
            warn(f"Not on the roster, so the LMS may not know them: {some(outsiders)}.")
        sheets = stored_sheets(book, file_format)
        request = Request(
            book.course, chosen, known_people(book), bool(wanted), sheets, column, out_of, warn
        )
    return as_csv(_UPLOADS[file_format](request))


def grades_csv(book: Gradebook, chosen: list[Grade]) -> str:
    rules, plain, pages = book.rules(), Rules(), page_names(book.students())

    def row(grade: Grade) -> list[Cell]:
        attempt, own = grade.counted, rules.get(grade.exercise, plain)
        path, raw_score = (
            (attempt.path, attempt.score_of(grade.max_score)) if attempt else ("", None)
        )
        submitted = ""
        if attempt and attempt.clock != "none":
            submitted = show_time(arrival(attempt, own), own.zone)
            if attempt.clock == "wall" and own.due is None:
                submitted = submitted.rpartition(" ")[0]  # Nobody has said in which zone.
        return [
            *(grade.student.key, grade.exercise, grade.score, grade.max_score, grade.status),
            *(path, grade.student.name, raw_score, submitted),
            *(str(grade.days_late), grade.penalty, str(len(grade.attempts))),
            *(("yes", grade.override.comment) if grade.override else ("", "")),
            f"feedback/{pages[grade.student.id]}",
        ]

    return as_csv(chain([_COLUMNS.split()], map(row, chosen)))
