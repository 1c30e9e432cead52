"""`grade bulk`."""

import gc
import sys
from collections import Counter
from contextlib import ExitStack
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader.cli.gradebook.shared import note, show_moves
from grader.cli.options import course_option, exercise_option, unconfined_option
from grader.core.errors import UserError

if TYPE_CHECKING:
    from collections.abc import Callable

    from grader.classroom.gradebook.book import Gradebook
    from grader.classroom.gradebook.versions import Versions
    from grader.classroom.pool.base import Pool


@click.command("bulk")
@click.argument("path", type=click.Path(exists=True, path_type=Path))
@click.option(
    "--out",
    "folder",
    required=True,
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    help="The class's folder: its gradebook, grades, feedback and report.",
)
@exercise_option
@click.option(
    "--roster",
    metavar="CSV",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Who is in the class. The LMS's own gradebook or worksheet will do.",
)
@click.option(
    "--jobs",
    "-j",
    metavar="N",
    type=click.IntRange(1, 512),
    help="How many to grade at once. Default: one for each core.",
)
@click.option("--cluster", metavar="ADDRESS", help="Grade on this Dask scheduler's workers.")
@click.option("--regrade", is_flag=True, help="Grade these files again even if nothing changed.")
@course_option
@unconfined_option
def bulk_command(
    path: Path,
    folder: Path,
    exercise: str | None,
    roster: Path | None,
    jobs: int | None,
    cluster: str | None,
    regrade: bool,
    course_folder: Path | None,
    unconfined: bool,
) -> None:
    """Grade a class: a folder, or a zip from Canvas, Moodle, Blackboard or Brightspace.

    Run it again to resume, or to grade only what has changed.
    """
    gc.set_threshold(50_000)
    from grader.classroom.gradebook.folder import FILENAME, course_of, prepare
    from grader.classroom.gradebook.versions import Versions
    from grader.classroom.pool.start import start_pool

    if path.resolve() == folder.resolve():
        raise UserError("--out must be another folder than the one with the submissions.")
    course = course_of(folder, course_folder)
    exercise = course.exercise(exercise).id if exercise else None
    prepare(folder, course)
    with ExitStack() as stack:

        @cache
        def pool() -> "Pool":
            if cluster:
                click.echo(f"Waiting for a worker at {cluster}", err=True)
            secrets = [folder, path, *filter(None, [roster])]
            return stack.enter_context(
                start_pool(
                    course,
                    jobs=jobs,
                    cluster=cluster,
                    secrets=secrets,
                    unconfined=unconfined,
                    warm=filter(None, [exercise]),
                )
            )

        # A first run is sure to need it, so it starts while the database's libraries load.
        if not cluster and not (folder / FILENAME).exists():
            pool()
        versions = Versions(course)
        from grader.classroom.gradebook.book import Gradebook
        from grader.classroom.intake.enrolment import enrol_from
        from grader.classroom.intake.placing import place
        from grader.classroom.intake.take_in import source_name, take_in

        try:
            book = stack.enter_context(Gradebook(folder, course))
            enrolled = enrol_from(book, roster, note) if roster else []
            listing = take_in(book, path, exercise, [each.row for each in enrolled])
            with book.write():
                for listed in listing if regrade else ():
                    book.mark_stale(id=listed.submission_id)
            graded = _grade(book, pool, versions)
            place(book, listing, source_name(path))
            _report(book, graded, sum(listed.submission_id is None for listed in listing))
        except KeyboardInterrupt:
            click.echo("\nStopped. Nothing is lost: the same command carries on.", err=True)
            sys.exit(130)


def _grade(book: "Gradebook", pool: "Callable[[], Pool]", versions: "Versions") -> int:
    from grader.classroom.bulk import grade_all

    waiting = book.pending(versions)
    if waiting:
        pool().ready()
        results = grade_all(book, pool(), waiting, versions)
        with click.progressbar(
            results, len(waiting), label="Grading", show_pos=True, file=sys.stderr
        ) as progress:
            for _ in progress:
                pass
    return len(waiting)


def _report(book: "Gradebook", graded: int, ignored: int) -> None:
    from grader.classroom.gradebook.records import REFUSED
    from grader.classroom.output.publish import publish

    found, moves = publish(book)
    grades = found.grades
    statuses = Counter(grade.status for grade in grades)
    unchanged = sum(a.version != REFUSED for grade in grades for a in grade.attempts) - graded
    click.echo(f"Submissions: {graded} graded now, {unchanged} unchanged. Other files: {ignored}.")
    click.echo("Rows: " + ", ".join(f"{n} {status}" for status, n in statuses.most_common()) + ".")
    show_moves(moves)
    if found.topics:
        click.secho("Needs your attention:", bold=True)
        for topic in found.topics:
            click.echo(f"  {topic.title}: {len(topic.entries)}")
    for label, name in [
        ("Report", "report.html"),
        ("Grades", "grades.csv"),
        ("Files", "files.csv"),
        ("Feedback", "feedback"),
    ]:
        click.echo(f"{label + ':':<10}{click.format_filename(book.folder / name)}")
