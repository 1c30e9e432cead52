"""The wrong notebook, the wrong --exercise, and a handout with nothing in it."""

import json

import pytest
from support import handout


def pairs(room):
    return [(row["student"], row["exercise"], row["attempts"]) for row in room.rows()]


def test_a_stray_notebook_adds_no_exercise_for_the_class(room, work):
    quick = work.notebook("def assign_clusters(points, centroids):\n    return 1 / 0")
    files = {f"s{number}.ipynb": quick for number in range(10)} | {"z.ipynb": work.ward}
    roster = room.file("roster.csv", "\n".join(["student", *(name[:-6] for name in files)]))
    output = room.bulk(folder := room.folder(files), "--roster", roster)
    assert "Another exercise than the rest: 1" in output and "Nothing handed in: 1\n" in output
    assert [row["student"] for row in room.rows() if row["exercise"] == "ward-update"] == ["z"]
    assert room.export("canvas", "--zeros")[0][5:] == ["kmeans-assign"]
    assert "ward-update" in room.run("export", "--format=canvas").stderr
    assert room.export("canvas", "--exercise=ward-update")[-1][5:] == ["10"]
    room.run("deadline", "ward-update", "2030-01-01", "--zone=UTC")
    assert room.export("canvas")[0][5:] == ["kmeans-assign", "ward-update"]
    # That the one stray scores does not make a wrong option right.
    for exercise in ("ward-update", "kmeans-assign"):
        room.bulk(folder, "--exercise", exercise)
    assert pairs(room) == [(name[:-6], "kmeans-assign", "1") for name in files]


def test_naming_the_exercise_replaces_the_earlier_reading(room, work):
    folder = room.folder({"ada.ipynb": work.right, "bo.ipynb": work.ward})
    room.bulk(folder)
    room.bulk(folder, "--exercise", "kmeans-assign")
    right = [("ada", "kmeans-assign", "1"), ("bo", "kmeans-assign", "1")]
    assert pairs(room) == right
    for exercise in ("nn-chain", "kmeans-assign"):
        room.bulk(folder, "--exercise", exercise)
    assert pairs(room) == right


def test_a_folder_that_grows_keeps_its_earlier_grades(room, work):
    room.bulk(room.folder({"ada/one.ipynb": work.right}))
    room.bulk(room.folder({"ada/two.ipynb": work.ward}), "--exercise", "ward-update")
    assert [row["score"] for row in room.rows()] == ["10", "10"]


def test_an_untouched_handout_displaces_nothing_but_a_real_zero_does(room, work):
    blank = handout("kmeans-assign")
    blank["cells"].append({"cell_type": "code", "source": "print('hello')", "metadata": {}})
    files = {"ada_1_91_hw.ipynb": work.right, "ada_1_92_hw-1.ipynb": json.dumps(blank).encode()}
    assert "A newer file has no answer: 1" in room.bulk(room.zip(files))
    assert room.scores() == {"ada_1": "right"}
    files["ada_1_93_hw-2.ipynb"] = work.notebook("def assign_clusters(p, c):\n    return 1 / 0")
    room.bulk(room.zip(files))
    assert room.rows()[0]["score"] == "0"


def marks(room, exercise="kmeans-assign"):
    return {row["student"]: row["score"] for row in room.rows() if row["exercise"] == exercise}


LAYOUTS = {
    "folders": "{who}/{file}",
    "canvas": "{who}{late}_{n}_{week}00{n}_{file}",
    "moodle": "{who}_{week}{n}_assignsubmission_file/{file}",
    "blackboard": "Week {week}_{who}_attempt_2027-01-1{week}-09-00-00_{file}",
}


def download(work, layout, week, files):
    """`files` gives each learner's notebooks. Canvas marks all after the first week as late."""
    late = "_LATE" * (week > 1)
    return {
        LAYOUTS[layout].format(who=who, n=len(who), week=week, late=late, file=f"{name}.ipynb"): (
            getattr(work, name)
        )
        for who, names in files.items()
        for name in names.split()
    }


