"""The judge's side of the warm parent. Light to import, so that both can start up at once."""

import os
import pickle
import socket
import subprocess
import sys
from pathlib import Path
from typing import Any

from grader.core.errors import GraderError
from grader.core.package import ONE_THREAD, python_command
from grader.sandbox.paths import library_folders
from grader.sandbox.policy import LAYERS, Policy, Report
from grader.sandbox.processes import Forked, Process, Spawned

_CONTROL_SECONDS = 300
# Where things are and which processor this is. Nothing else of the judge's environment goes on.
_INHERITED = (
    *("PATH", "LD_LIBRARY_PATH", "SYSTEMROOT", "USERPROFILE", "TMPDIR", "TEMP"),
    *("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE"),
)


class Launcher:
    """Starts workers. Not for several threads at once: give each its own."""

    def __init__(self, policy: Policy, layers: frozenset[str] = LAYERS) -> None:
        self._libraries = library_folders()
        self._report: Report | None = None
        self._parent: subprocess.Popen[bytes] | None = None
        if sys.platform == "linux" and os.environ.get("GRADE_START") != "spawn":
            self._control, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
            self._control.settimeout(_CONTROL_SECONDS)
            arguments = (theirs.fileno(), sorted(layers), self._libraries)
            with theirs:
                self._parent = subprocess.Popen(
                    python_command("grader.sandbox.parent", f"main{arguments!r}", self._libraries),
                    env=_environment(),
                    cwd="/",
                    stdin=subprocess.DEVNULL,
                    stdout=subprocess.DEVNULL,
                    pass_fds=[theirs.fileno()],
                    start_new_session=True,
                )
            self._send(policy)
        else:
            self._report = Report([], {})

    @property
    def report(self) -> Report:
        if self._report is None:
            self._report = self._receive()
        return self._report

    def start(self, preload: list[str]) -> Process:
        if not self._parent:
            command = python_command(
                "grader.worker.serve", "serve_standard_streams()", self._libraries
            )
            return Spawned(command, _environment())
        assert self.report
        ours, theirs = socket.socketpair()
        with theirs:
            self._send(("fork", preload), theirs.fileno())
        pid, scratch = self._receive()
        return Forked(pid, ours, scratch, self._end)

    def close(self) -> None:
        if self._parent:
            self._control.close()
            self._parent.wait()

    def _end(self, pid: int, ask_how: bool) -> int | None:
        self._send(("end and report" if ask_how else "end", pid))
        return self._receive() if ask_how else None

    def _send(self, message: object, *descriptors: int) -> None:
        try:
            socket.send_fds(self._control, [pickle.dumps(message)], descriptors)
        except OSError as error:
            raise GraderError(f"The process that starts workers has stopped: {error}") from None

    def _receive(self) -> Any:
        try:
            return pickle.loads(self._control.recv(1 << 16))
        except (OSError, EOFError) as error:
            raise GraderError(f"The process that starts workers has stopped: {error}") from None


def _environment() -> dict[str, str]:
    cache = Path(os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache"))
    return {
        **{name: os.environ[name] for name in _INHERITED if name in os.environ},
        **ONE_THREAD,
        "PYTHONHASHSEED": "0",
        "PYTHONUTF8": "1",
        "PYTHONWARNINGS": "ignore",
        "MPLBACKEND": "agg",
        "MPLCONFIGDIR": str(cache / "grader" / "matplotlib"),
        "PYTHONBREAKPOINT": "0",
        "TQDM_DISABLE": "1",
        "JOBLIB_MULTIPROCESSING": "0",
        # One arena saves address space; keeping freed memory steadies the timings.
        "MALLOC_ARENA_MAX": "1",
        "MALLOC_MMAP_THRESHOLD_": str(32 << 20),
        "MALLOC_TRIM_THRESHOLD_": str(128 << 20),
    }
