"""The files that go back to an LMS."""


def test_csv_is_grades_csv(room, work):
    room.bulk(room.folder({"ada.ipynb": work.right, "bo.ipynb": work.ward}))
    assert room.run("export").stdout == room.text("grades.csv")
    assert [row[0] for row in room.export("csv", "--exercise", "ward-update")] == ["student", "bo"]


def test_canvas_without_a_roster(room, work):
    room.bulk(room.zip({"ada_1_91_hw.ipynb": work.right, "bo_2_92_hw.ipynb": b""}))
    assert room.export("canvas") == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "kmeans-assign"],
        ["Points Possible", "", "", "", "", "10"],
        ["ada", "1", "", "", "", "10"],
        ["bo", "2", "", "", "", ""],
    ]
    assert room.export("canvas", "--zeros")[3][-1] == "0"


def test_canvas_keeps_its_own_column_and_points(room, work):
    gradebook = (
        "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (7),Week 2 (88),Current Score\n"
        ",,,,,Manual Posting,,\n"
        "    Points Possible,,,,,5.00,50.00,(read only)\n"
        '"Example, Ada",1,0042,ae1,A,3,,60\n'
        '"Example, Bo",2,0043,be2,A,4,,80\n'
        '"Student, Test",3,,abc,A,,,\n'
    )
    path = room.zip({"exampleada_1_91_hw.ipynb": work.right})
    room.bulk(path, "--roster", room.file("canvas.csv", gradebook))
    assert room.export("canvas", "--column", "week 2") == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Week 2 (88)"],
        ["Points Possible", "", "", "", "", "50"],
        ["Example, Ada", "1", "0042", "ae1", "A", "50"],
        ["Example, Bo", "2", "0043", "be2", "A", ""],
    ]
    assert not room.run("export", "--format=canvas", "--column=week 2").stderr
    for options in ([], ["--column=Week"]):
        note = room.run("export", "--format=canvas", *options).stderr
        assert "new assignment" in note and "'Quiz (7)' and 'Week 2 (88)'" in note
    room.bulk(room.zip({"visitor_9_99_hw.ipynb": work.right}))
    note = room.run("export", "--format=canvas", "--column=week 2").stderr
    assert "Not on the roster" in note and "visitor_9" in note


def test_moodle_without_a_worksheet(room, work):
    room.bulk(room.zip({"Ada Example_7_assignsubmission_file/hw.ipynb": work.right}))
    header, row = room.export("moodle", "--out-of", 100)
    cells = dict(zip(header, row))
    assert (cells["Identifier"], cells["Grade"]) == ("Participant 7", "100")
    assert "Last modified (grade)" in cells
    room.bulk(room.zip({"Ada Example_31_assignsubmission_file/hw.ipynb": work.ward}))
    assert "--exercise" in room.refusal("export", "--format=moodle")
    assert room.export("moodle", "--exercise", "ward-update")[1][0] == "Participant 31"


def test_moodles_worksheet_is_filled_in_whatever_its_language(room, work):
    worksheet = [
        "ID;Vollständiger Name;E-Mail-Adresse;Status;Bewertung;Bestwertung;Geändert;Kommentar",
        "Teilnehmer/in7;Sam Lee;s1@example.edu;Abgegeben;;100,00;-;- gut",
        "Teilnehmer/in8;Sam Lee;s2@example.edu;Keine Abgabe;;100,00;-;",
        "Teilnehmer/in9;Bo Example;b@example.edu;Abgegeben;;100,00;-;",
        "Teilnehmer/in10;Cy Example;c@example.edu;Abgegeben;;100,00;-;",
    ]
    files = {
        "Sam Lee_7_assignsubmission_file/hw.ipynb": work.right,
        "Bo Example_9_assignsubmission_file/hw.ipynb": work.right,
        # The wrong notebook must not halve everyone else's grade.
        "Cy Example_10_assignsubmission_file/hw.ipynb": work.ward,
    }
    room.bulk(room.zip(files))
    expected = [line.split(";") for line in worksheet]
    expected[1][4] = expected[3][4] = "100"
    assert room.export("moodle", "--roster", room.file("w.csv", "\n".join(worksheet))) == expected


def test_brightspace(room, work):
    room.bulk(room.zip({"10001-5 - Ada Example - Oct 9, 2026 105 PM/hw.ipynb": work.right}))
    assert room.export("brightspace") == [
        ["OrgDefinedId", "kmeans-assign Points Grade", "End-of-Line Indicator"],
        ["#10001", "10", "#"],
    ]
    assert "OrgDefinedId" in room.run("export", "--format=brightspace").stderr
    gradebook = (
        "OrgDefinedId,Last Name,First Name,Lab 1: kmeans-assign Points Grade "
        "<Numeric MaxPoints:20 Weight:5>,End-of-Line Indicator\n#0042,Example,Ada,,#\n"
    )
    assert room.export("brightspace", "--roster", room.file("b.csv", gradebook)) == [
        ["OrgDefinedId", "Lab 1: kmeans-assign Points Grade", "End-of-Line Indicator"],
        ["#0042", "20", "#"],
    ]


def test_no_learners_text_becomes_a_formula(room, work):
    room.bulk(room.folder({"=SUM(A1).ipynb": work.right, "@cmd/+1.ipynb": work.right}))
    tables = [room.export(name) for name in ("csv", "canvas", "moodle", "brightspace")]
    tables.append([list(row.values()) for row in room.rows("files.csv")])
    for table in tables:
        cells = [cell for row in table for cell in row]
        assert any("SUM(A1)" in cell for cell in cells)
        assert not any(cell.startswith(("=", "+", "@")) for cell in cells)


def test_scores_and_overrides_keep_their_share_when_points_change(room, work, own_course):
    room.bulk(room.folder({"ada.ipynb": work.right, "bo.ipynb": b""}))
    room.run("override", "bo", "kmeans-assign", 8.5)
    settings = own_course / "course.yaml"
    settings.write_text(settings.read_text().replace("points: 10", "points: 20"))
    rows = room.export("canvas", "--course", own_course)
    assert [row[-1] for row in rows[1:]] == ["20", "20", "17"]


def test_canvas_points_are_read_in_any_locale_or_refused(room, work):
    def options(points):
        rows = f'Student,ID,kmeans-assign (7)\nPoints Possible,,"{points}"\nAda,1,\n'
        return "--roster", room.file("canvas.csv", rows)

    room.bulk(room.zip({"ada_1_91_hw.ipynb": work.right}))
    for points in ("1,000.00", "1.000,00", "1\xa0000,00", "1,000"):
        assert room.export("canvas", *options(points))[2][-1] == "1000"
    assert "--out-of" in room.refusal("export", "--format=canvas", *options("lots"))
