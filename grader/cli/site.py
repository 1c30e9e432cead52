"""`grade invite` and `grade serve`."""

import sys
from importlib.util import find_spec
from pathlib import Path

import click

from grader.cli.gradebook.shared import note
from grader.cli.options import course_option, unconfined_option
from grader.core.errors import UserError

_folder = click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
_url = click.option(
    "--url", metavar="URL", help="The address at which people reach the site. It is remembered."
)


@click.command("invite")
@_folder
@click.option(
    "--roster",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="CSV",
    help="Invite each learner on it who has not been invited yet.",
)
@click.option("--student", "names", multiple=True, metavar="NAME", help="Invite this learner.")
@click.option("--instructor", "staff", multiple=True, metavar="NAME", help="Invite an instructor.")
@click.option("--reissue", is_flag=True, help="Give them new links. Their old ones stop working.")
@click.option("--revoke", is_flag=True, help="Stop their links from working.")
@_url
@course_option
def invite_command(
    folder: Path,
    roster: Path | None,
    names: tuple[str, ...],
    staff: tuple[str, ...],
    reissue: bool,
    revoke: bool,
    url: str | None,
    course_folder: Path | None,
) -> None:
    """Print personal links to the site, as student,token,link.

    Only hashes are stored, so a link is shown this once.
    """
    from grader.classroom.gradebook.book import Gradebook
    from grader.classroom.intake.enrolment import enrol_from
    from grader.classroom.intake.lookup import find_student
    from grader.classroom.output.spreadsheet import as_csv
    from grader.site import accounts, address

    if not (roster or names or staff) or not all(name.strip() for name in (*names, *staff)):
        raise click.UsageError("Say whom: --roster CSV, --student NAME or --instructor NAME.")
    if reissue and revoke:
        raise click.UsageError("Choose one of --reissue and --revoke.")
    # The links are printed inside the transaction: if they cannot be, nobody counts as invited.
    with Gradebook.open(folder, course_folder, create=not revoke) as book, book.write():
        if url:
            address.set_public(book, url)
        students = [each.student for each in enrol_from(book, roster, note)] if roster else []
        named: list[accounts.Holder] = [find_student(book, name) for name in names]
        named += [name.strip() for name in staff]
        holders = dict.fromkeys([*students, *named])
        if revoke:
            for holder in holders:
                if isinstance(holder, str) and accounts.link_state(book, holder) == "none":
                    raise UserError(f"There is no instructor {holder!r}, so nothing was revoked.")
                accounts.revoke(book, holder)
            click.echo(f"Links revoked: {len(holders)}.", err=True)
            return
        tokens = []
        for holder in holders:
            state = accounts.link_state(book, holder)
            # Whoever was shut out comes back only by name, never with a whole roster.
            if state == "none" or (reissue and (state == "active" or holder in named)):
                name = holder if isinstance(holder, str) else holder.key
                tokens.append((name, accounts.issue(book, holder)))
        start = address.link_start(book) if tokens else ""
        rows = [[name, token, start + token] for name, token in tokens]
        click.echo(as_csv([["student", "token", "link"], *rows]).encode(), nl=False)
    if skipped := len(holders) - len(rows):
        click.echo(f"Invited before, and left out: {skipped}. --reissue replaces links.", err=True)


@click.command("serve")
@_folder
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True)
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@_url
@click.option(
    "--attempts",
    type=click.IntRange(min=1),
    metavar="N",
    help="Attempts for each learner at each exercise. It is remembered. Default: 50.",
)
@click.option(
    "--max-upload",
    type=click.IntRange(1, 100),
    default=100,
    show_default=True,
    metavar="MB",
    help="The largest file to accept.",
)
@click.option(
    "--jobs",
    type=click.IntRange(min=1),
    metavar="N",
    help="How many submissions to grade at once. Default: one more than there are cores.",
)
@click.option("--cluster", metavar="ADDRESS", help="Grade on this Dask scheduler's workers.")
@course_option
@unconfined_option
def serve_command(
    folder: Path,
    port: int,
    host: str,
    url: str | None,
    attempts: int | None,
    max_upload: int,
    jobs: int | None,
    cluster: str | None,
    course_folder: Path | None,
    unconfined: bool,
) -> None:
    """Run the class's submission site."""
    if not all(map(find_spec, ("fastapi", "uvicorn", "python_multipart"))):
        raise UserError(
            "The site needs its extra packages. Install them with `pip install '.[site]'` in the "
            "grader's folder, or `pip install 'notebook-grader[site]'`."
        )
    import logging
    from contextlib import closing
    from functools import partial

    from grader.classroom.gradebook.book import Gradebook
    from grader.classroom.pool.start import start_pool, usable_cores
    from grader.learning.sign_in import is_loopback
    from grader.site import accounts, address, server
    from grader.site.allowance import attempt_limit
    from grader.site.dispatch import Dispatcher
    from grader.site.receiving import Limits
    from grader.site.state import Site

    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("grader.site").setLevel(logging.INFO)

    def announce() -> None:
        public = "" if site.address == local else f", reached as {site.address}"
        click.echo(f"Serving {book.course.title} at {local}{public}")
        if not is_loopback(host) and not site.address.startswith("https:"):
            click.echo("Warning: without HTTPS in front, others can read tokens.", err=True)
        if (linked := address.linked_address(book)) not in (None, site.address):
            click.echo(
                f"Warning: the links that were given out point to {linked}, not {site.address}. "
                "Serve there, or change the address in them: their tokens still work.",
                err=True,
            )
        if accounts.instructors(book):
            return
        # A terminal is read by the instructor. Anything else may be a log.
        if sys.stdout.isatty():
            link = address.link_start(book) + accounts.issue(book, "Instructor")
            click.echo(f"Your instructor's link, shown this once: {link}")
        else:
            click.echo(f"For an instructor's link, run `grade invite {folder} --instructor NAME`.")

    with (
        Gradebook.open(folder, course_folder, create=True) as book,
        server.sole_server(book),
        server.listen(host, port) as listener,
    ):
        if url:
            address.set_public(book, url)
        local = address.set_listening(book, host, listener.getsockname()[1])
        pool_for = partial(
            start_pool,
            # The spare one keeps the site quick while each core runs someone's endless loop.
            jobs=jobs or usable_cores() + 1,
            cluster=cluster,
            secrets=[folder],
            unconfined=unconfined,
            warm=server.exercises_in_play(book),
        )
        limits = Limits(attempt_limit(book, attempts), max_upload << 20)
        with closing(Dispatcher(book, pool_for)) as dispatcher:
            site = Site(book, dispatcher, limits, address.address_of(book))
            server.run(site, listener, announce)
