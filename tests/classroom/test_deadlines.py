"""Deadlines, penalties, extensions, and which attempt counts."""

from datetime import UTC, datetime

import pytest

from grader.classroom.gradebook.dates import parse_time
from grader.classroom.gradebook.records import Rules
from grader.classroom.gradebook.scoring import DAY, grades
from grader.classroom.gradebook.versions import Versions
from grader.core.errors import UserError
from grader.core.result import Result

DUE = 1_800_000_000


@pytest.fixture(scope="module")
def versions(course):
    return Versions(course)


@pytest.mark.parametrize(
    ("counts", "attempts", "expected"),
    [
        ("last", [(-9, 8), (0, 5)], 5),
        ("best", [(-9, 8), (0, 5)], 8),
        ("last", [(-9, 5), (1, 10)], 7.5),
        ("last", [(DAY, 10)], 7.5),
        ("last", [(DAY + 1, 10)], 5),
        ("best", [(-9, 8), (1, 10)], 8),
        ("last", [(-9, 8), (9 * DAY, 10)], 8),
        ("last", [(9 * DAY, 10)], 0),
        ("last", [(-9, 8), (0, "unreadable")], 8),
        ("last", [(-9, "error"), (0, 5)], 5),
        ("last", [(-9, 8), (0, "error")], None),
        ("best", [(-9, "error"), (0, 5)], None),
    ],
)
def test_the_attempt_that_counts(alone, versions, counts, attempts, expected):
    with alone.book() as book:
        book.set_rules("kmeans-assign", Rules(DUE, penalty=25, counts=counts))
        student = book.add_student("ada")
        for late, outcome in attempts:
            sent = book.add_submission(student.id, "hw", str(late).encode(), arrived_at=DUE + late)
            status, score = (outcome, None) if isinstance(outcome, str) else ("graded", outcome)
            book.record(
                sent, Result(exercise="kmeans-assign", status=status, score=score), versions
            )
        assert [grade.score for grade in grades(book)] == [expected]


def test_an_lms_time_is_read_in_the_deadlines_zone(room, work):
    deadline = ("kmeans-assign", "2027-03-13 17:00", "--zone", "america/new york")
    assert "EST" in room.run("deadline", *deadline, "--penalty", 10, "--max-penalty", 25).stdout
    times = {"ada": "13-17-00-00", "bo": "13-17-00-01", "cy": "20-09-00-00", "di": "14-17-30-00"}
    files = {f"HW_{who}_attempt_2027-03-{time}_hw.ipynb": work.right for who, time in times.items()}
    # The same file once more, late, takes nothing away.
    room.bulk(room.zip({**files, "HW_ada_attempt_2027-03-19-09-00-00_hw.ipynb": work.right}))
    assert [row["score"] for row in room.rows()] == ["10", "9", "7.5", "9"]
    assert "25% is taken off" in room.text("feedback/cy.html")
    # The clocks go forward in between.
    assert "2027-03-14 17:00 EDT" in room.run("extend", "bo", "kmeans-assign", "--days", 1).stdout
    assert "7.5 -> 10" in room.run("extend", "cy", "kmeans-assign", "2027-03-20").stdout
    assert [row["score"] for row in room.rows()] == ["10", "10", "10", "9"]
    room.run("deadline", "kmeans-assign", "--clear")
    assert [row["score"] for row in room.rows()] == ["10"] * 4


def test_canvas_says_only_that_work_is_late(room, work):
    room.bulk(room.zip({"ada_1_91_hw.ipynb": work.right, "bo_LATE_2_92_hw.ipynb": work.right}))
    assert [row["score"] for row in room.rows()] == ["10", "10"]
    room.run("deadline", "all", "2020-01-01T12:00+02:00", "--penalty", 20)
    assert [row["score"] for row in room.rows()] == ["10", "8"]
    assert "Late by an unknown time" in room.text("report.html")


def test_moodles_worksheet_gives_the_times(room, work):
    path = room.zip({"Ada Example_7_assignsubmission_file/hw.ipynb": work.right})
    room.run("deadline", "kmeans-assign", "2026-10-05", "--zone", "UTC", "--penalty", 10)
    assert "Time of arrival unknown" in room.bulk(path)
    worksheet = (
        "Identifier,Full name,Grade,Maximum Grade,Last modified (submission)\n"
        'Participant 7,Ada Example,,10.00,"Tuesday, 6 October 2026, 12:22 AM"\n'
    )
    room.bulk(path, "--roster", room.file("worksheet.csv", worksheet))
    assert [row["score"] for row in room.rows()] == ["9"]


@pytest.mark.parametrize(
    ("text", "utc"),
    [
        ("2027-07-01 17:00", (16, 0, 0)),
        ("2027/07/01 9:30", (8, 30, 0)),
        ("2027-07-01", (22, 59, 59)),
        ("2027-07-01T23:59", (22, 59, 59)),
        ("2027-07-01 17:00 UTC", (17, 0, 0)),
        ("2027-07-01T17:00-04:00", (21, 0, 0)),
    ],
)
def test_times_as_typed(text, utc):
    assert parse_time(text, "Europe/London") == datetime(2027, 7, 1, *utc, tzinfo=UTC).timestamp()


@pytest.mark.parametrize(
    "text", ["01/02/2027", "2027-03-28 01:30", "2027-10-31 01:30", "2027-07-01 5:00 pm"]
)
def test_a_doubtful_time_is_refused(text):
    with pytest.raises(UserError):
        parse_time(text, "Europe/London")


def test_mistaken_commands_say_why(room, work):
    assert "no gradebook" in room.refusal("export", "--format=csv")
    room.bulk(room.folder({"ada.ipynb": work.right}))
    assert "--zone" in room.refusal("deadline", "kmeans-assign", "2027-01-31")
    assert "not a time zone" in room.refusal("deadline", "all", "2027-01-31", "--zone", "EST")
    assert "no deadline" in room.refusal("extend", "ada", "kmeans-assign", "--days", 1)
    assert "Did you mean 'ada'" in room.refusal("override", "adda", "kmeans-assign", 5)
    for score in ("11", "nan"):
        assert "from 0 to 10" in room.refusal("override", "ada", "kmeans-assign", score)
    assert room.scores() == {"ada": "right"}
