"""Reading a file, or those in a zip, within limits. Nothing is unpacked to its name."""

import errno
import re
import shutil
import stat
import tempfile
import zipfile
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, suppress
from functools import partial
from typing import IO

from grader.classroom.intake.entries import (
    LINK,
    MAX_FOLDER_DEPTH,
    Entry,
    Parts,
    failed,
    kind_of,
    plain_name,
)
from grader.core.errors import UserError
from grader.core.text import printable
from grader.grading.notebook import MAX_FILE_BYTES

MAX_FILES = 200_000
MAX_NESTING = 3
MAX_PATH_CHARACTERS = 2000
MAX_UNPACKED_BYTES = 20 << 30
# A zip may unpack to this many times its own size, or else to the allowance.
MAX_RATIO = 50
DOWNLOAD_ALLOWANCE, INNER_ALLOWANCE = 1 << 30, 256 << 20

_UTF8_NAME = 0x800

Opener = Callable[[], AbstractContextManager[IO[bytes]]]


class Refused(UserError):
    pass


class Budget:
    """What a zip and those inside it may still unpack."""

    def __init__(self, zip_size: int, allowance: int) -> None:
        self._limit = min(MAX_UNPACKED_BYTES, max(allowance, MAX_RATIO * zip_size))
        self._bytes = self._files = 0

    def spend(self, size: int, files: int) -> None:
        self._bytes, self._files = self._bytes + size, self._files + files
        if self._files > MAX_FILES:
            raise Refused(f"it holds more than the limit of {MAX_FILES:,} files")
        if self._bytes > self._limit:
            raise Refused(f"it unpacks to more than its size limit of {self._limit >> 20:,} MB")


def read_file(
    parts: Parts, size: int, opener: Opener, budget: Budget, depth: int
) -> Iterator[Entry]:
    kind = kind_of(parts)
    try:
        if kind == "zip":
            yield from _inner_zip(parts, opener, budget, depth)
        elif kind in ("other", "clutter"):
            yield Entry(parts, kind)
        elif size > MAX_FILE_BYTES:
            limit = f"It is larger than the limit of {MAX_FILE_BYTES >> 20} MB."
            yield Entry(parts, kind, problem=f"{limit} Clear the cells' outputs and save it again.")
        else:
            with opener() as file:
                data = file.read(size)
            yield Entry(parts, kind, data)
    except Refused as why:
        yield Entry(parts, kind, problem=f"The zip is refused: {why}.")
    # Each of zipfile's decompressors has errors of its own.
    except Exception as error:
        # A damaged zip can point to before its own start, which is an invalid place to seek.
        if isinstance(error, OSError) and error.errno not in (None, errno.EINVAL):
            yield failed(parts, error)
        else:
            yield Entry(parts, kind, problem="It is damaged or has a password, inside its zip.")


def _inner_zip(parts: Parts, opener: Opener, budget: Budget, depth: int) -> Iterator[Entry]:
    if depth > MAX_NESTING:
        raise Refused(f"zips lie inside one another more than {MAX_NESTING} deep")
    with opener() as file, tempfile.SpooledTemporaryFile(16 << 20) as copy:
        if isinstance(file, zipfile.ZipExtFile):
            # Seeking backwards in a packed file would unpack it again each time.
            shutil.copyfileobj(file, copy)
            file = copy
        yield from in_zip(file, parts, budget, max(depth, 1))


def in_zip(file: IO[bytes], outer: Parts, budget: Budget, depth: int) -> Iterator[Entry]:
    try:
        archive = zipfile.ZipFile(file)
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        raise Refused("it is not a zip file, or it is cut short") from None
    members = [(info, parts) for info in archive.infolist() if (parts := _parts(info))]
    budget.spend(sum(_cost(info, parts) for info, parts in members), len(members))
    filled = {parts[:end] for _, parts in members for end in range(1, len(parts))}
    if outer and not members:
        yield Entry(outer, "zip", problem="The zip is empty.")
    for info, parts in members:
        own = (*outer, *parts)
        if info.filename.endswith(("/", "\\")):
            if parts not in filled and kind_of(own) != "clutter":
                yield Entry((*own, ""), "folder")
        elif stat.S_ISLNK(info.external_attr >> 16):
            yield Entry(own, kind_of(own), problem=LINK)
        elif info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            # zipfile puts no bound on what the other methods unpack in one step.
            yield Entry(own, kind_of(own), problem="Its zip uses an unusual kind of compression.")
        elif kind_of(own) == "zip" and info.file_size > _most(info):
            yield Entry(own, "zip", problem="The zip is refused: it is past the size limit.")
        else:
            # A budget of its own, so that one learner's zip cannot use up the class's.
            shared = budget if depth else Budget(info.compress_size, INNER_ALLOWANCE)
            yield from read_file(
                own, info.file_size, partial(archive.open, info), shared, depth + 1
            )


def _most(info: zipfile.ZipInfo) -> int:
    """The largest size at which this member is read."""
    is_zip = info.filename.lower().endswith(".zip")
    return max(MAX_FILE_BYTES, 2 * info.compress_size) if is_zip else MAX_FILE_BYTES


def _cost(info: zipfile.ZipInfo, parts: Parts) -> int:
    is_read = kind_of(parts) not in ("other", "clutter") and info.file_size <= _most(info)
    return info.file_size if is_read else 0


def _parts(info: zipfile.ZipInfo) -> Parts:
    name = info.filename
    if not info.flag_bits & _UTF8_NAME:
        # Canvas and macOS write UTF-8 without saying so, and Windows means its old code page.
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    parts = re.split(r"[/\\]", name)
    if ".." in parts or re.match(r"[/\\].|[A-Za-z]:[/\\]", name):
        raise Refused(f"it holds the unsafe path {printable(name, 200)}")
    if len(name) > MAX_PATH_CHARACTERS:
        raise Refused(f"it holds a path of more than {MAX_PATH_CHARACTERS:,} characters")
    if len(parts) > MAX_FOLDER_DEPTH:
        raise Refused(f"it holds a path that is more than {MAX_FOLDER_DEPTH} folders deep")
    return tuple(plain_name(part) for part in parts if part not in ("", "."))
