"""`grade deadline`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from grader.cli.gradebook.shared import Number, folder_argument, open_book, publish_changes
from grader.cli.options import course_option
from grader.core.errors import UserError

if TYPE_CHECKING:
    from grader.classroom.gradebook.book import Gradebook
    from grader.classroom.gradebook.records import Rules

_percent = Number(0, 100)


@click.command("deadline")
@folder_argument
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
    with open_book(folder, course_folder, create=is_change) as book:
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
            publish_changes(book)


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
