"""`grade export`, `grade override`, `grade deadline` and `grade extend`."""

import gc
import math
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from grader.cli.options import course_option
from grader.core.errors import UserError
from grader.core.text import printable

if TYPE_CHECKING:
    from grader.classroom.gradebook.book import Gradebook
    from grader.classroom.gradebook.records import Rules
    from grader.classroom.output.moves import Move

_MOVES_SHOWN = 50
_folder_argument = click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))


class _Number(click.FloatRange):
    def convert(self, value: Any, param: Any, ctx: Any) -> Any:
        number = super().convert(value, param, ctx)
        return self.fail("nan is not a number.", param, ctx) if math.isnan(number) else number


_percent = _Number(0, 100)


@click.command("export")
@_folder_argument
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
    type=_Number(0, 1e6, min_open=True),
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
    gc.set_threshold(200_000)
    from grader.classroom.intake.enrolment import enrol_from
    from grader.classroom.output.exports import export

    if file_format == "csv" and (column or out_of):
        raise UserError("--column and --out-of are for an LMS's format. Choose one with --format.")
    with _open(folder, course_folder) as book:
        if roster:
            enrol_from(book, roster, note)
        text = export(book, file_format, exercise, zeros, column=column, out_of=out_of, warn=note)
    # As bytes: an LMS expects UTF-8 whatever the terminal's encoding is.
    sys.stdout.buffer.write(text.encode())


@click.command("override")
@_folder_argument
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
    from grader.classroom.intake.enrolment import find_student

    if clear == (score is not None):
        raise UserError("Give either a score or --clear.")
    with _open(folder, course_folder) as book:
        found = find_student(book, student)
        book.set_override(found.id, exercise, score, printable(comment))
        click.echo(f"{found.key}: " + ("no override." if clear else f"overridden with {score:g}."))
        _publish(book)


@click.command("deadline")
@_folder_argument
@click.argument("exercise", required=False)
@click.argument("when", required=False)
@click.option("--zone", metavar="NAME", help="The time zone, such as Europe/London.")
@click.option("--penalty", type=_percent, help="Per cent off for each day, or part of one, late.")
@click.option("--max-penalty", type=_percent, help="Per cent off at most.")
@click.option("--counts", type=click.Choice(["last", "best"]), help="Which attempt. Default: last.")
@click.option("--clear", is_flag=True, help="Remove the deadline and its penalty.")
@course_option
def deadline_command(
    folder: Path,
    exercise: str | None,
    when: str | None,
    zone: str | None,
    clear: bool,
    course_folder: Path | None,
    **settings: Any,
) -> None:
    """Set an exercise's deadline, late penalty and counted attempt, or list them.

    WHEN is like "2027-01-31 17:00". EXERCISE may be "all".
    """
    from msgspec.structs import replace

    from grader.classroom.gradebook.dates import parse_time, zone_named, zone_of_offset
    from grader.classroom.gradebook.records import Rules

    changes = {name: value for name, value in settings.items() if value is not None}
    is_change = bool(when or zone or clear or changes)
    if is_change and not exercise:
        raise UserError('Name the exercise, or "all".')
    if clear and when:
        raise UserError("Give either a time or --clear.")
    with _open(folder, course_folder, create=is_change) as book:
        course, rules = book.course, book.rules()
        chosen = (
            course.exercises if exercise in (None, "all") else [course.exercise(exercise or "")]
        )
        if clear:
            changes = {"due": None, "penalty": 0.0, **changes}
        with book.write():
            for each in chosen if is_change else ():
                old = rules.get(each.id, Rules())
                if zone and not when and old.due is not None and not clear:
                    raise UserError("Give the deadline's time again with the new --zone.")
                own_zone = zone_named(zone) if zone else _zone_in_use(book, each.id)
                due = {"due": parse_time(when, own_zone)} if when else {}
                own_zone = own_zone or (zone_of_offset(when) if when else "UTC")
                book.set_rules(each.id, replace(old, zone=own_zone, **changes, **due))
        rules = book.rules()
        shown = [each.id for each in chosen if exercise or each.id in rules]
        for each_id in shown:
            click.echo(f"{each_id}: {_describe(rules.get(each_id, Rules()))}")
        if not shown:
            click.echo("No exercise has a deadline.")
        if is_change:
            _publish(book)


@click.command("extend")
@_folder_argument
@click.argument("student")
@click.argument("exercise")
@click.argument("when", required=False)
@click.option("--days", type=_Number(0, 3650), help="This long after the deadline.")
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
    from grader.classroom.intake.enrolment import find_student

    if [when is not None, days is not None, clear].count(True) != 1:
        raise UserError("Give one of a time, --days and --clear.")
    with _open(folder, course_folder) as book:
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
        _publish(book)


def note(message: str) -> None:
    click.echo(f"Note: {printable(message)}", err=True)


def show_moves(moves: "list[Move]") -> None:
    if moves:
        click.secho(f"Scores that moved: {len(moves)}", bold=True)
    for move in moves[:_MOVES_SHOWN]:
        click.echo(
            f"  {printable(move.student)}, {move.exercise}: {move.before:g} -> {move.after:g}"
        )
    if len(moves) > _MOVES_SHOWN:
        click.echo("  The report has the rest.")


def _open(folder: Path, course_folder: Path | None, create: bool = False) -> "Gradebook":
    from grader.classroom.gradebook.book import Gradebook

    return Gradebook.open(folder, course_folder, create=create)


def _publish(book: "Gradebook") -> None:
    from grader.classroom.output.publish import publish

    show_moves(publish(book)[1])


def _zone_in_use(book: "Gradebook", exercise: str) -> str | None:
    """That of this exercise's deadline, else of any other's."""
    rules = book.rules().items()
    zones = {each: own.zone for each, own in rules if own.due is not None or own.zone != "UTC"}
    return zones.get(exercise) or next(iter(zones.values()), None)


def _describe(rules: "Rules") -> str:
    from grader.classroom.gradebook.dates import show_time

    parts = ["no deadline" if rules.due is None else f"due {show_time(rules.due, rules.zone)}"]
    if rules.penalty:
        parts.append(f"{rules.penalty:g}% off a day late, {rules.max_penalty:g}% at most")
    elif rules.due is not None:
        parts.append("no late penalty")
    return "; ".join([*parts, f"the {rules.counts} attempt counts."])
