"""Rosters as spreadsheets save them, and matching their rows to the work."""

import pytest

from grader.classroom.intake.roster import people_in
from grader.classroom.intake.sheets import read_sheet
from grader.core.errors import UserError

CLEAN = "student,name,email\nzoe,Zoë Müller,zoe@example.edu\nbo,Bo Example,bo@example.edu\n"


def read_roster(path):
    return people_in(read_sheet(path, print), path)


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace(",", ";").replace("\n", "\r\n").encode("cp1252"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        CLEAN.replace("\n", "\r").encode(),
        ("sep=;\n" + CLEAN.replace(",", ";")).encode(),
        ("Student,,\nSpring term\n,,\n" + CLEAN.replace("\nbo", "\n\n , ,\nbo") + ",,\n").encode(),
        CLEAN.replace("student,name,email", ' STUDENT , "Full Name",E-mail').encode(),
        CLEAN.replace(",", " ,\xa0").replace("\n", ",,\n").encode(),
        (CLEAN + "Total,2,\n").encode(),
        (CLEAN + CLEAN).encode(),
        f"The class:\n\n```csv\n{CLEAN}```\n".replace("\n", "\r\n").encode(),
        (CLEAN + "~~~,,").encode(),
        b"| student | name | email |\n|:--|---|---|\n"
        + "".join(f"| {row.replace(',', ' | ')} |\n" for row in CLEAN.splitlines()[1:]).encode(),
    ],
)
def test_every_way_of_saving_gives_the_same_people(alone, data):
    people = read_roster(alone.file("roster.csv", data))
    assert [(person.key, person.name, person.alias("email")) for person in people] == [
        ("zoe", "Zoë Müller", "zoe@example.edu"),
        ("bo", "Bo Example", "bo@example.edu"),
    ]


def test_a_roster_in_an_old_encoding_is_read_with_a_note(alone):
    for encoding, is_noted in (("cp1252", True), ("utf-8", False)):
        run = alone.run("invite", "--roster", alone.file("roster.csv", CLEAN.encode(encoding)))
        assert ("Windows-1252. If 'Zoë'" in run.stderr) == is_noted


def test_a_single_column_keeps_its_commas(alone):
    people = read_roster(alone.file("roster.csv", 'student\nLee, Sam\n"Example, Ada"\n007\n'))
    assert [person.key for person in people] == ["Lee, Sam", "Example, Ada", "007"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "no header row"),
        (b"ada\nbo\n", "no header row"),
        (b"student\n", "nobody"),
        (b"PK\x03\x04", "workbook"),
        (b"name,id\nAda,1.23457E+11\n", "rounded"),
        (b"name,email\nLee, Sam,sam@example.edu\n", "more cells"),
        (b"student,name\ns1,Ada\ns1,Bo\n", "twice"),
        (b'student,name\ns1,"Ada\ns2,Bo\n', "closing quote"),
        (b"```\nstudent\nada\n```\nbo\n", "code fence, with 'bo'"),
        (b"student\nZo\x81\n", "encodings"),
        ("student\nZoë\n".encode() + "José\n".encode("cp1252"), "encodings"),
        ("student\nZo\ufffd\n".encode(), "line 2.*encoding"),
        ("student\nada\n".encode("utf-16-le"), "encoding"),
    ],
)
def test_a_doubtful_roster_is_refused_with_the_cause(alone, data, cause):
    with pytest.raises(UserError, match=cause):
        read_roster(alone.file("roster.csv", data))


@pytest.mark.parametrize(
    ("roster", "path"),
    [
        ("student\nada\nbo", "ADA/hw.ipynb"),
        ("student,email\nada,ae1@example.edu\nbo,b@example.edu", "ae1/hw.ipynb"),
        ("student,student id\nada,123\nbo,124", "000123.ipynb"),
        (
            "student,first name,last name\nada,Adá,Example\nbo,Bo,Example",
            "exampleada_7_9001_hw.ipynb",
        ),
        ("student,canvas id\nada,7\nbo,8", "someone_7_9001_hw.ipynb"),
        ('student,name\nada,"Example, Ada"\nbo,Bo', "Ada Example_7_assignsubmission_file/hw.ipynb"),
        ("username\nada\nbo", "HW_ada_attempt_2027-01-10-09-00-00_hw.ipynb"),
        # Bo's student number is Ada's Brightspace id by chance.
        (
            "student,name,id\nada,Ada Example,1\nbo,Bo Example,7",
            "7-500 - Ada Example - Oct 9, 2026 105 PM/hw.ipynb",
        ),
    ],
)
def test_work_finds_its_row_and_the_rest_are_missing(room, work, roster, path):
    room.bulk(room.zip({path: work.right}), "--roster", room.file("roster.csv", roster))
    assert room.scores() == {"ada": "right", "bo": "missing"}


def test_namesakes_are_never_guessed_and_a_better_roster_settles_them(room, work):
    path = room.zip({"leesam_1_9001_hw.ipynb": work.right, "leesam_2_9002_hw.ipynb": work.wrong})
    vague = room.file("roster.csv", "student,name\ns1,Sam Lee\ns2,Sam Lee\n")
    assert "Not on the roster: 2" in room.bulk(path, "--roster", vague)
    assert room.scores() == {
        "leesam_1": "right",
        "leesam_2": "wrong",
        "s1": "missing",
        "s2": "missing",
    }
    room.run("override", "leesam_2", "kmeans-assign", "10")
    exact = room.file("roster.csv", "student,name,canvas id\ns1,Sam Lee,2\ns2,Sam Lee,1\n")
    assert " 0 graded now" in room.bulk(path, "--roster", exact)
    assert [(row["student"], row["overridden"]) for row in room.rows()] == [
        ("s1", "yes"),
        ("s2", ""),
    ]
    assert sorted(page.name for page in (room.out / "feedback").iterdir()) == ["s1.html", "s2.html"]


def test_a_roster_may_come_after_the_work(room, work):
    path = room.zip({"Ada Example_7_assignsubmission_file/hw.ipynb": work.right})
    room.bulk(path)
    room.bulk(path, "--roster", room.file("roster.csv", "name,username\nAda Example,ae1\n"))
    assert room.scores() == {"ae1": "right"}
