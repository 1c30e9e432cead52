"""`grade doctor`."""

import sys
from pathlib import Path

import click

from grader.cli.options import course_option

_LAYERS = {
    "limits": "resource limits",
    "user": "an unused user in place of root",
    "namespaces": "namespaces: own file system, no network, capped disk",
    "landlock": "Landlock: an allow-list of files",
    "seccomp": "seccomp: an allow-list of system calls",
}


@click.command("doctor")
@course_option
def doctor_command(course_folder: Path | None) -> None:
    """Report the confinement in force on this machine."""
    from grader.core.course import choose_course
    from grader.grading.grader import Grader

    with Grader(choose_course(course_folder)) as grader:
        report = grader.confinement
    click.echo("Layers")
    for name, description in _LAYERS.items():
        click.echo(f"  {'on ' if name in report.layers else 'off'}  {description}")
    if report.stopped:
        click.echo("\nA confined canary tried to")
    for attempt, stopped in report.stopped.items():
        click.echo(f"  {'stopped' if stopped else 'GOT OUT'}  {attempt}")
    if report.holds:
        click.echo("\nConfinement holds: hidden checks can run here.")
    else:
        click.echo(f"\nConfinement does not hold, so hidden checks will not run. {report.advice}")
        sys.exit(1)
