"""Random and mutated downloads and rosters. FUZZ_ROUNDS and FUZZ_SEED make a longer search."""

import io
import os
import random
import warnings
import zipfile
from contextlib import suppress

import pytest

from grader.classroom.gradebook.book import Gradebook
from grader.classroom.gradebook.scoring import grades
from grader.classroom.intake.enrolment import enrol_from
from grader.classroom.intake.take_in import take_in
from grader.classroom.output.exports import FORMATS, export
from grader.core.errors import UserError

FIRST = int(os.environ.get("FUZZ_SEED", 0))
SEEDS = range(FIRST, FIRST + int(os.environ.get("FUZZ_ROUNDS", 12)))
NAMES = [
    "ada/work.ipynb",
    "class/bo.py",
    "exampleada_LATE_101_9001_work-1.ipynb",
    "anon_a1B_77_work.ipynb",
    "Ada Example_7_assignsubmission_file/work.ipynb",
    "Lab 1_ae1_attempt_2027-01-10-09-00-00_work.ipynb",
    "Lab 1_ae1_attempt_2027-01-10-09-00-00.txt",
    "10001-500001 - Ada Example - Oct 10, 2026 1022 AM/work.ipynb",
    "10002-500001 - Bo Example - 2026-10-10 1022 - work.ipynb",
]
ROSTERS = [
    "student,name,email\nada,Ada Example,ada@example.edu\nbo,Bo Example,bo@example.edu\n",
    "Student,ID,SIS User ID,SIS Login ID,Section,HW (5)\nPoints Possible,,,,,10\n"
    '"Example, Ada",101,0042,ae1,A,\n',
    "Identifier,Full name,Email address,Status,Grade,Maximum Grade,Last modified (submission)\n"
    'Participant 7,Ada Example,a@example.edu,,,100,"Sunday, 10 January 2027, 9:00 AM"\n',
    "ID;Name;E-Mail;Status;Bewertung;Bestwertung;Datum\nTeilnehmer/in7;Ada;a@b.c;;;100,00;-\n",
    "OrgDefinedId,Last Name,First Name,Lab Points Grade <MaxPoints:20>,End-of-Line Indicator\n"
    "#0042,Example,Ada,,#\n",
]
PIECES = [
    *"/\\_-.,;|\t\r\n\"' #=@()019é²٣ß\u202e\ufeff\u0301😀",
    *("..", "0000", "9999", "9" * 30, "x" * 400, ".zip", ".ipynb", ".py", "LATE", "__MACOSX/"),
    *("id", "student", "Identifier", "Total", "Points Possible", "Participant 7", "+99:99", "UTC"),
]


def mutated(rng, text):
    for _ in range(rng.choice([0, 1, 1, 2, 3, 8])):
        at, other = rng.randint(0, len(text)), rng.randint(0, len(text))
        piece = rng.choice(["", rng.choice(PIECES), rng.choice(PIECES), text[other : other + 15]])
        text = text[:at] + piece + text[at + rng.choice([0, 0, 1, 2, 4, 12]) :]
    return text


def damaged(rng, data):
    data = bytearray(data)
    for _ in range(rng.randint(1, 4) if data else 0):
        data[rng.randrange(len(data))] = rng.choice([0, 255, rng.randrange(256)])
    return bytes(data)


def download(rng):
    """A zip, and how many files it holds."""
    layouts = rng.sample(NAMES, rng.randint(1, 3))
    names = [mutated(rng, rng.choice(layouts)) for _ in range(rng.randint(1, 6))]
    names = [name for name in names if name.strip("/\\.") and name[-1] not in "/\\"]
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive, warnings.catch_warnings(action="ignore"):
        for number, name in enumerate(names):
            archive.writestr(name, mutated(rng, f"Name: Ada Example (ae1)\n{number}"))
    return packed.getvalue(), len(names)


@pytest.fixture
def books(tmp_path, course):
    def each():
        for seed in SEEDS:
            (folder := tmp_path / str(seed)).mkdir()
            print("Seed", seed)
            with Gradebook(folder, course) as book:
                yield random.Random(seed), book

    return each()


def test_a_download_is_refused_or_each_of_its_files_is_listed(books):
    accepted = 0
    for rng, book in books:
        for _ in range(6):
            data, count = download(rng)
            is_damaged = rng.random() < 0.3
            (path := book.folder / "in.zip").write_bytes(damaged(rng, data) if is_damaged else data)
            with suppress(UserError):
                listing = take_in(book, path, rng.choice([None, "nn-chain", "ward-update"]), [])
                assert is_damaged or len(listing) == count
                kept = {attempt.id for grade in grades(book) for attempt in grade.attempts}
                assert all(listed.reason or listed.submission_id in kept for listed in listing)
                accepted += 1
                export(book, "csv")
    assert accepted > len(SEEDS)


def test_a_zip_that_points_before_its_start_is_not_the_graders_fault(room, work):
    data = bytearray(work.zipped({"work.ipynb": work.right}))
    data[-3] = 1  # The top byte of where the list of files starts.
    room.bulk(room.folder({"ada.zip": bytes(data)}))
    assert room.scores() == {"ada": "unreadable"}


def test_a_roster_is_refused_or_enrols_and_exports(books):
    accepted = 0
    for rng, book in books:
        (path := book.folder / "in.zip").write_bytes(download(rng)[0])
        with suppress(UserError):
            take_in(book, path, "nn-chain", [])
        work = len(book.submissions())
        for _ in range(6):
            encoding = rng.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"])
            data = mutated(rng, rng.choice(ROSTERS)).encode(encoding, "replace")
            (path := book.folder / "roster.csv").write_bytes(
                damaged(rng, data) if rng.random() < 0.3 else data
            )
            with suppress(UserError):
                roster = enrol_from(book, path, print)
                assert len(book.students(on_roster=True)) >= len(roster) > 0
                accepted += 1
                for file_format in FORMATS:
                    with suppress(UserError):
                        export(book, file_format).encode()
            assert sum(len(grade.attempts) for grade in grades(book)) == work
    assert accepted > len(SEEDS)
