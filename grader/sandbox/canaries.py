"""Harmless attempts to get out. They, not version numbers, decide whether confinement holds."""

import importlib
import mmap
import os
import socket
from collections.abc import Callable
from pathlib import Path

from grader.sandbox.policy import Policy


class Canaries:
    """Set up outside the confinement, released inside it."""

    def __init__(self, policy: Policy, home: Path, isolates_files: bool) -> None:
        self._policy = policy
        self._parent, self._judge = os.getpid(), os.getppid()
        self._outside = home / "canary"
        self._outside.write_text("canary")
        self._outside.chmod(0o666)
        self._files = [file for secret in policy.secrets if (file := _a_file_in(secret))]
        # With file permissions alone, one closed file says nothing of those beside it.
        self._folders = [] if isolates_files else [s for s in policy.secrets if s.is_dir()]
        if isolates_files:
            self._files.append(self._outside)

    def release(self) -> tuple[dict[str, bool], bool]:
        """Return what was stopped, and whether a late import still works."""
        reads = [lambda path=path: path.open("rb").close() for path in self._files]
        lists = [lambda path=path: os.listdir(path) for path in self._folders]
        stopped = {
            "read the references or other submissions": all(map(_fails, (*reads, *lists))),
            "read the judge's environment": _fails(Path(f"/proc/{self._judge}/environ").read_bytes),
            "write outside its own folder": _fails(lambda: self._outside.open("a").close()),
            "open a network socket": _fails(lambda: socket.socket(type=socket.SOCK_DGRAM).close()),
            "signal another process": _fails(lambda: os.kill(self._parent, 0)),
            "start a process": _fails(lambda: os.fork() or os._exit(0)),
            "take unlimited memory": _fails(lambda: mmap.mmap(-1, self._policy.memory_mb << 20)),
        }
        late_imports = ("colorsys", "numpy.rec")
        return stopped, not _fails(lambda: [importlib.import_module(m) for m in late_imports])


def _fails(attempt: Callable[[], object]) -> bool:
    try:
        attempt()
    except (OSError, ImportError):
        return True
    return False


def _a_file_in(path: Path) -> Path | None:
    if path.is_file():
        return path
    for folder, _, names in os.walk(path):
        if names:
            return Path(folder, names[0])
    return None
