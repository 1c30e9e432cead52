"""What the commands on a class's DIR have in common."""

import gc
import math
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from grader.core.text import printable

if TYPE_CHECKING:
    from grader.classroom.gradebook.book import Gradebook
    from grader.classroom.output.moves import Move

_MOVES_SHOWN = 50
folder_argument = click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))


class Number(click.FloatRange):
    def convert(self, value: Any, param: Any, ctx: Any) -> Any:
        number = super().convert(value, param, ctx)
        return self.fail("nan is not a number.", param, ctx) if math.isnan(number) else number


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


def open_book(folder: Path, course_folder: Path | None, create: bool = False) -> "Gradebook":
    # A class is many small objects, and looking among them for cycles only slows a command.
    gc.set_threshold(200_000)
    from grader.classroom.gradebook.book import Gradebook

    return Gradebook.open(folder, course_folder, create=create)


def publish_changes(book: "Gradebook") -> None:
    from grader.classroom.output.publish import publish

    show_moves(publish(book)[1])
