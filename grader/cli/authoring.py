"""`grade new`, `grade verify`, `grade handout` and `grade gradescope`."""

import sys
from pathlib import Path

import click

from grader.cli.options import course_option, unconfined_option


@click.command("new")
@click.argument("exercise_id", metavar="ID")
@course_option
def new_command(exercise_id: str, course_folder: Path | None) -> None:
    """Scaffold an exercise in the course here, or start a course."""
    from grader.authoring.new import scaffold

    for path in scaffold(course_folder or Path(), exercise_id):
        click.echo(f"Wrote {path}")
    click.echo(f"It works as it is. Make it yours, and run `grade verify {exercise_id}` as you go.")


@click.command("verify")
@click.argument("exercise_ids", metavar="[ID]...", nargs=-1)
@click.option(
    "--solved",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Also write the solved notebooks, with their outputs, into this folder.",
)
@click.option("--no-kernel", is_flag=True, help="Skip running the notebooks in a Jupyter kernel.")
@course_option
@unconfined_option
def verify_command(
    exercise_ids: tuple[str, ...],
    solved: Path | None,
    no_kernel: bool,
    course_folder: Path | None,
    unconfined: bool,
) -> None:
    """Prove the course here, or some of its exercises, sound."""
    from grader.authoring.verify import verify
    from grader.core.course import choose_course
    from grader.core.errors import UserError
    from grader.grading.grader import Grader

    if solved and no_kernel:
        raise UserError("--solved needs the kernel that --no-kernel skips.")
    course = choose_course(course_folder or (Path() if Path("course.yaml").is_file() else None))
    exercises = [course.exercise(name) for name in exercise_ids] or list(course.exercises)
    failures = 0
    with Grader(course, unconfined=unconfined) as grader:
        for exercise in exercises:
            click.secho(exercise.id, bold=True)
            for claim in verify(grader, exercise, kernel=not no_kernel, solved_folder=solved):
                mark = click.style("✗", fg="red") if claim.problem else click.style("✓", fg="green")
                click.echo(f"  {mark} {claim.statement}")
                for line in claim.problem.splitlines():
                    click.echo(f"      {line}")
                failures += bool(claim.problem)
    click.secho(f"Problems: {failures}." if failures else "All sound.", bold=True)
    sys.exit(1 if failures else 0)


@click.command("handout")
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@course_option
def handout_command(folder: Path, course_folder: Path | None) -> None:
    """Build the learners' kit: notebooks and public checks, nothing private."""
    from grader.authoring.kit import build_kit
    from grader.core.course import choose_course

    build_kit(choose_course(course_folder), folder)
    click.echo(
        f"Wrote the kit to {folder}. Learners install it with `pip install .` in that folder."
    )


@click.command("gradescope")
@click.argument("exercise_id", metavar="ID")
@click.option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    help="The zip to write. Default: ID-autograder.zip.",
)
@course_option
def gradescope_command(exercise_id: str, out: Path | None, course_folder: Path | None) -> None:
    """Build a Gradescope autograder zip for one exercise."""
    from grader.authoring.gradescope import build_autograder
    from grader.core.course import choose_course

    course = choose_course(course_folder)
    exercise = course.exercise(exercise_id)
    archive = out or Path(f"{exercise.id}-autograder.zip")
    build_autograder(course, exercise, archive)
    click.echo(f"Wrote {archive}, worth {exercise.points:g} points. It holds the hidden checks.")
