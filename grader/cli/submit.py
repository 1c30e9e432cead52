"""`grade submit`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader.cli.options import exercise_option, json_option
from grader.core.errors import Unreadable, UserError
from grader.core.text import printable

if TYPE_CHECKING:
    from grader.learning.api import Attempt
    from grader.learning.sign_in import SignIn


@click.command("submit")
@click.argument("notebook", required=False, type=click.Path(path_type=Path))
@click.option(
    "--server",
    envvar="GRADE_SERVER",
    metavar="URL",
    help="The course's site (or set GRADE_SERVER). Default: the one that you signed in to.",
)
@exercise_option
@json_option
@click.option("--sign-in", is_flag=True, help="Ask for your personal link, and remember it.")
@click.option(
    "--wait",
    type=click.FloatRange(min=0),
    default=600,
    show_default=True,
    metavar="SECONDS",
    help="How long to wait for the result.",
)
def submit_command(
    notebook: Path | None,
    server: str | None,
    exercise: str | None,
    as_json: bool,
    sign_in: bool,
    wait: float,
) -> None:
    """Send a notebook to the course's site, and print its result.

    The token comes from GRADE_TOKEN or a saved sign-in. Exits 0 for full marks, 1 for less, and 2
    when nothing was graded.
    """
    import msgspec

    from grader.cli.notebook import show
    from grader.core.result import Result
    from grader.learning.submit import Client

    if notebook is None:
        if not sign_in:
            raise click.UsageError("Name the notebook to submit.")
        _ask_for_link(server)
        return
    receipt = None
    try:
        client = Client(_ask_for_link(server) if sign_in else _signed_in(server))
        if not client.is_private:
            click.echo("Warning: without https, others can read your token and work.", err=True)
        attempt = client.send(notebook, exercise)
        receipt = attempt.receipt
        click.echo(_describe(attempt), err=as_json)
        result = client.wait(attempt, wait).result
        assert result
    except Unreadable as error:
        result = Result(exercise=exercise, status="unreadable", message=str(error))
    except UserError as error:
        if not as_json:
            raise
        result = Result(exercise=exercise, status="error", message=str(error))
    if as_json:
        click.echo(msgspec.json.encode({**msgspec.to_builtins(result), "receipt": receipt}))
    else:
        show(result, as_json=False)
    sys.exit(result.exit_code)


def _signed_in(server: str | None) -> "SignIn":
    from grader.learning.sign_in import find_sign_in, not_signed_in

    if found := find_sign_in(server):
        return found
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise not_signed_in()
    return _ask_for_link(server)


def _ask_for_link(server: str | None) -> "SignIn":
    from grader.learning.sign_in import from_text, save
    from grader.learning.submit import Client

    if sys.stdin.isatty():
        link = click.prompt("Paste your personal link (it stays hidden)", hide_input=True, err=True)
    else:
        link = sys.stdin.readline()
    sign_in = from_text(link, server)
    overview = Client(sign_in).overview()
    path = save(sign_in)
    message = f"Signed in to {overview.course} as {overview.student}. Saved in {path}."
    click.echo(printable(message), err=True)
    return sign_in


def _describe(attempt: "Attempt") -> str:
    receipt = attempt.receipt
    when = f"{receipt.received_at.astimezone():%Y-%m-%d %H:%M:%S %Z}"
    return printable(
        f"Receipt {receipt.id}: {receipt.filename} from {receipt.student}\n"
        f"  Received  {when}{', after the deadline' if receipt.late else ''}\n"
        f"  SHA-256   {receipt.sha256}\n"
        f"  Attempts  {attempt.attempts_left} left\n"
    )
