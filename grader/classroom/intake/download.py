"""Every file in a folder or a zip, and in the zips inside it."""

import stat
from collections.abc import Iterator
from pathlib import Path

from grader.classroom.intake.entries import (
    LINK,
    MAX_FOLDER_DEPTH,
    Entry,
    Parts,
    failed,
    kind_of,
    plain_name,
)
from grader.classroom.intake.unpacking import (
    DOWNLOAD_ALLOWANCE,
    INNER_ALLOWANCE,
    Budget,
    Refused,
    in_zip,
    read_file,
)
from grader.core.errors import UserError


def entries(path: Path, leave_out: Path) -> Iterator[Entry]:
    """Raises `UserError`, before the first entry, for a download that is refused as a whole."""
    if path.is_dir():
        yield from _in_folder(path, (), path.resolve(), leave_out.resolve())
    elif kind_of((path.name,)) in ("notebook", "script"):
        yield from _on_disk(path, (plain_name(path.name),))
    else:
        try:
            with path.open("rb") as file:
                yield from in_zip(file, (), Budget(path.stat().st_size, DOWNLOAD_ALLOWANCE), 0)
        except Refused as why:
            raise UserError(f"{path} is refused: {why}. Nothing in it was graded.") from None


def _in_folder(folder: Path, parts: Parts, root: Path, leave_out: Path) -> Iterator[Entry]:
    try:
        children = sorted(folder.iterdir())
    except OSError as error:
        if not parts:
            raise
        yield failed((*parts, ""), error)
        return
    if parts and not children:
        yield Entry((*parts, ""), "folder")
    for child in children:
        own = (*parts, plain_name(child.name))
        if kind_of(own) == "clutter" or root.joinpath(*parts, child.name) == leave_out:
            yield Entry(own, "clutter")
        # A learner's link could point at the solution, or at another learner's work.
        elif child.is_symlink():
            own += ("",) * child.is_dir()
            yield Entry(own, kind_of(own), problem=LINK)
        elif not child.is_dir():
            yield from _on_disk(child, own)
        elif len(own) < MAX_FOLDER_DEPTH:
            yield from _in_folder(child, own, root, leave_out)
        else:
            yield Entry(own, "other", problem=f"It is more than {MAX_FOLDER_DEPTH} folders deep.")


def _on_disk(path: Path, parts: Parts) -> Iterator[Entry]:
    try:
        status = path.stat()
    except OSError as error:
        yield failed(parts, error)
        return
    if stat.S_ISREG(status.st_mode):
        budget = Budget(status.st_size, INNER_ALLOWANCE)
        yield from read_file(parts, status.st_size, lambda: path.open("rb"), budget, 0)
    else:
        yield Entry(parts, kind_of(parts), problem="It is not an ordinary file.")
