"""Folders and zips as instructors get them: whose each file is, and what becomes of it."""

import json
import os
import unicodedata
import zipfile

import pytest
from support import ROOT, handout, solution

from grader.classroom.intake import download, unpacking


def test_a_folder_of_folders_and_files(room, work):
    files = {
        "ada/week 1/hw (1).ipynb": work.right,
        "ada/.ipynb_checkpoints/hw-checkpoint.ipynb": work.wrong,
        "ada/plots.py": b"def draw(): pass",
        "bo.ipynb": work.wrong,
        "cy/answer.py": solution("kmeans-assign").encode(),
        "di/report.pdf": b"%PDF-1.7",
        "ed/hw.ipynb": work.right[:300],
        "fay.zip": work.zipped({"hw/HW.IPYNB": work.right, "__MACOSX/hw/._HW.IPYNB": b"\0\5"}),
        "gus/hw_1_2_final.ipynb.txt": work.right,
        "notes.txt": b"to do",
    }
    folder = room.folder(files)
    (folder / "hal").mkdir()
    room.bulk(folder)
    assert room.scores() == {
        "ada": "right",
        "bo": "wrong",
        "cy": "right",
        "di": "unreadable",
        "ed": "unreadable",
        "fay": "right",
        "gus": "right",
        "hal": "missing",
    }
    assert {row["exercise"] for row in room.rows()} == {"kmeans-assign"}
    listed = room.rows("files.csv")
    assert all(row["reason"] for row in listed if row["outcome"] != "graded")
    for path in files:
        assert any(path.startswith(r["file"]) or r["file"].startswith(path) for r in listed), path


def test_canvas(room, work):
    room.bulk(
        room.zip(
            {
                "leesam_101_9001_hw.ipynb": work.right,
                "leesam_LATE_102_9002_hw_2_3_final.ipynb": work.wrong,
                "exampleada_103_9003_hw.ipynb": work.right,
                "exampleada_103_9100_hw-1.ipynb": work.wrong,
                "examplebo_104_text.html": b"<p>See my email</p>",
                "examplecy_105_9005_all.zip": work.zipped(
                    {"a.zip": work.zipped({"x.ipynb": work.right})}
                ),
                "LATE_anon_aB3dE_9006_hw.ipynb": work.right,
                "__MACOSX/._leesam_101_9001_hw.ipynb": b"\0\5\x16\7",
            }
        )
    )
    assert room.scores() == {
        "leesam_101": "right",
        "leesam_102": "wrong",
        "exampleada_103": "wrong",
        "examplebo_104": "unreadable",
        "examplecy_105": "right",
        "anon_aB3dE": "right",
    }
    assert room.outcomes()["exampleada_103_9003_hw.ipynb"] == "superseded"
    assert {r["student"] for r in room.rows() if r["days_late"] == "1"} == {
        "leesam_102",
        "anon_aB3dE",
    }


def test_moodle(room, work):
    files = {
        "Sam Lee_11_assignsubmission_file/hw.ipynb": work.right,
        "Sam Lee_11_assignsubmission_onlinetext/onlinetext.html": b"<p>Done</p>",
        "Sam Lee_12_assignsubmission_file_/hw.ipynb": work.wrong,
        "Zoë Example_13_assignsubmission_file_hw_1_2_x.ipynb": work.right,
        "Participant_14_assignsubmission_file/hw.ipynb": work.right,
    }
    room.bulk(room.zip(files))
    assert room.scores() == {
        "Sam Lee (11)": "right",
        "Sam Lee (12)": "wrong",
        "Zoë Example (13)": "right",
        "Participant (14)": "right",
    }
    assert "One name, several learners" in room.text("report.html")


