"""`grade NOTEBOOK`."""

import gc
import os
import shutil
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader.cli.options import course_option, exercise_option, json_option, unconfined_option
from grader.core.errors import UserError

if TYPE_CHECKING:
    from grader.core.result import Result


@click.command("notebook")
@click.argument("notebook", type=click.Path(path_type=Path))
@exercise_option
@json_option
@click.option(
    "--html",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Also write the feedback as a page.",
)
@course_option
@unconfined_option
def notebook_command(
    notebook: Path,
    exercise: str | None,
    as_json: bool,
    html: Path | None,
    course_folder: Path | None,
    unconfined: bool,
) -> None:
    """Grade one notebook or .py file.

    Exits 0 for full marks, 1 for less, and 2 when nothing was graded.
    """
    # Nearly all that start-up allocates stays, so collecting it would be wasted time.
    gc.set_threshold(2_000_000)
    from grader.core.course import choose_course
    from grader.core.result import Result
    from grader.grading.grader import Grader

    try:
        if html and html.suffix.lower() in (".ipynb", ".py"):
            raise UserError(f"--html names the page to write, and would overwrite {html}.")
        course = choose_course(course_folder)
        with Grader(course, secrets=[notebook], unconfined=unconfined) as grader:
            result = grader.grade_file(notebook, exercise)
    except UserError as error:
        if not as_json:
            raise
        result = Result(exercise=exercise, status="error", message=str(error))
    show(result, as_json)
    if html:
        from grader.feedback.page import render_page

        html.parent.mkdir(parents=True, exist_ok=True)
        html.write_text(render_page([result], notebook.name), encoding="utf-8")
    sys.stdout.flush()
    # Tearing down NumPy and Hypothesis would take a tenth of the whole run.
    os._exit(result.exit_code)


def show(result: "Result", as_json: bool) -> None:
    from grader.feedback.terminal import render_terminal

    width = max(60, min(100, shutil.get_terminal_size((100, 24)).columns))
    click.echo(result.to_json() if as_json else render_terminal(result, width))
