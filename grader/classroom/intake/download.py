"""Every file in a folder or a zip, and in the zips inside it. Nothing is unpacked to its name."""

import errno
import os
import re
import shutil
import stat
import tempfile
import unicodedata
import zipfile
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, suppress
from functools import partial
from pathlib import Path
from typing import IO, Literal, NamedTuple

from grader.classroom.intake.layouts import is_receipt
from grader.core.errors import UserError
from grader.core.text import printable
from grader.grading.notebook import MAX_FILE_BYTES

MAX_FILES = 200_000
MAX_NESTING = 3
MAX_FOLDER_DEPTH = 50
MAX_PATH_CHARACTERS = 2000
MAX_UNPACKED_BYTES = 20 << 30
# A zip may unpack to this many times its own size, or else to the allowance.
MAX_RATIO = 50
DOWNLOAD_ALLOWANCE, INNER_ALLOWANCE = 1 << 30, 256 << 20

_NOTEBOOK = re.compile(r".*\.ipynb( ?\(\d+\)|\.txt|\.json)?", re.IGNORECASE | re.DOTALL)
_CLUTTER = {"__MACOSX", "__pycache__", "site-packages", "node_modules", "Thumbs.db", "desktop.ini"}
_UTF8_NAME = 0x800

Kind = Literal["notebook", "script", "zip", "receipt", "other", "clutter", "folder"]
Parts = tuple[str, ...]
Opener = Callable[[], AbstractContextManager[IO[bytes]]]


class Entry(NamedTuple):
    # A zip inside counts as a folder.
    parts: Parts
    kind: Kind
    data: bytes | None = None
    # Why a file that should be read could not be, and whether this machine is to blame.
    problem: str = ""
    is_our_fault: bool = False


class _Refused(UserError):
    pass


class _Budget:
    """What a zip and those inside it may still unpack."""

    def __init__(self, zip_size: int, allowance: int) -> None:
        self._limit = min(MAX_UNPACKED_BYTES, max(allowance, MAX_RATIO * zip_size))
        self._bytes = self._files = 0

    def spend(self, size: int, files: int) -> None:
        self._bytes, self._files = self._bytes + size, self._files + files
        if self._files > MAX_FILES:
            raise _Refused(f"it holds more than the limit of {MAX_FILES:,} files")
        if self._bytes > self._limit:
            raise _Refused(f"it unpacks to more than its size limit of {self._limit >> 20:,} MB")


def entries(path: Path, leave_out: Path) -> Iterator[Entry]:
    """Raises `UserError`, before the first entry, for a download that is refused as a whole."""
    if path.is_dir():
        yield from _in_folder(path, (), path.resolve(), leave_out.resolve())
    elif _kind((path.name,)) in ("notebook", "script"):
        yield from _on_disk(path, (_name(path.name),))
    else:
        try:
            with path.open("rb") as file:
                yield from _in_zip(file, (), _Budget(path.stat().st_size, DOWNLOAD_ALLOWANCE), 0)
        except _Refused as why:
            raise UserError(f"{path} is refused: {why}. Nothing in it was graded.") from None


def is_clutter(name: str) -> bool:
    return name.startswith(".") or name in _CLUTTER


def _kind(parts: Parts) -> Kind:
    if any(map(is_clutter, parts)):
        return "clutter"
    if _NOTEBOOK.fullmatch(parts[-1]):
        return "notebook"
    by_suffix: dict[str, Kind] = {".py": "script", ".zip": "zip"}
    other: Kind = "receipt" if is_receipt(parts[-1]) else "other"
    return by_suffix.get(os.path.splitext(parts[-1])[1].lower(), other)


def _name(text: str) -> str:
    return printable(unicodedata.normalize("NFC", text)).replace("\n", " ")


def _in_folder(folder: Path, parts: Parts, root: Path, leave_out: Path) -> Iterator[Entry]:
    try:
        children = sorted(folder.iterdir())
    except OSError as error:
        if not parts:
            raise
        yield _failed((*parts, ""), error)
        return
    if parts and not children:
        yield Entry((*parts, ""), "folder")
    for child in children:
        own = (*parts, _name(child.name))
        if _kind(own) == "clutter" or root.joinpath(*parts, child.name) == leave_out:
            yield Entry(own, "clutter")
        # A learner's link could point at the solution, or at another learner's work.
        elif child.is_symlink():
            own += ("",) * child.is_dir()
            yield Entry(own, _kind(own), problem="It is a link, and links are not followed.")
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
        yield _failed(parts, error)
        return
    if stat.S_ISREG(status.st_mode):
        budget = _Budget(status.st_size, INNER_ALLOWANCE)
        yield from _file(parts, status.st_size, lambda: path.open("rb"), budget, 0)
    else:
        yield Entry(parts, _kind(parts), problem="It is not an ordinary file.")