def test_moodle_numbers_a_learner_afresh_in_each_assignment(room, work):
    room.bulk(room.zip({"Sam Lee_11_assignsubmission_file/hw.ipynb": work.right}))
    room.bulk(room.zip({"Sam Lee_57_assignsubmission_file/hw.ipynb": work.ward}))
    # Another number in the first assignment can only be another Sam Lee.
    room.bulk(room.zip({"Sam Lee_12_assignsubmission_file/hw.ipynb": work.wrong}))
    assert [(row["student"], row["exercise"]) for row in room.rows()] == [
        ("Sam Lee (11)", "kmeans-assign"),
        ("Sam Lee (11)", "ward-update"),
        ("Sam Lee (12)", "kmeans-assign"),
    ]


@pytest.mark.parametrize("has_receipts", [True, False])
def test_blackboard(room, work, has_receipts):
    files = {}
    for username, time, data in [
        ("a_lee", "2027-01-10-09-00-00", work.wrong),
        ("a_lee", "2027-01-11-09-00-00", work.right),
        ("b_lee", "2027-01-10-09-00-00", work.wrong),
    ]:
        files[f"Home_work 1_{username}_attempt_{time}_hw.ipynb"] = data
        if has_receipts:
            receipt = f"Name: Sam Lee ({username})\r\nAssignment: Home_work 1\r\n"
            files[f"Home_work 1_{username}_attempt_{time}.txt"] = receipt.encode()
    room.bulk(room.zip(files))
    assert room.scores() == {"a_lee": "right", "b_lee": "wrong"}
    assert room.rows()[0]["submitted"] == "2027-01-11 09:00"


def test_brightspace(room, work):
    files = {
        "10001-500001 - Ada Example - Oct 9, 2026 105 PM/hw.ipynb": work.right,
        "10001-500001 - Ada Example - Oct 9, 2026 1222 AM/hw.ipynb": work.wrong,
        "10002-500001 - Ada Example - 13 September 2026 310 PM - my - hw.ipynb": work.wrong,
        "10003-500001 - Bo Smith-Example - Oct 10, 2026 2305/hw.ipynb": work.right,
        "index.html": b"<html>",
    }
    room.bulk(room.zip(files))
    assert {row["student"]: (row["score"] == "10", row["submitted"]) for row in room.rows()} == {
        "Ada Example (10001)": (True, "2026-10-09 13:05"),
        "Ada Example (10002)": (False, "2026-09-13 15:10"),
        "Bo Smith-Example (10003)": (True, "2026-10-10 23:05"),
    }
    assert room.outcomes()["index.html"] == "ignored"


def test_a_download_is_the_same_however_it_is_wrapped(room, work):
    files = {"leesam_101_9001_hw.ipynb": work.right, "exampleada_102_9002_hw.ipynb": work.wrong}
    wrapped = {f"week 1/{name}": data for name, data in {**files, "notes.txt": b""}.items()}
    assert "2 graded now" in room.bulk(room.zip(files))
    for path in (
        room.zip(wrapped, "again.zip"),
        room.folder(wrapped),
        room.folder({"week 1.zip": work.zipped(files)}, "zips"),
    ):
        assert " 0 graded now" in room.bulk(path)
        assert room.scores() == {"leesam_101": "right", "exampleada_102": "wrong"}


def test_a_zipped_folder_of_learners(room, work):
    room.bulk(room.zip({"class\\ada\\hw.ipynb": work.right, "class\\bo.ipynb": work.wrong}))
    assert room.scores() == {"ada": "right", "bo": "wrong"}


def test_names_that_only_look_like_an_lms_do_not_merge_learners(room, work):
    files = {
        "ada_2027_01_hw.ipynb": work.right,
        "bo_2027_01_hw.ipynb": work.right,
        "cy/HW_ada_attempt_2027-01-10-09-00-00_hw.ipynb": work.wrong,
    }
    room.bulk(room.folder(files))
    assert room.scores() == {"ada_2027_01_hw": "right", "bo_2027_01_hw": "right", "cy": "wrong"}


