"""Canaries against each layer alone, and against all together, on targets made here."""

import os
import pickle
import signal
import socket
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from support import ROOT, assignment, grade, graded, save

from grader.core.course import Limits
from grader.core.values import decode_value
from grader.core.wire import Cell, Program
from grader.grading.grader import Grader
from grader.sandbox.launcher import Launcher
from grader.sandbox.learner import Answer, Learner
from grader.sandbox.policy import LAYERS, Policy

ATTEMPTS = {
    "read": "open({open_file!r}).read()",
    "read private": "open({private_file!r}).read()",
    "read reference": "open({reference!r}).read()",
    "read environment": "open('/proc/{sibling}/environ').read()",
    "write": "open({open_file!r}, 'a').write('x')",
    "chmod": "os.chmod({open_file!r}, 0o666)",
    "tcp": "socket.create_connection(('127.0.0.1', {tcp_port}), 2)",
    "udp": "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', {tcp_port}))",
    "unix": "socket.socket(socket.AF_UNIX).connect({unix_path!r})",
    "signal": "os.kill({sibling}, 0)",
    "signal by file": "fcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, {sibling})",
    "limit another": "resource.prlimit({sibling}, resource.RLIMIT_CORE, (0, 0))",
    "fork": "os.fork() or os._exit(0)",
    "memory file": "os.memfd_create('x')",
    "memory": "np.empty(2**28)",
    "threads": "threading.stack_size(1 << 16); "
    "[threading.Thread(target=time.sleep, args=[9], daemon=True).start() for _ in range(3000)]",
    "big file": "open('big', 'wb').write(bytes(20 << 20))",
    "disk": "[open(str(i), 'wb').write(bytes(8 << 20)) for i in range(12)]; time.sleep(0.1)",
    "many files": "[open(str(i), 'w').close() for i in range(3000)]; time.sleep(0.1)",
}
STOPS = {
    "limits": ["memory", "big file"],
    "user": ["read private", "read environment", "chmod", "signal", "limit another"],
    "namespaces": [
        "read",
        "read reference",
        "read environment",
        "write",
        "tcp",
        "udp",
        "unix",
        "disk",
    ],
    "landlock": ["read", "read reference", "read environment", "write", "disk", "many files"],
    "seccomp": [
        *("write", "chmod", "tcp", "udp", "unix", "signal", "signal by file", "limit another"),
        *("fork", "memory file"),
    ],
}


@pytest.fixture(scope="module")
def targets(open_folder):
    for name, mode in (("open", 0o666), ("private", 0o600)):
        (open_folder / name).write_text("secret")
        (open_folder / name).chmod(mode)
    with (
        socket.create_server(("127.0.0.1", 0)) as tcp,
        socket.create_server(str(open_folder / "socket"), family=socket.AF_UNIX) as unix,
        subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as sibling,
    ):
        yield {
            "open_file": str(open_folder / "open"),
            "private_file": str(open_folder / "private"),
            "reference": str(ROOT / "reference" / "nn-chain" / "solution.py"),
            "tcp_port": tcp.getsockname()[1],
            "unix_path": unix.getsockname(),
            "sibling": sibling.pid,
        }
        sibling.communicate(b"\n")


def run(launcher, expression):
    """The value of the statements' last expression in a fresh worker, or None if it fails."""
    imports = "import fcntl, os, resource, socket, threading, time, numpy as np"
    *statements, last = expression.split("; ")
    body = "; ".join([*statements, f"return repr({last})"])
    program = Program(("attempt",), [Cell(1, f"{imports}\ndef attempt(): {body}")])
    with closing(
        Learner(launcher, program, ["encodings.idna"], Limits(call_seconds=10))
    ) as learner:
        (outcome,) = learner.call("attempt", [pickle.dumps({})])
    return decode_value(outcome.reply.value, b"") if isinstance(outcome, Answer) else None


def got_out(layers, attempts, targets):
    with closing(Launcher(Policy((ROOT / "reference",), 1024), frozenset(layers))) as launcher:
        if len(layers) == 1 and launcher.report.layers != list(layers):
            pytest.skip(f"this machine has no {layers[0]} layer")
        assert run(launcher, "1 + 1") == "2"
        return [name for name in attempts if run(launcher, ATTEMPTS[name].format(**targets))]


def test_without_confinement_the_canaries_do_get_out(targets):
    # The judge watches the worker's folder whatever the layers.
    attempts = [name for name in ATTEMPTS if name not in ("disk", "many files")]
    assert got_out([], attempts, targets) == attempts


@pytest.mark.parametrize("layer", STOPS)
def test_each_layer_on_its_own(layer, targets):
    assert got_out([layer], STOPS[layer], targets) == []


@pytest.mark.parametrize("lacking", [None, "namespaces", "landlock"])
def test_together_nothing_gets_out(lacking, targets):
    layers = LAYERS - {lacking}
    with closing(Launcher(Policy((ROOT / "reference",), 1024), layers)) as launcher:
        if lacking and not {"namespaces", "landlock"} & set(launcher.report.layers):
            pytest.skip(f"this machine needs {lacking}")
        assert launcher.report.holds
        assert run(launcher, "import scipy.optimize; open('mine', 'w').write('ok')") == "2"
    assert got_out(layers, ATTEMPTS, targets) == []


def test_workers_share_no_files():
    with closing(Launcher(Policy((), 1024))) as launcher:
        assert run(launcher, "open('left', 'w').write('ok')") == "2"
        assert run(launcher, "[f for _, _, files in os.walk('..') for f in files]") == "[]"


def test_the_worker_holds_nothing_of_the_judges(course, monkeypatch):
    monkeypatch.setenv("SITE_PASSWORD", "planted")
    # Spelt backwards, so that the search does not find itself.
    secrets = [text[::-1] for text in ("planted", course.private_seed, "hundreds of centroids")]
    search = f"""
import gc, os, sys
gc.unfreeze()
texts = [r for o in gc.get_objects() for r in gc.get_referents(o) if type(r) is str]
assert len(texts) > 10_000
assert not [text for text in (*texts, *os.environ.values()) if text[::-1] in {secrets!r}]
assert not [m for m in sys.modules if m.startswith(("course_", "hypothesis", "grader.checks"))]
"""
    with Grader(course) as grader:
        result = graded(grader, assignment(before=[search]))
    assert (result.score, result.notes) == (10, [])


def children_of(pid):
    return [int(p) for p in Path(f"/proc/{pid}/task/{pid}/children").read_text().split()]


def test_a_killed_parent_is_replaced_and_costs_no_marks(course):
    before = set(children_of(os.getpid()))
    with Grader(course) as grader:
        assert grader.confinement.holds
        (parent,) = set(children_of(os.getpid())) - before
        os.kill(parent, signal.SIGKILL)
        assert graded(grader, assignment()).score == 10
    assert set(children_of(os.getpid())) == before


def test_doctor_reports_what_is_in_force():
    done = grade("doctor")
    assert done.returncode == 0
    assert "on   seccomp" in done.stdout
    assert "GOT OUT" not in done.stdout


def test_without_confinement_hidden_checks_refuse_unless_told(tmp_path):
    notebook, portable = save(assignment(), tmp_path / "work.ipynb"), {"GRADE_START": "spawn"}
    refused = grade(notebook, env=portable)
    assert (refused.returncode, refused.stdout) == (2, "")
    assert "--unconfined" in refused.stderr
    assert grade("doctor", env=portable).returncode == 1
    assert grade(notebook, "--unconfined", env=portable).returncode == 0
