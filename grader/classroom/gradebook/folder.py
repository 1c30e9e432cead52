"""A class's DIR. Light to import, so that a pool can start before the database is opened."""

import os
import threading
from pathlib import Path

from grader.core.course import Course, bundled_root, choose_course, load_course
from grader.core.errors import UserError

FILENAME = "gradebook.sqlite"
# Holds the course's path, or nothing for the bundled one, which moves with each install.
_COURSE_NOTE = "course.txt"


def course_of(folder: Path, named: Path | None) -> Course:
    """The named course, else the one that the folder remembers, else the bundled one."""
    note = folder / _COURSE_NOTE
    if named is not None or not note.is_file():
        return choose_course(named)
    remembered = os.fsdecode(note.read_bytes().strip())
    if remembered and not Path(remembered).is_dir():
        raise UserError(f"{folder}'s course is no longer at {remembered}. Name it with --course.")
    return load_course(Path(remembered) if remembered else bundled_root())


def prepare(folder: Path, course: Course) -> None:
    """Make the folder, closed to other users, and have it remember its course."""
    if not course.has_reference:
        raise UserError(
            f"{course.root} is a learner's kit: it has no hidden checks, so its scores are not "
            "grades. Name the full course with --course."
        )
    folder.mkdir(0o700, parents=True, exist_ok=True)
    remembered = b"" if course.root == bundled_root().resolve() else bytes(course.root)
    write_whole(folder / _COURSE_NOTE, remembered + b"\n")


def write_whole(path: Path, data: bytes) -> None:
    """A reader, or a run after a crash, finds the old file or the new one and never a part."""
    draft = path.with_name(f".{os.getpid()}-{threading.get_ident()}.part")
    try:
        draft.write_bytes(data)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
