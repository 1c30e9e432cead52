"""`grade export`."""

import sys
from pathlib import Path

import click

from grader.cli.gradebook.shared import Number, folder_argument, note, open_book
from grader.cli.options import course_option
from grader.core.errors import UserError


@click.command("export")
@folder_argument
@click.option(
    "--format",
    "file_format",
    type=click.Choice(["csv", "canvas", "moodle", "brightspace"], case_sensitive=False),
    default="csv",
    show_default=True,
)
@click.option("--exercise", metavar="ID", multiple=True, help="Only this one. May be repeated.")
@click.option(
    "--roster",
    metavar="CSV",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="The LMS's own gradebook or worksheet, for its ids, columns and points.",
)
@click.option("--column", metavar="TITLE", help="The LMS's name for the assignment.")
@click.option(
    "--out-of",
    metavar="POINTS",
    type=Number(0, 1e6, min_open=True),
    help="Scale the scores to this maximum.",
)
@click.option("--zeros", is_flag=True, help="Give 0, not a blank, for missing or unreadable work.")
@course_option
def export_command(
    folder: Path,
    file_format: str,
    exercise: tuple[str, ...],
    roster: Path | None,
    column: str | None,
    out_of: float | None,
    zeros: bool,
    course_folder: Path | None,
) -> None:
    """Print the grades, as a spreadsheet or as the file that an LMS imports."""
    from grader.classroom.intake.enrolment import enrol_from
    from grader.classroom.output.exports import export

    if file_format == "csv" and (column or out_of):
        raise UserError("--column and --out-of are for an LMS's format. Choose one with --format.")
    with open_book(folder, course_folder) as book:
        if roster:
            enrol_from(book, roster, note)
        text = export(book, file_format, exercise, zeros, column=column, out_of=out_of, warn=note)
    # As bytes: an LMS expects UTF-8 whatever the terminal's encoding is.
    sys.stdout.buffer.write(text.encode())
