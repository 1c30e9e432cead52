"""Writing a class's DIR afresh from its gradebook."""

from msgspec.structs import astuple

from grader.classroom.gradebook.book import Gradebook
from grader.classroom.gradebook.folder import write_whole
from grader.classroom.output.exports import grades_csv
from grader.classroom.output.moves import Move, note_moves
from grader.classroom.output.pages import write_pages
from grader.classroom.output.report import Survey, render_report, survey
from grader.classroom.output.spreadsheet import as_csv


def publish(book: Gradebook) -> tuple[Survey, list[Move]]:
    """Returns how the class stands, and the scores that have moved since the last time."""
    found = survey(book)
    write_whole(book.folder / "grades.csv", grades_csv(book, found.grades).encode())
    header = ("file", "student", "exercise", "outcome", "reason")
    write_whole(book.folder / "files.csv", as_csv([header, *map(astuple, found.files)]).encode())
    write_pages(book, found.grades)
    moves = note_moves(book, found.grades)
    write_whole(book.folder / "report.html", render_report(book, found).encode())
    return found, moves
