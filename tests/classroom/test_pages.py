"""The class report and the learners' pages."""

import re

from support import solution


def words(page):
    return " ".join(re.sub(r"<style>.*?</style>|<[^>]*>", " ", page, flags=re.DOTALL).split())


def test_the_report_counts_mistakes_checks_and_verdicts(room, work):
    slow = work.notebook(solution("kmeans-assign", "slow_append"))
    files = {"a.ipynb": work.right, "b.ipynb": work.wrong, "c.ipynb": work.wrong, "d.ipynb": slow}
    room.bulk(room.folder({**files, "e.ipynb": b"%PDF-1.7"}))
    page = room.text("report.html")
    for fact in (
        "2 learners used Manhattan distance",
        "1 learner stayed within the bound",
        "1 learner exceeded the bound",
        "1 full marks",
        "The file is a PDF",
    ):
        assert fact in words(page)
    assert re.search(r"distance is Euclidean \w+ 50% 2 / 4", words(page))
    assert not re.search(r"<script|<link|src=|href=", page)


def test_the_report_counts_every_zero_and_no_skipped_check_as_failed(room, work):
    crash = work.notebook("def assign_clusters(points, centroids):\n    return 1 / 0")
    output = room.bulk(room.folder({"a.ipynb": work.right, "b.ipynb": crash}))
    assert [row["score"] for row in room.rows()] == ["10", "0"] and "Scored zero: 1" in output
    assert re.search(r"complexity 100% 1 / 1 1\b", words(room.text("report.html")))


def test_learners_are_shown_and_found_by_name(room, work):
    roster = room.file("roster.csv", 'student,name\nu1,"Smith, Siobhán"\nu2,"Smith, Bo"\n')
    room.bulk(room.folder({"u1.ipynb": work.right}), "--roster", roster)
    for score, typed in enumerate(["Siobhán Smith", "siobhan smith"]):
        output = room.run("override", typed, "kmeans-assign", score).stdout
        assert "Smith, Siobhán (u1), kmeans-assign: " in output
    page = room.text("report.html")
    assert "Smith, Siobhán (u1)" in page and "Smith, Bo (u2)" in page
    for typed in ("Shiobhan Smyth", "Siobhán"):
        assert "Did you mean 'Smith, Siobhán'?" in room.refusal("override", typed, "nn-chain", 1)


def test_each_learner_has_a_page_of_their_own_inside_the_folder(room, work):
    keys = ["a/b", "a?b", "../../up", "..", "CON", "x" * 200 + "1", "x" * 200 + "2", "<script>"]
    roster = room.file("roster.csv", "\n".join(["student", *keys]))
    room.bulk(room.folder({"Zed.ipynb": work.right, "zed.ipynb": work.wrong}), "--roster", roster)
    pages = {row["student"]: row["feedback"] for row in room.rows()}
    written = {f"feedback/{path.name}".casefold() for path in (room.out / "feedback").iterdir()}
    assert written == {page.casefold() for page in pages.values()} and len(written) == len(keys) + 2
    assert "Manhattan" in room.text(pages["zed"]) and "Manhattan" not in room.text(pages["Zed"])
    for student, page in pages.items():
        assert ("Zed" in room.text(page)) == (student == "Zed")
        assert "<script" not in room.text(page)
    assert "<script" not in room.text("report.html")


def test_pages_written_during_the_run_are_complete(room, work):
    crash = work.notebook("def assign_clusters(points, centroids):\n    return 1 / 0")
    folder = room.folder({f"s{number}.ipynb": crash for number in range(24)})
    room.bulk(folder)
    (room.out / "feedback/s3.html").unlink()
    room.bulk(folder)
    assert all("ZeroDivisionError" in room.text(row["feedback"]) for row in room.rows())


def test_a_page_that_is_brought_up_to_date_equals_one_made_afresh(room, work):
    crash = work.notebook("def assign_clusters(p, c):\n    raise ValueError('<!--end-->')")
    room.bulk(room.folder({"ada/one.ipynb": crash}))
    room.bulk(room.folder({"ada/two.ipynb": work.ward}))
    updated = room.text("feedback/ada.html")
    assert "ValueError" in updated and "ward-update" in updated
    (room.out / "feedback/ada.html").unlink()
    room.run("deadline", "all", "--counts=last")
    assert room.text("feedback/ada.html") == updated