def _failed(parts: Parts, error: OSError) -> Entry:
    problem = f"The grader could not open it: {error.strerror}."
    return Entry(parts, "notebook", problem=problem, is_our_fault=True)


def _file(parts: Parts, size: int, opener: Opener, budget: _Budget, depth: int) -> Iterator[Entry]:
    kind = _kind(parts)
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
    except _Refused as why:
        yield Entry(parts, kind, problem=f"The zip is refused: {why}.")
    # Each of zipfile's decompressors has errors of its own.
    except Exception as error:
        # A damaged zip can point to before its own start, which is an invalid place to seek.
        if isinstance(error, OSError) and error.errno not in (None, errno.EINVAL):
            yield _failed(parts, error)
        else:
            yield Entry(parts, kind, problem="It is damaged or has a password, inside its zip.")


def _inner_zip(parts: Parts, opener: Opener, budget: _Budget, depth: int) -> Iterator[Entry]:
    if depth > MAX_NESTING:
        raise _Refused(f"zips lie inside one another more than {MAX_NESTING} deep")
    with opener() as file, tempfile.SpooledTemporaryFile(16 << 20) as copy:
        if isinstance(file, zipfile.ZipExtFile):
            # Seeking backwards in a packed file would unpack it again each time.
            shutil.copyfileobj(file, copy)
            file = copy
        yield from _in_zip(file, parts, budget, max(depth, 1))


def _in_zip(file: IO[bytes], outer: Parts, budget: _Budget, depth: int) -> Iterator[Entry]:
    try:
        archive = zipfile.ZipFile(file)
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        raise _Refused("it is not a zip file, or it is cut short") from None
    members = [(info, parts) for info in archive.infolist() if (parts := _parts(info))]
    budget.spend(sum(_cost(info, parts) for info, parts in members), len(members))
    filled = {parts[:end] for _, parts in members for end in range(1, len(parts))}
    if outer and not members:
        yield Entry(outer, "zip", problem="The zip is empty.")
    for info, parts in members:
        own = (*outer, *parts)
        if info.filename.endswith(("/", "\\")):
            if parts not in filled and _kind(own) != "clutter":
                yield Entry((*own, ""), "folder")
        elif stat.S_ISLNK(info.external_attr >> 16):
            yield Entry(own, _kind(own), problem="It is a link, and links are not followed.")
        elif info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            # zipfile puts no bound on what the other methods unpack in one step.
            yield Entry(own, _kind(own), problem="Its zip uses an unusual kind of compression.")
        elif _kind(own) == "zip" and info.file_size > _most(info):
            yield Entry(own, "zip", problem="The zip is refused: it is past the size limit.")
        else:
            # A budget of its own, so that one learner's zip cannot use up the class's.
            shared = budget if depth else _Budget(info.compress_size, INNER_ALLOWANCE)
            yield from _file(own, info.file_size, partial(archive.open, info), shared, depth + 1)


def _most(info: zipfile.ZipInfo) -> int:
    """The largest size at which this member is read."""
    is_zip = info.filename.lower().endswith(".zip")
    return max(MAX_FILE_BYTES, 2 * info.compress_size) if is_zip else MAX_FILE_BYTES


def _cost(info: zipfile.ZipInfo, parts: Parts) -> int:
    is_read = _kind(parts) not in ("other", "clutter") and info.file_size <= _most(info)
    return info.file_size if is_read else 0


def _parts(info: zipfile.ZipInfo) -> Parts:
    name = info.filename
    if not info.flag_bits & _UTF8_NAME:
        # Canvas and macOS write UTF-8 without saying so, and Windows means its old code page.
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    parts = re.split(r"[/\\]", name)
    if ".." in parts or re.match(r"[/\\].|[A-Za-z]:[/\\]", name):
        raise _Refused(f"it holds the unsafe path {printable(name, 200)}")
    if len(name) > MAX_PATH_CHARACTERS:
        raise _Refused(f"it holds a path of more than {MAX_PATH_CHARACTERS:,} characters")
    if len(parts) > MAX_FOLDER_DEPTH:
        raise _Refused(f"it holds a path that is more than {MAX_FOLDER_DEPTH} folders deep")
    return tuple(_name(part) for part in parts if part not in ("", "."))
