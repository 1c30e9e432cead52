"""`grade list` and `grade start`."""

from pathlib import Path

import click

from grader.cli.options import course_option
from grader.core.errors import UserError


@click.command("list")
@course_option
def list_command(course_folder: Path | None) -> None:
    """List the exercises."""
    from grader.core.course import choose_course

    course = choose_course(course_folder)
    width = max((len(exercise.id) for exercise in course.exercises), default=0)
    click.secho(course.title, bold=True)
    for exercise in course.exercises:
        click.echo(f"  {exercise.id:<{width}}  {exercise.points:>4g} points  {exercise.title}")
    click.echo("\n`grade start ID` copies an exercise's notebook here.")


@click.command("start")
@click.argument("exercise_id", metavar="ID")
@course_option
def start_command(exercise_id: str, course_folder: Path | None) -> None:
    """Copy an exercise's blank notebook into this folder."""
    from grader.core.course import choose_course

    course = choose_course(course_folder)
    handout = course.handout(course.exercise(exercise_id))
    blank = handout.read_bytes()
    try:
        with open(handout.name, "xb") as file:
            file.write(blank)
    except FileExistsError:
        raise UserError(
            f"{handout.name} is already here, and was left as it is. Rename it to start afresh."
        ) from None
    click.echo(
        f"Wrote {handout.name}. Open it in Jupyter, and check it with `grade {handout.name}`."
    )
