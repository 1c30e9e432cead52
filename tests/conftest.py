import pytest
from support import ROOT

from grader.core.course import load_course
from grader.grading.grader import Grader


@pytest.fixture(scope="session")
def course():
    return load_course(ROOT)


@pytest.fixture(scope="session")
def grader(course):
    with Grader(course) as shared:
        yield shared
