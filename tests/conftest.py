import tempfile
from pathlib import Path

import pytest
from msgspec.structs import replace
from support import ROOT

from grader.core.course import Limits, load_course
from grader.grading.grader import Grader


@pytest.fixture(scope="session")
def course():
    return load_course(ROOT)


@pytest.fixture(scope="session")
def grader(course):
    with Grader(course) as shared:
        yield shared


@pytest.fixture(scope="session")
def impatient_grader(course):
    """For code that hangs: the same rules, with shorter limits."""
    limits = Limits(cell_seconds=0.6, call_seconds=0.6, memory_mb=1024)
    with Grader(replace(course, limits=limits)) as shared:
        yield shared


@pytest.fixture(scope="module")
def open_folder():
    """A folder that other users can enter, unlike pytest's own."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        yield Path(folder)
