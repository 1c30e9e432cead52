"""The wrong notebook, the wrong --exercise, and a handout with nothing in it."""

import json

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
    assert "A newer file is an untouched handout: 1" in room.bulk(room.zip(files))
    assert room.scores() == {"ada_1": "right"}
    files["ada_1_93_hw-2.ipynb"] = work.notebook("def assign_clusters(p, c):\n    return 1 / 0")
    room.bulk(room.zip(files))
    assert room.rows()[0]["score"] == "0"
