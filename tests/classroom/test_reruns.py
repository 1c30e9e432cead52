"""Running `grade bulk` again: after a change, an interruption or a full disk."""

import json
import os
import resource
import signal
import subprocess
import sys
import time

import psutil
import pytest
from support import grade, solution

from grader.classroom.gradebook import versions
from grader.classroom.gradebook.book import Gradebook
from grader.core.result import Result


def test_only_a_changed_file_is_graded_again_and_the_move_is_shown(room, work):
    folder = room.folder({"ada.ipynb": work.right, "bo.ipynb": work.right})
    room.bulk(folder)
    assert " 0 graded now, 2 unchanged" in room.bulk(folder)
    room.folder({"ada.ipynb": work.wrong})
    output = room.bulk(folder)
    assert " 1 graded now" in output and "ada, kmeans-assign: 10 -> " in output
    assert "Scores that moved" in room.text("report.html")
    assert room.scores() == {"ada": "wrong", "bo": "right"}
    assert "Manhattan" in room.text("feedback/ada.html")
    room.folder({"ada.ipynb": work.right})
    assert " 0 graded now" in room.bulk(folder)
    assert room.scores() == {"ada": "right", "bo": "right"}
    assert "Manhattan" not in room.text("feedback/ada.html")


@pytest.mark.parametrize(
    "name", ["ada_1_91_hw.ipynb", "HW_ada_attempt_2027-01-10-09-00-00_hw.ipynb"]
)
def test_an_edited_file_from_an_lms_replaces_the_old_one(room, work, name):
    for version in ("right", "wrong", "right"):
        room.bulk(room.zip({name: getattr(work, version)}))
        assert list(room.scores().values()) == [version]
    assert " 0 graded now" in room.bulk(room.zip({name: work.right}))


def test_a_changed_grader_regrades_and_an_override_survives(room, work, monkeypatch):
    folder = room.folder({"ada.ipynb": work.wrong})
    room.bulk(folder)
    room.run("override", "ada", "kmeans-assign", "9.5", "--comment", "Agreed in class")
    monkeypatch.setattr(versions, "grader_fingerprint", lambda: "the next release")
    assert " 1 graded now" in room.bulk(folder)
    assert " 1 graded now" in room.bulk(folder, "--regrade")
    [row] = room.rows()
    assert (row["score"], row["comment"]) == ("9.5", "Agreed in class")
    assert "Agreed in class" in room.text("feedback/ada.html")
    room.run("override", "ada", "kmeans-assign", "--clear")
    assert room.rows()[0]["score"] == row["raw_score"]


def test_a_wrong_exercise_option_is_put_right_by_the_next_run(room, work):
    folder = room.folder({"ada.ipynb": work.right})
    room.bulk(folder, "--exercise", "ward-update")
    assert room.scores() == {"ada": "wrong"}
    room.bulk(folder, "--exercise", "kmeans-assign")
    assert room.scores() == {"ada": "right"}


def test_one_notebook_may_answer_two_exercises(room, work):
    both = work.notebook(solution("kmeans-assign") + solution("ward-update"))
    for exercise in ("kmeans-assign", "ward-update"):
        room.bulk(room.folder({"ada.ipynb": both}), "--exercise", exercise)
    assert [row["score"] for row in room.rows()] == ["10", "10"]


def test_broken_checks_give_no_zero_and_only_their_exercise_is_regraded(alone, work, own_course):
    folder = alone.folder({"ada.ipynb": work.right, "bo.ipynb": work.ward})
    checks = own_course / "reference/kmeans-assign/checks.py"
    sound = checks.read_text(encoding="utf-8")
    checks.write_text(sound + "\nraise RuntimeError\n", encoding="utf-8")
    assert "The grader failed: 1" in alone.bulk(folder, "--course", own_course, "--jobs", 1)
    assert alone.scores() == {"ada": "error", "bo": "right"}
    assert alone.export("canvas", "--zeros")[2][5:] == ["", "0"]
    checks.write_text(sound, encoding="utf-8")
    # The class remembers its course.
    assert " 1 graded now, 1 unchanged" in alone.bulk(folder, "--jobs", 1)
    assert alone.scores() == {"ada": "right", "bo": "right"}
    with Gradebook.open(alone.out) as book:
        checks.write_text(sound + "\n# Reworded.\n", encoding="utf-8")
        assert [s.path for s in book.pending(versions.Versions(book.course))] == ["ada.ipynb"]


