"""The bundled course is sound: the same verification as `grade verify`."""

import pytest
from support import ROOT

from grader.authoring.verify import verify
from grader.core.course import load_course


@pytest.mark.parametrize("exercise", load_course(ROOT).exercises, ids=lambda exercise: exercise.id)
def test_the_exercise_is_sound(grader, exercise):
    claims = list(verify(grader, exercise))
    assert [claim for claim in claims if claim.problem] == []
    assert sum("gets its hint" in claim.statement for claim in claims) >= 5
