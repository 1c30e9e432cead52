import csv
import re

import pytest
from site_support import EXERCISE, until

from grader.classroom.gradebook.records import Rules
from grader.classroom.gradebook.versions import Versions
from grader.core.result import Result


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


def test_the_table_follows_what_another_process_writes(site, instructor):
    book, student = site.book, site.learner().student

    def cell():
        table = instructor.web.get("/class", params={"find": student.key.upper()}).text
        assert table.count('<th scope="row">') == 1
        return re.findall(r'/ward-update">(.*?)</a>', table)

    assert cell() == []
    stored = book.add_submission(student.id, "hw.ipynb", b"{}", "ward-update")
    assert cell() == ["…"]
    result = Result(exercise="ward-update", status="graded", score=8, max_score=10)
    book.record(stored, result, Versions(book.course))
    assert cell() == ["8"]
    book.set_rules("ward-update", Rules(due=stored.arrived_at - 1, penalty=25))
    assert cell() == ["6 L"]
    book.set_extension(student.id, "ward-update", stored.arrived_at)
    assert cell() == ["8"]
    book.set_override(student.id, "ward-update", 9, "Well argued.")
    assert cell() == ["9*"]


def test_a_new_link_or_a_revocation_signs_the_learner_out(site, instructor):
    for action in ("link", "revoke"):
        person = site.learner()
        instructor.post(f"/class/learners/{person.student.id}/{action}")
        assert person.web.get("/kit").status_code == 401
        assert person.api.get("/api/me").status_code == 401


def test_an_instructor_cannot_submit(instructor):
    assert instructor.send().status_code == 403