def test_a_learner_can_neither_see_nor_disturb_the_others(alone, work, grader):
    spy = f"""
import os
def assign_clusters(points, centroids):
    seen = []
    for path in ({str(alone.root / "in/ada.ipynb")!r}, {str(alone.out / "gradebook.sqlite")!r}):
        try:
            seen.append(open(path, "rb").read(9))
        except OSError:
            seen.append("shut")
    raise ValueError(" and ".join(map(str, seen)))
"""
    files = {
        "ada.ipynb": work.right,
        "bo.ipynb": work.wrong,
        "exit.ipynb": work.notebook("import os\ndef assign_clusters(*_):\n    os._exit(0)"),
        "spy.ipynb": work.notebook(spy),
    }
    finished = grade("bulk", alone.folder(files), "--out", alone.out, "--jobs", 2)
    assert finished.returncode == 0, finished.stderr
    assert "shut and shut" in alone.text("feedback/spy.html")
    for row in alone.rows():
        assert float(row["score"]) == grader.grade(files[row["file"]], row["file"]).score


def recorded(room):
    if not (room.out / "gradebook.sqlite").exists():
        return {}
    with Gradebook.open(room.out) as book:
        return {s.path: s.graded_at for s in book.submissions(status="graded")}


@pytest.mark.parametrize("interruption", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_run_leaves_no_process_and_resumes(room, work, interruption):
    slow = work.notebook("import time\ntime.sleep(1)\n" + solution("kmeans-assign"))
    folder = room.folder({"a.ipynb": work.right, "b.ipynb": slow, "c.ipynb": slow})
    command = [sys.executable, "-m", "grader", "bulk", folder, "--out", room.out, "--jobs", "1"]
    with subprocess.Popen(
        command,
        stderr=subprocess.DEVNULL,
        # A test runner that was started in the background hands down an ignored Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as run:
        while not (done := recorded(room)):
            assert run.poll() is None
            time.sleep(0.1)
        family = psutil.Process(run.pid).children(recursive=True)
        run.send_signal(interruption)
    assert run.returncode == (130 if interruption == signal.SIGINT else -interruption)
    for _ in range(200):
        if not (alive := [process for process in family if is_running(process)]):
            break
        time.sleep(0.1)
    assert family and not alive
    room.bulk(folder)
    assert room.scores() == dict.fromkeys("abc", "right")
    assert done.items() <= recorded(room).items()
    assert [row["attempts"] for row in room.rows()] == ["1"] * 3


def is_running(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_a_full_disk_is_a_clear_error_and_the_same_command_resumes(room, work):
    folder = room.folder({"ada.ipynb": work.right})
    room.bulk(folder)
    large = json.loads(work.right)
    large["metadata"]["padding"] = os.urandom(1 << 20).hex()
    room.folder({"bo.ipynb": json.dumps(large).encode()})
    stopped = subprocess.run(
        [sys.executable, "-m", "grader", "bulk", folder, "--out", room.out],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1 << 20, 1 << 20)),
        capture_output=True,
        text=True,
    )
    assert stopped.returncode == 2 and "same command again" in stopped.stderr
    assert room.scores() == {"ada": "right"}
    assert " 1 graded now, 1 unchanged" in room.bulk(folder)
    assert room.scores() == {"ada": "right", "bo": "right"}


def test_a_result_is_recorded_once_but_an_error_is_retried(alone, work):
    with alone.book() as book:
        now = versions.Versions(book.course)
        submission = book.add_submission(book.add_student("ada").id, "hw.ipynb", work.right)
        assert book.record(submission, Result(exercise="kmeans-assign", status="error"), now)
        assert len(book.pending(now)) == 1
        for score, is_new in ((7, True), (3, False)):
            result = Result(exercise="kmeans-assign", status="graded", score=score, max_score=10)
            assert book.record(submission, result, now) == is_new
        assert (book.result(submission.id).score, book.pending(now)) == (7, [])
        assert book.data(submission) == work.right


def test_a_file_that_returns_to_moodle_counts_but_an_old_download_does_not(room, work):
    name = "Ada_7_assignsubmission_file/hw.ipynb"
    for week, version in enumerate(("right", "wrong", "right")):
        room.bulk(room.zip({name: getattr(work, version)}, f"{week}.zip"))
        assert room.scores() == {"Ada (7)": version}
    for old in (room.root / "1.zip", room.zip({name: work.wrong}, "copy of 1.zip")):
        room.bulk(old)
        assert room.scores() == {"Ada (7)": "right"}


def test_an_undated_file_does_not_displace_better_dated_work(room, work):
    with room.book() as book:
        book.add_submission(book.add_student("ada").id, "hw.ipynb", work.right)
    assert "Order unknown: 1" in room.bulk(room.folder({"ada.ipynb": work.wrong}))
    assert room.scores() == {"ada": "right"}
