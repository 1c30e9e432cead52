"""Crashes, the grader's own failures, edited checks and fairness."""

import re
import resource
import time
from contextlib import ExitStack

import pytest
from site_support import EXERCISE, RIGHT, WRONG, Site, notebook, small_course, until
from support import grade

from grader.classroom.gradebook.records import Rules

ENDLESS = "def assign_clusters(points, centroids):\n    while True:\n        pass\n"
# It holds a slot just as an endless loop does, and is kinder to the other tests.
STUCK = "import time\ndef assign_clusters(points, centroids):\n    time.sleep(1000)\n"


@pytest.fixture
def own_site(tmp_path):
    with Site(tmp_path, small_course(tmp_path), "--attempts", 3) as running:
        yield running


def test_after_a_kill_each_acknowledged_submission_is_graded_once_and_on_time(own_site):
    site = own_site
    early, stuck = site.learner(), site.learner()
    done = early.submit(RIGHT)
    early.result(done)
    [before] = site.book.submissions(id=done)
    waiting = [stuck.submit(source) for source in (ENDLESS, WRONG, RIGHT)]
    site.kill()
    assert {s.id for s in site.book.submissions(status="pending")} == set(waiting)
    site.book.set_rules(EXERCISE, Rules(due=time.time(), penalty=50))

    site.start()
    assert [stuck.result(number)["status"] for number in waiting] == ["graded"] * 3
    assert stuck.progress()["score"] == 10
    assert not stuck.attempt(waiting[-1])["receipt"]["late"]
    assert site.book.submissions(id=done) == [before]
    late = early.submit(RIGHT + "\n# again")
    assert early.result(late)["score"] == 10 and early.attempt(late)["receipt"]["late"]
    assert early.progress()["score"] == 5

    def graded():
        return sorted(map(int, re.findall(r"Graded submission (\d+)", site.log.read_text())))

    until(lambda: late in graded())
    assert [number for number in graded() if number != done] == [*waiting, late]
    second = grade("serve", site.folder, "--port", 0)
    assert second.returncode == 2 and "already running" in second.stderr


def test_one_learners_hangs_do_not_hold_up_another(site):
    hog, other = site.learner(), site.learner()
    hanging = [hog.submit(f"{STUCK}# {number}") for number in range(3)]
    assert other.result(other.submit(RIGHT))["score"] == 10
    # First come, first served would have finished two of them before it began.
    assert [hog.attempt(number)["result"] for number in hanging[1:]] == [None, None]


def test_a_broken_check_is_no_zero_costs_no_attempt_and_is_mended_by_a_regrade(own_site):
    site = own_site
    person, instructor = site.learner(), site.instructor()
    first = person.submit(WRONG)
    score = person.result(first)["score"]
    checks = site.course / "reference" / EXERCISE / "checks.py"
    sound = checks.read_text()
    checks.write_text(sound + "\nraise RuntimeError\n")
    instructor.post("/class/regrade")
    until(lambda: "The grader failed on 1 submission" in instructor.web.get("/class").text)
    assert person.progress()["score"] == score

    second = person.submit(RIGHT)
    failed = person.result(second)
    assert (failed["status"], failed["score"]) == ("error", None)
    assert (person.progress()["score"], person.progress()["attempts_left"]) == (None, 2)
    assert "Grading is delayed" in person.web.get(f"/submissions/{second}").text

    checks.write_text(sound)
    settings = site.course / "course.yaml"
    settings.write_text(settings.read_text().replace("points: 10", "points: 20"))
    instructor.post("/class/regrade")
    until(lambda: person.progress()["score"] == 20)
    until(lambda: person.result(first)["max_score"] == 20)
    assert score and f"→ <b>{2 * score:g}</b>" in instructor.web.get("/class/exercises").text

    settings.write_text("title: [")
    refusal = instructor.post("/class/regrade")
    assert refusal.status_code == 400 and "not valid YAML" in refusal.text
    assert person.result(person.submit(RIGHT))["score"] == 20


def test_a_passing_failure_of_the_grader_or_the_disk_is_retried_unasked(tmp_path):
    course, fault = small_course(tmp_path), tmp_path / "fault"
    checks = course / "reference" / EXERCISE / "checks.py"
    checks.write_text(f"{checks.read_text()}\nimport os\nassert not os.path.exists({str(fault)!r})")
    fault.touch()
    with Site(tmp_path, course) as site:
        person = site.learner()
        assert person.result(person.submit(RIGHT))["status"] == "error"
        fault.unlink()
        until(lambda: person.progress()["score"] == 10)

        slow = person.submit(f"import time\ntime.sleep(1.5)\n{RIGHT}")
        # The log is far smaller than this, so it can still be written, and the gradebook cannot.
        room = resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE, (40_000, -1))
        assert person.send(RIGHT).status_code == 503
        until(lambda: "no stored result yet" in site.log.read_text())
        resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE, room)
        assert person.result(slow)["status"] == "graded"
        assert person.progress()["attempts_left"] == 48


def test_the_grading_goes_to_a_cluster_and_outlasts_its_scheduler(tmp_path):
    from distributed import LocalCluster

    def start(port):
        return LocalCluster(
            n_workers=1,
            threads_per_worker=1,
            host="127.0.0.1",
            scheduler_port=port,
            dashboard_address="127.0.0.1:0",
        )

    with ExitStack() as clusters:
        first = clusters.enter_context(start(0))
        with Site(tmp_path, small_course(tmp_path), "--cluster", first.scheduler_address) as site:
            person, port = site.learner(), first.scheduler.port
            running = person.submit(f"import time\ntime.sleep(1)\n{RIGHT}")
            first.close()
            until(lambda: "The cluster is lost" in site.log.read_text())
            page = person.post("/submissions", files={"file": ("hw.ipynb", notebook(RIGHT))})
            numbers = running, page.url.path.rpartition("/")[2]
            second = clusters.enter_context(start(port))
            until(lambda: [person.result(number)["score"] for number in numbers] == [10, 10])
            assert second.scheduler.n_tasks > 0 and person.progress()["attempts_left"] == 48
