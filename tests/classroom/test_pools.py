"""Pools whose processes die: on this machine, and on a real Dask cluster on loopback."""

import json
import os
import socket
import subprocess
import sys
import threading
import time
from contextlib import ExitStack

import psutil
import pytest
from support import solution

from grader.classroom.gradebook.book import Gradebook
from grader.classroom.pool.start import start_pool
from grader.core.errors import UserError


def wait_for(condition):
    for _ in range(1200):
        if value := condition():
            return value
        time.sleep(0.1)
    raise TimeoutError


def slowly(work, seconds):
    return work.notebook(f"import time\ntime.sleep({seconds})\n" + solution("kmeans-assign"))


def test_a_killed_process_is_replaced_and_closing_cancels_the_rest(course, work):
    others = psutil.Process().children()
    with start_pool(course, jobs=1) as pool:
        pool.ready()
        [process] = [child for child in psutil.Process().children() if child not in others]
        futures = [pool.submit(slowly(work, 0.5), "hw.ipynb"), pool.submit(work.right, "hw.ipynb")]
        process.kill()
        assert [future.result().score for future in futures] == [10, 10]
        assert pool.submit(work.right, "hw.ipynb", "no-such").result().status == "error"
        unfinished = [pool.submit(slowly(work, 2), "hw.ipynb") for _ in range(2)]
    assert all(future.cancelled() for future in unfinished)


@pytest.fixture
def cluster(tmp_path):
    """The scheduler's address and process, and two workers that each have a folder of their own."""
    with ExitStack() as stack:

        def start(name, role, *args):
            home = tmp_path / name
            home.mkdir()
            process = subprocess.Popen(
                [sys.executable, "-m", f"distributed.cli.dask_{role}", *map(str, args)]
                + ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
                + ["--scheduler-file", tmp_path / "scheduler.json"],
                cwd=home,
                env={**os.environ, "DASK_TEMPORARY_DIRECTORY": str(home)},
                stderr=subprocess.DEVNULL,
            )
            stack.callback(process.wait)
            stack.callback(process.kill)
            return process

        scheduler = start("scheduler", "scheduler", "--port", 0)
        workers = [start(f"worker{n}", "worker", "--nthreads", 1, "--no-nanny") for n in (0, 1)]
        note = tmp_path / "scheduler.json"
        wait_for(lambda: note.exists() and note.read_text().rstrip().endswith("}"))
        yield json.loads(note.read_text())["address"], scheduler, workers


def test_a_cluster_grades_confined_and_survives_a_killed_worker(
    alone, work, cluster, grader, course, monkeypatch
):
    address, scheduler, workers = cluster
    spy = f"""
import glob
def assign_clusters(points, centroids):
    found = glob.glob({str(alone.root / "worker*/**/solution.py")!r}, recursive=True)
    raise ValueError(f"found {{len(found)}} solutions")
"""
    files = {f"s{number:02}.ipynb": slowly(work, 0.4) for number in range(12)}
    files |= {"spy.ipynb": work.notebook(spy), "wrong.ipynb": work.wrong}
    command = ["bulk", alone.folder(files), "--out", alone.out, "--cluster", address]

    def copies(number):
        return list(alone.root.glob(f"worker{number}/**/kmeans-assign/solution.py"))

    with subprocess.Popen([sys.executable, "-m", "grader", *command]) as run:
        try:
            wait_for(lambda: run.poll() is not None or (copies(0) and copies(1)))
            workers[0].kill()
            with Gradebook.open(alone.out) as book:
                assert book.submissions(status="pending")
            assert run.wait(timeout=200) == 0
        finally:
            run.kill()
    scores = {row["student"]: float(row["score"]) for row in alone.rows()}
    assert scores.pop("wrong") == grader.grade(work.wrong, "hw.ipynb").score
    assert scores.pop("spy") == 0 and "found 0 solutions" in alone.text("feedback/spy.html")
    assert list(scores.values()) == [10] * 12
    # The killed worker's copy was there for the spy to find. The other has cleared up.
    assert copies(0) and not copies(1)

    # Without its scheduler, a pool gives errors in place of waiting for ever.
    monkeypatch.setattr("grader.classroom.pool.cluster._CONNECT_SECONDS", 3)
    with start_pool(course, cluster=address) as pool:
        futures = [pool.submit(slowly(work, 2), "hw.ipynb") for _ in range(2)]
        scheduler.kill()
        scheduler.wait()
        futures.append(pool.submit(work.right, "hw.ipynb"))
        wait_for(lambda: pool.is_lost)
        futures.append(pool.submit(work.right, "hw.ipynb"))
        assert {future.result(timeout=120).status for future in futures} == {"error"}


def test_an_address_that_is_no_scheduler_is_a_clear_error(alone, work):
    folder = alone.folder({"ada.ipynb": work.right})
    assert "configuration" in alone.refusal("bulk", folder, "--cluster", "tls://")
    assert "Cannot use the Dask scheduler" in alone.refusal(
        "bulk", folder, "--cluster", "nosuch://"
    )


def test_trying_a_scheduler_that_is_down_leaves_no_thread_behind(course, monkeypatch):
    monkeypatch.setattr("grader.classroom.pool.cluster._CONNECT_SECONDS", 0.1)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        before = set(threading.enumerate())
        with pytest.raises(UserError, match="Cannot use the Dask scheduler"):
            start_pool(course, cluster=f"tcp://127.0.0.1:{deaf.getsockname()[1]}")
    assert set(threading.enumerate()) <= before
