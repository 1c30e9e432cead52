"""Work stays with its own learner, and moves when a roster says that it is another's."""

import pytest

ZERO = "def assign_clusters(points, centroids):\n    return 1 / 0\n"
WARD_ZERO = "def ward_update(*arguments):\n    return 1 / 0\n"


@pytest.fixture(scope="module")
def one(work):
    return work.notebook(ZERO)


@pytest.fixture(scope="module")
def two(work):
    return work.notebook(WARD_ZERO, "ward-update")


def files(room):
    """Student -> the files that count."""
    found = {}
    for row in room.rows():
        found.setdefault(row["student"], []).extend(filter(None, [row["file"]]))
    return found


@pytest.mark.parametrize("heading", ["student", "username", "name"])
def test_work_follows_a_folder_to_another_row(room, one, two, heading):
    def roster(rows):
        return room.file("roster.csv", "\n".join([f"{heading},folder", *rows.split()]))

    first = room.zip({"x/1.ipynb": one, "y/1.ipynb": one})
    room.bulk(first, "--roster", roster("bo,x cy,y"))
    room.bulk(room.zip({"x/2.ipynb": two}, "2.zip"))
    x, y = ["x/1.ipynb", "x/2.ipynb"], ["y/1.ipynb"]
    for rows, expected in [
        ("ada,x bo, cy,y", {"ada": x, "bo": [], "cy": y}),
        ("ada,y bo, cy,x", {"ada": y, "bo": [], "cy": x}),
        ("ada, bo, cy,x", {"ada": [], "bo": [], "cy": x, "y": y}),
    ]:
        assert " 0 graded now, 3 unchanged" in room.bulk(first, "--roster", roster(rows))
        assert files(room) == expected
        assert "1.ipynb" not in room.text("feedback/bo.html")


def test_a_folders_name_may_be_another_learners_in_the_next_download(room, one, two):
    for name, data, rows in [("1", one, "ada,x\nbo,"), ("2", two, "ada,\nbo,x")]:
        roster = room.file("roster.csv", f"student,folder\n{rows}")
        room.bulk(room.zip({f"x/{name}.ipynb": data}), "--roster", roster)
    assert files(room) == {"ada": ["x/1.ipynb"], "bo": ["x/2.ipynb"]}


@pytest.mark.parametrize(
    ("heading", "name"), [("canvas id", "lee_{0}_9{0}_hw.ipynb"), ("student id", "{0}.ipynb")]
)
def test_work_follows_swapped_ids(room, one, heading, name):
    path = room.zip({name.format(number): one for number in (1, 2)})
    for ada, bo in [(1, 2), (2, 1)]:
        roster = room.file("roster.csv", f"username,{heading}\nada,{ada}\nbo,{bo}")
        room.bulk(path, "--roster", roster)
        assert files(room) == {"ada": [name.format(ada)], "bo": [name.format(bo)]}


def test_worksheets_part_namesakes_and_each_keeps_its_maximum(room, work, two):
    def worksheet(week):
        rows = [f"Participant {week}{n},Sam Lee,s{n}@example.edu,,{week}00.00,-" for n in (1, 2)]
        header = "Identifier,Full name,Email address,Grade,Maximum Grade,Feedback comments"
        return room.file("worksheet.csv", "\n".join([header, *rows]))

    def grades(*options):
        return [row[3] for row in room.export("moodle", *options)[1:]]

    room.bulk(room.zip({"Sam Lee_11_assignsubmission_file/hw.ipynb": work.right}))
    room.bulk(room.zip({"Sam Lee_22_assignsubmission_file/hw.ipynb": two}))
    room.run("override", "Sam Lee", "ward-update", 5)
    assert grades("--roster", worksheet(2)) == ["", "100"]
    # Nothing says yet whose the first week's work is.
    assert room.export("csv", "--exercise=kmeans-assign")[-1][0] == "Sam Lee (11)"
    assert grades("--roster", worksheet(1)) == ["100", ""]
    assert grades("--exercise=ward-update") == ["", "100"]


@pytest.mark.parametrize("is_on_roster", [True, False])
def test_a_blackboard_username_keeps_its_underscore(room, one, is_on_roster):
    name = "Lab 1_{}_attempt_2027-01-10-09-00-00_hw.ipynb".format
    if is_on_roster:
        room.run("invite", "--roster", room.file("roster.csv", "username\nada_lee\nlee\n"))
    else:
        room.bulk(room.zip({name("lee"): one, name("cy"): one}))
    room.bulk(room.zip({name("ada_lee"): one}))
    assert files(room)["ada_lee"] == [name("ada_lee")]


def test_zips_side_by_side_are_told_from_learners(room, work, one, two):
    weeks = {
        "week1.zip": work.zipped({"ada/hw.ipynb": one, "bo/hw.ipynb": one}),
        "week2.zip": work.zipped({"week2/ada/hw.ipynb": two, "week2/bo/hw.ipynb": two}),
    }
    room.bulk(room.folder(weeks))
    assert files(room) == {who: [f"{who}/hw.ipynb"] * 2 for who in ("ada", "bo")}
    own = work.zipped({"week1/hw.ipynb": one, "week2/hw.ipynb": two})
    room.bulk(room.folder({"cy.zip": own, "di.zip": own}, "more"))
    assert list(files(room)) == ["ada", "bo", "cy", "di"]


def test_many_drafts_do_not_make_a_learner_a_class(room, one, two):
    drafts = {f"ada/hw ({number}).ipynb": one for number in range(5)}
    pairs = {f"{who}/{name}.ipynb": two for who in ("bo", "cy") for name in ("draft", "final")}
    room.bulk(room.folder(drafts | pairs))
    assert list(files(room)) == ["ada", "bo", "cy"]


def test_numbered_names_are_not_one_canvas_learner(room, one):
    names = ["hw_1_5000_ada", "hw_1_5001_bo"]
    room.bulk(room.folder({f"{name}.ipynb": one for name in names}))
    assert list(files(room)) == names