@pytest.mark.parametrize(
    ("layout", "ada", "bo"),
    [
        ("folders", "ward wrong", "ward"),
        ("canvas", "wrong", "ward"),
        ("moodle", "ward wrong", "ward"),
        ("blackboard", "ward wrong", "ward right"),
    ],
)
def test_last_weeks_notebook_in_this_weeks_download_moves_no_grade(room, work, layout, ada, bo):
    room.bulk(room.zip(download(work, layout, 1, {"ada": "right", "bo": "wrong"})))
    before, upload = marks(room), room.export("moodle")
    path = room.zip(download(work, layout, 2, {"ada": ada, "bo": bo, "cleo": "ward"}))
    for _ in range(2):
        assert "Sent with another exercise" in room.bulk(path)
        assert marks(room) == before
    assert any("another exercise's download" in row["reason"] for row in room.rows("files.csv"))
    assert room.export("moodle", "--exercise=kmeans-assign")[:3] == upload


def test_each_download_in_a_folder_is_for_its_own_exercise(room, work):
    weeks = [{"ada": "right", "bo": "right"}, {"ada": "ward wrong", "bo": "ward"}]
    zips = {
        f"{week}.zip": work.zipped(download(work, "canvas", week, files))
        for week, files in enumerate(weeks, 1)
    }
    room.bulk(room.folder(zips))
    assert marks(room) == {"ada_3": "10", "bo_2": "10"}


def test_a_misplaced_file_counts_alone_and_second_tries_count(room, work):
    room.bulk(room.zip(download(work, "folders", 1, {"ada": "ward", "bo": "ward wrong"})))
    assert 0 < float(marks(room)["bo"]) < 10
    room.bulk(room.zip(download(work, "folders", 2, {"ada": "wrong", "bo": "wrong"}), "2.zip"))
    again = {"ada/2.ipynb": work.ward + b" ", "bo/2.ipynb": work.right}
    room.bulk(room.zip(again, "again.zip"))
    assert marks(room)["bo"] == "10"


@pytest.mark.parametrize("options", [[], ["--exercise=ward-update"]])
def test_an_old_file_under_its_old_name_neither_returns_nor_is_taken_away(room, work, options):
    for version in (work.wrong, work.right):
        room.bulk(room.folder({"ada/one.ipynb": version, "bo/one.ipynb": work.right}))
    week = {"ada/two.ipynb": work.ward, "bo/two.ipynb": work.ward, "cy/two.ipynb": work.ward}
    for version in (work.wrong, work.right):
        room.bulk(room.zip({**week, "ada/one.ipynb": version}), *options)
        assert marks(room) == {"ada": "10", "bo": "10"}


def test_another_exercises_notebook_displaces_nothing(room, work):
    files = {"ada_1_91_hw.ipynb": work.right, "ada_1_92_hw-1.ipynb": work.ward}
    assert "has no answer: 1" in room.bulk(room.zip(files), "--exercise=kmeans-assign")
    assert room.scores() == {"ada_1": "right"}


def test_a_folder_that_grows_does_not_overtake_later_work_from_elsewhere(room, work):
    room.bulk(room.folder({"ada/one.ipynb": work.wrong}))
    room.bulk(room.zip({"ada.ipynb": work.right}))
    room.bulk(room.folder({"ada/two.ipynb": work.ward}))
    assert marks(room) == {"ada": "10"}


@pytest.mark.parametrize("layout", ["folders", "canvas", "moodle"])
def test_a_small_late_download_leaves_last_weeks_grade(room, work, layout):
    room.bulk(room.zip(download(work, layout, 1, {"ada": "right"}), "1.zip"))
    room.bulk(room.zip(download(work, layout, 2, {"ada": "ward"}), "2.zip"))
    late = room.zip(download(work, layout, 2, {"ada": "ward wrong"}), "late.zip")
    for _ in range(2):
        room.bulk(late)
        assert marks(room) == marks(room, "ward-update")


def test_second_tries_at_exercises_that_were_set_together_both_count(room, work):
    room.bulk(room.zip(download(work, "canvas", 1, {"ada": "ward wrong", "bo": "ward wrong"})))
    room.bulk(room.zip(download(work, "canvas", 2, {"ada": "ward right"})))
    assert marks(room)["ada_3"] == "10"
