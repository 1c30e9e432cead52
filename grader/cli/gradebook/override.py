"""`grade override`."""

from pathlib import Path

import click

from grader.cli.gradebook.shared import folder_argument, open_book, publish_changes
from grader.cli.options import course_option
from grader.core.errors import UserError
from grader.core.text import printable


@click.command("override")
@folder_argument
@click.argument("student")
@click.argument("exercise")
@click.argument("score", type=float, required=False)
@click.option("--comment", "-m", default="", help="Why. The learner's feedback page shows it.")
@click.option("--clear", is_flag=True, help="Go back to the grader's score.")
@course_option
def override_command(
    folder: Path,
    student: str,
    exercise: str,
    score: float | None,
    comment: str,
    clear: bool,
    course_folder: Path | None,
) -> None:
    """Set a learner's final score. It survives regrading, and no penalty applies to it."""
    from grader.classroom.intake.lookup import find_student

    if clear == (score is not None):
        raise UserError("Give either a score or --clear.")
    with open_book(folder, course_folder) as book:
        found = find_student(book, student)
        book.set_override(found.id, exercise, score, printable(comment))
        click.echo(f"{found.key}: " + ("no override." if clear else f"overridden with {score:g}."))
        publish_changes(book)
