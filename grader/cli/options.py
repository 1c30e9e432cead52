"""Options that several commands share."""

from pathlib import Path

import click

course_option = click.option(
    "--course",
    "course_folder",
    envvar="GRADE_COURSE",
    type=click.Path(path_type=Path),
    metavar="FOLDER",
    help="The course to use (or set GRADE_COURSE). Default: the bundled one.",
)
exercise_option = click.option(
    "--exercise", metavar="ID", help="The exercise. Default: the one that the notebook answers."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
unconfined_option = click.option(
    "--unconfined",
    is_flag=True,
    help="Grade even where code cannot be confined. Only for code that you trust.",
)
