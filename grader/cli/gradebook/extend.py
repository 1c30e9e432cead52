"""`grade extend`."""

from pathlib import Path

import click

from grader.cli.gradebook.shared import Number, folder_argument, open_book, publish_changes
from grader.cli.options import course_option
from grader.core.errors import UserError


@click.command("extend")
@folder_argument
@click.argument("student")
@click.argument("exercise")
@click.argument("when", required=False)
@click.option("--days", type=Number(0, 3650), help="This long after the deadline.")
@click.option("--clear", is_flag=True, help="Take the extension away.")
@course_option
def extend_command(
    folder: Path,
    student: str,
    exercise: str,
    when: str | None,
    days: float | None,
    clear: bool,
    course_folder: Path | None,
) -> None:
    """Give one learner a later deadline. WHEN is in the deadline's time zone."""
    from grader.classroom.gradebook.dates import days_after, parse_time, show_time
    from grader.classroom.gradebook.records import Rules
    from grader.classroom.intake.lookup import find_student

    if [when is not None, days is not None, clear].count(True) != 1:
        raise UserError("Give one of a time, --days and --clear.")
    with open_book(folder, course_folder) as book:
        found, exercise = find_student(book, student), book.course.exercise(exercise).id
        rules, due = book.rules().get(exercise, Rules()), None
        if not clear:
            if rules.due is None:
                raise UserError(f"{exercise} has no deadline. Set one with `grade deadline`.")
            due = (
                parse_time(when, rules.zone)
                if when
                else days_after(rules.due, days or 0, rules.zone)
            )
            if due < rules.due:
                raise UserError(f"That is before the deadline, {show_time(rules.due, rules.zone)}.")
        book.set_extension(found.id, exercise, due)
        state = "no extension" if due is None else f"due {show_time(due, rules.zone)}"
        click.echo(f"{found.key}, {exercise}: {state}.")
        publish_changes(book)
