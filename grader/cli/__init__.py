"""The `grade` command. Each subcommand's module is imported only when it is called."""

import os
import sys
from importlib import import_module
from importlib.util import find_spec
from typing import Any

import click

from grader.core.errors import GraderError, UserError
from grader.core.text import printable

# Subcommand -> the module in this package that defines `<subcommand>_command`.
_COMMANDS = {
    "notebook": "notebook",
    "list": "learning",
    "start": "learning",
    "submit": "submit",
    "bulk": "bulk",
    "export": "gradebook",
    "override": "gradebook",
    "deadline": "gradebook",
    "extend": "gradebook",
    "invite": "site",
    "serve": "site",
    "handout": "authoring",
    "gradescope": "authoring",
    "new": "authoring",
    "verify": "authoring",
    "doctor": "doctor",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        # A learner's kit has only some of the modules.
        return [name for name, module in _COMMANDS.items() if find_spec(f"grader.cli.{module}")]

    def get_command(self, ctx: click.Context, cmd_name: str) -> Any:
        if cmd_name not in _COMMANDS:
            return None
        if cmd_name not in self.list_commands(ctx):
            raise UserError(
                f"`grade {cmd_name}` is for instructors, and is not in a learner's kit."
            )
        return getattr(import_module(f"grader.cli.{_COMMANDS[cmd_name]}"), f"{cmd_name}_command")

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        # `grade --course X list` means `grade list --course X`.
        at = 2 if args[:1] == ["--course"] else int(bool(args) and args[0].startswith("--course="))
        if args[at:] and args[at] in _COMMANDS:
            args = [args[at], *args[:at], *args[at + 1 :]]
        elif args and args[0] not in ("--help", "-h", "--version"):
            args = ["notebook", *args]
        return super().parse_args(ctx, args)


@click.group(
    cls=_Commands,
    subcommand_metavar="NOTEBOOK | COMMAND [ARGS]...",
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="notebook-grader")
def grade() -> None:
    """Grade algorithm exercises in Jupyter notebooks.

    `grade NOTEBOOK` is short for `grade notebook NOTEBOOK`.
    """


def main() -> None:
    # The judge's arrays are small, and a pool of BLAS threads only slows its start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Looking for them means reading every installed package's metadata.
    os.environ.setdefault("HYPOTHESIS_NO_PLUGINS", "1")
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors="replace")  # type: ignore[union-attr]
    try:
        grade(prog_name="grade")
    except (UserError, GraderError, OSError) as error:
        click.echo(f"Error: {printable(str(error))}", err=True)
        sys.exit(2)
