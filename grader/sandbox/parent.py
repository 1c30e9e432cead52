"""The warm parent: it has the libraries loaded, knows no secret, and forks the workers."""

import gc
import importlib
import os
import pickle
import shutil
import signal
import socket
import tempfile
from contextlib import suppress
from functools import partial
from pathlib import Path

from grader.sandbox import namespaces
from grader.sandbox.policy import Policy, Report

MAX_CONTROL_BYTES = 1 << 16


def main(descriptor: int, layers: list[str], libraries: list[str]) -> None:
    gc.disable()
    os.umask(0o022)
    home = Path(tempfile.mkdtemp(prefix="grader-"))
    try:
        home.chmod(0o711)
        for name in ("view", "scratch"):
            (home / name).mkdir(0o711)
        wanted = set(layers)
        if "namespaces" in wanted and not namespaces.enter_if_possible(home / "view"):
            wanted.remove("namespaces")
        # The judge has gone if the channel breaks.
        with suppress(EOFError, ConnectionError):
            _Parent(socket.socket(fileno=descriptor), wanted, home, libraries).serve()
    finally:
        _remove(home)
    os._exit(0)


def _remove(home: Path) -> None:
    shutil.rmtree(home / "scratch", ignore_errors=True)
    (home / "canary").unlink(missing_ok=True)
    with suppress(OSError):
        namespaces.leave(home / "view")
    # Never recursively: the system's own folders were bound below the view.
    with suppress(OSError):
        (home / "view").rmdir()
        home.rmdir()


class _Parent:
    def __init__(self, control: socket.socket, wanted: set[str], home: Path, libraries: list[str]):
        # Imported only now: entering a user namespace must come before any library's threads.
        from grader.sandbox.confinement import Confinement
        from grader.worker.serve import serve

        self._serve_calls = serve
        self._control, self._home = control, home
        self._workers: dict[int, Path] = {}
        self._policy: Policy = pickle.loads(control.recv(MAX_CONTROL_BYTES))
        self._confine = partial(Confinement, self._policy, home=home, libraries=libraries)
        self._confinement = self._confine(wanted)
        # scikit-learn has this read /proc, which a worker cannot. It knows another way.
        with suppress(ImportError):
            vars(importlib.import_module("threadpoolctl"))["_HAS_PROCFS"] = False
        gc.freeze()

    def serve(self) -> None:
        report = self._report()
        self._reply(report)
        if not report.code_runs and len(report.layers) > 1:
            # The report says that confinement fails, so only trusted code will come.
            self._confinement = self._confine({"limits"})
        try:
            while True:
                message, channels, _, _ = socket.recv_fds(self._control, MAX_CONTROL_BYTES, 1)
                command, argument = pickle.loads(message)
                if command == "fork":
                    self._preload(argument)
                    self._reply(self._start_worker(channels[0]))
                elif command == "end":
                    self._end(argument)
                else:
                    self._reply(self._end(argument))
        finally:
            for pid in list(self._workers):
                self._end(pid)

    def _reply(self, value: object) -> None:
        self._control.send(pickle.dumps(value))

    def _preload(self, modules: list[str]) -> None:
        for name in modules:
            # The learner's own import reports a misspelt or missing module.
            with suppress(Exception):
                importlib.import_module(name)
        gc.freeze()

    def _fork(self, channel: int) -> int:
        scratch = Path(tempfile.mkdtemp(dir=self._home / "scratch"))
        pid = os.fork()
        if pid == 0:
            try:
                self._control.close()
                self._confinement.apply(scratch, channel)
            except BaseException as error:
                os.write(2, f"Could not confine a worker: {error}\n".encode())
                os._exit(1)
        else:
            os.close(channel)
            self._workers[pid] = scratch
        return pid

    def _start_worker(self, channel: int) -> tuple[int, Path]:
        if pid := self._fork(channel):
            return pid, self._workers[pid]
        try:
            tempfile.tempdir = None
            self._serve_calls(open(channel, "rb"), open(channel, "wb", closefd=False))  # noqa: SIM115
        finally:
            os._exit(1)

    def _end(self, pid: int) -> int:
        """Kill a worker and whatever it started, and return how it had exited."""
        for kill in (os.kill, os.killpg):
            with suppress(ProcessLookupError):
                kill(pid, signal.SIGKILL)
        status = os.waitpid(pid, 0)[1]
        shutil.rmtree(self._workers.pop(pid), ignore_errors=True)
        return os.waitstatus_to_exitcode(status)

    def _report(self) -> Report:
        from grader.sandbox.canaries import Canaries

        canaries = Canaries(self._policy, self._home, self._confinement.isolates_files)
        reader, writer = os.pipe()
        if (pid := self._fork(writer)) == 0:
            try:
                os.write(writer, pickle.dumps(canaries.release()))
            finally:
                os._exit(0)
        with open(reader, "rb") as pipe:
            outcome = pipe.read()
        self._end(pid)
        stopped, code_runs = pickle.loads(outcome) if outcome else ({}, False)
        return Report(self._confinement.layers, stopped, code_runs)
