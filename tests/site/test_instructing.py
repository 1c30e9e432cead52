import csv

import pytest
from site_support import EXERCISE, until


@pytest.fixture(scope="module")
def instructor(site):
    return site.instructor()


def test_an_override_survives_a_regrade_and_reaches_the_export(site, instructor):
    person = site.learner()
    number = person.submit()
    earned = person.result(number)["score"]
    [before] = site.book.submissions(id=number)
    mark = f"/class/learners/{person.student.id}/{EXERCISE}"
    instructor.post(f"{mark}/override", score=7.5, comment="=Good idea")
    instructor.post(f"{mark}/regrade")
    until(lambda: site.book.submissions(id=number)[0].graded_at > before.graded_at)
    exported = instructor.web.get("/class/export?format=csv&anyway=yes").text
    [row] = [
        row
        for row in csv.DictReader(exported.splitlines())
        if (row["student"], row["exercise"]) == (person.student.key, EXERCISE)
    ]
    assert (row["score"], row["comment"]) == ("7.5", "'=Good idea")
    instructor.post(f"{mark}/override", remove="yes")
    assert person.progress()["score"] == earned


@pytest.mark.parametrize(
    ("action", "fields", "cause"),
    [
        ("override", {"score": 11, "comment": "x"}, "from 0 to 10"),
        ("override", {"score": "nan", "comment": "x"}, "from 0 to 10"),
        ("override", {"score": "seven", "comment": "x"}, "valid number"),
        ("override", {"score": 5, "comment": " "}, "a comment"),
        ("override", {"score": 5, "comment": "x" * 300_000}, "256 KB"),
        ("extension", {"until": "01/02/2027"}, "year first"),
        ("attempts", {"extra": -1}, "whole number"),
    ],
)
def test_a_bad_form_is_explained_and_changes_nothing(site, instructor, action, fields, cause):
    person = site.learner()
    before = person.progress()
    response = instructor.post(f"/class/learners/{person.student.id}/{EXERCISE}/{action}", **fields)
    assert response.is_client_error and cause in response.text
    assert person.progress() == before


def test_a_new_link_or_a_revocation_signs_the_learner_out(site, instructor):
    for action in ("link", "revoke"):
        person = site.learner()
        instructor.post(f"/class/learners/{person.student.id}/{action}")
        assert person.web.get("/kit").status_code == 401
        assert person.api.get("/api/me").status_code == 401


def test_an_instructor_cannot_submit(instructor):
    assert instructor.send().status_code == 403
