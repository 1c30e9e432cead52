"""The learners' kit as a zip, built when it is first wanted and again when the course changes."""

import io
import shutil
import threading
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from grader.core.course import Course, Exercise

_building = threading.Lock()


def kit_zip(course: Course) -> bytes:
    with _building:
        return _build(course, course.fingerprint())


def blank_notebook(course: Course, exercise: Exercise) -> bytes:
    """The kit's copy, since the course's own may hold the solution's outputs."""
    with ZipFile(io.BytesIO(kit_zip(course))) as kit:
        return kit.read(course.handout(exercise).relative_to(course.root).as_posix())


@lru_cache(maxsize=1)
def _build(course: Course, fingerprint: str) -> bytes:
    from grader.authoring.kit import build_kit

    with TemporaryDirectory() as scratch:
        folder = Path(scratch, "kit")
        build_kit(course, folder)
        return Path(shutil.make_archive(str(folder), "zip", folder)).read_bytes()
