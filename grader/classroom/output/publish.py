"""Writing a class's DIR afresh from its gradebook."""

from grader.classroom.gradebook.book import Gradebook
from grader.classroom.gradebook.folder import write_whole
from grader.classroom.gradebook.scoring import Grade, expected, grades
from grader.classroom.output.exports import grades_csv
from grader.classroom.output.listing import outcomes
from grader.classroom.output.moves import Move, note_moves
from grader.classroom.output.pages import write_pages
from grader.classroom.output.report import render_report
from grader.classroom.output.spreadsheet import as_csv


def publish(book: Gradebook) -> tuple[list[Grade], list[Move]]:
    """Returns the grades, and the scores that have moved since the last time."""
    shown = expected(grades(book))
    write_whole(book.folder / "grades.csv", grades_csv(book, shown).encode())
    files = [(f.path, f.student, f.exercise, f.outcome, f.reason) for f in outcomes(book, shown)]
    header = ("file", "student", "exercise", "outcome", "reason")
    write_whole(book.folder / "files.csv", as_csv([header, *files]).encode())
    write_pages(book, shown)
    moves = note_moves(book, shown)
    write_whole(book.folder / "report.html", render_report(book).encode())
    return shown, moves