def test_utf8_names_that_a_zip_does_not_declare(room, work):
    name = unicodedata.normalize("NFD", "José").encode()
    data = work.zipped({"x" * len(name) + ".ipynb": work.right}).replace(b"x" * len(name), name)
    room.bulk(room.file("download.zip", data))
    assert room.scores() == {"José": "right"}


def test_of_files_sent_together_the_best_counts_and_blank_handouts_do_not(room, work):
    blank = json.dumps(handout("nn-chain")).encode()
    files = {"ada/a.ipynb": work.right, "ada/b.ipynb": work.wrong, "ada/nn-chain.ipynb": blank}
    assert "Several files at once: 1" in room.bulk(room.folder(files))
    assert room.scores() == {"ada": "right"}
    assert list(room.outcomes().values()) == ["graded", "superseded", "ignored"]


@pytest.mark.parametrize("name", ["../a.ipynb", "/tmp/a.ipynb", "a\\..\\..\\a.ipynb", "C:/a.ipynb"])
def test_an_unsafe_path_refuses_the_download(room, work, name):
    path = room.zip({"ada.ipynb": work.right, name: work.right})
    assert "unsafe path" in room.refusal("bulk", path)
    assert room.book().submissions() == []


def test_downloads_that_cannot_be_used(room, work, monkeypatch):
    assert "not a zip" in room.refusal("bulk", room.file("a.zip", work.zipped({"a": "b"})[:-9]))
    assert "no notebooks" in room.refusal("bulk", room.folder({"notes.txt": b""}))
    monkeypatch.setattr(download, "DOWNLOAD_ALLOWANCE", 1 << 20)
    assert "size limit" in room.refusal("bulk", room.zip({"a.ipynb": bytes(2 << 20)}))


def test_one_learners_bad_archive_or_link_stops_nobody_else(room, work, monkeypatch):
    monkeypatch.setattr(download, "INNER_ALLOWANCE", 1 << 20)
    nested = work.zipped({"hw.ipynb": work.right})
    for _ in range(unpacking.MAX_NESTING):
        nested = work.zipped({"again.zip": nested})
    damaged = bytearray(work.zipped({"hw.ipynb": work.right}))
    damaged[60:70] = bytes(10)
    folder = room.folder(
        {
            "ada/hw.ipynb": work.right,
            "bomb.zip": work.zipped({"hw.ipynb": bytes(2 << 20)}),
            "damaged.zip": bytes(damaged),
            "deep.zip": nested,
            "empty.zip": work.zipped({}),
            "huge.ipynb": b"",
            "unsafe.zip": work.zipped({"../hw.ipynb": work.right}),
        }
    )
    os.truncate(folder / "huge.ipynb", 101 << 20)
    (folder / "link.py").symlink_to(ROOT / "reference/kmeans-assign/solution.py")
    os.mkfifo(folder / "pipe.ipynb")
    with zipfile.ZipFile(folder / "bzip.zip", "w", zipfile.ZIP_BZIP2) as archive:
        archive.writestr("hw.ipynb", work.right)
    room.bulk(folder)
    reasons = {row["student"]: row["reason"] for row in room.rows("files.csv")}
    causes = {
        "bomb": "size limit",
        "bzip": "compression",
        "damaged": "damaged",
        "deep": "inside one another",
        "empty": "empty",
        "huge": "100 MB",
        "link": "link",
        "pipe": "ordinary file",
        "unsafe": "unsafe path",
    }
    assert room.scores() == {"ada": "right", **dict.fromkeys(causes, "unreadable")}
    assert all(cause in reasons[student] for student, cause in causes.items()), reasons
    assert " 0 graded now, 1 unchanged" in room.bulk(folder)
    (folder / "huge.ipynb").write_bytes(work.right)
    room.bulk(folder)
    assert room.scores()["huge"] == "right"


def test_the_output_may_lie_among_the_submissions(room, work):
    room.folder({"ada.ipynb": work.right}, ".")
    room.bulk(room.root)
    room.bulk(room.root)
    assert room.scores() == {"ada": "right"}
