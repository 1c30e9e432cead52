"""The judge's handle on a worker process: forked and watched on Linux, or plainly spawned."""

import os
import queue
import select
import socket
import subprocess
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Protocol

from grader.sandbox.policy import MAX_DISK_BYTES, MAX_FILES

_CHUNK = 1 << 18
_EXITING = 4  # PF_EXITING, among the flags in /proc/PID/stat


class Process(Protocol):
    def write(self, data: memoryview, wait: float) -> int:
        """Send as much as it takes within `wait` seconds, and return how much that was."""

    def read(self, wait: float) -> bytes | None:
        """What it sent: None if nothing came in time, and no bytes if it has gone."""

    def cpu_seconds(self) -> float: ...

    def is_blocked(self) -> bool:
        """Whether it is waiting for something other than a processor."""

    def has_exited(self) -> bool: ...

    def overfills_disk(self) -> bool: ...

    def end(self, ask_how: bool = False) -> int | None:
        """Kill it. If asked, return its exit code, which is negative for a signal."""


class Forked:
    def __init__(
        self,
        pid: int,
        channel: socket.socket,
        scratch: Path,
        end: Callable[[int, bool], int | None],
    ) -> None:
        self._pid, self._channel, self._scratch, self._end = pid, channel, scratch, end
        channel.setblocking(False)
        self._readable, self._writable = select.poll(), select.poll()
        self._readable.register(channel, select.POLLIN)
        self._writable.register(channel, select.POLLOUT)

    def write(self, data: memoryview, wait: float) -> int:
        return self._channel.send(data) if self._writable.poll(wait * 1000) else 0

    def read(self, wait: float) -> bytes | None:
        try:
            return self._channel.recv(_CHUNK) if self._readable.poll(wait * 1000) else None
        except ConnectionError:
            return b""

    def cpu_seconds(self) -> float:
        # The id that clock_getcpuclockid gives for a process, with all its threads.
        return time.clock_gettime(~self._pid << 3 | 2)

    def is_blocked(self) -> bool:
        for thread in os.listdir(f"/proc/{self._pid}/task"):
            with suppress(OSError):
                if self._status(thread)[0] in (b"R", b"D"):
                    return False
        return True

    def has_exited(self) -> bool:
        return bool(int(self._status(str(self._pid))[6]) & _EXITING)

    def _status(self, thread: str) -> list[bytes]:
        with open(f"/proc/{self._pid}/task/{thread}/stat", "rb") as file:
            return file.read().rpartition(b")")[2].split()

    def overfills_disk(self) -> bool:
        """Needed only without namespaces, which give the worker a capped folder elsewhere."""
        files = size = 0
        for folder, folders, names in os.walk(self._scratch):
            files += len(names) + len(folders)
            if files > MAX_FILES:
                return True
            for name in names:
                with suppress(OSError):
                    size += os.lstat(os.path.join(folder, name)).st_size
        return size > MAX_DISK_BYTES

    def end(self, ask_how: bool = False) -> int | None:
        try:
            return self._end(self._pid, ask_how)
        finally:
            self._channel.close()


class Spawned:
    """Unconfined, timed by the wall clock, and available on any system."""

    def __init__(self, command: list[str], environment: dict[str, str]) -> None:
        self._scratch = tempfile.TemporaryDirectory(prefix="grader-", ignore_cleanup_errors=True)
        self._process = subprocess.Popen(
            command,
            env=environment,
            cwd=self._scratch.name,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            bufsize=0,
        )
        self._received: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        # Windows cannot wait on a pipe with a time limit.
        threading.Thread(target=self._pump, daemon=True).start()

    def _pump(self) -> None:
        assert self._process.stdout
        with self._process.stdout as pipe:
            while chunk := pipe.read(_CHUNK):
                self._received.put(chunk)
        self._received.put(b"")

    def write(self, data: memoryview, wait: float) -> int:
        assert self._process.stdin
        return self._process.stdin.write(data)

    def read(self, wait: float) -> bytes | None:
        try:
            return self._received.get(timeout=wait)
        except queue.Empty:
            return None

    def cpu_seconds(self) -> float:
        return time.perf_counter()

    def is_blocked(self) -> bool:
        return True

    def has_exited(self) -> bool:
        return self._process.poll() is not None

    def overfills_disk(self) -> bool:
        return False

    def end(self, ask_how: bool = False) -> int | None:
        assert self._process.stdin
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(1 if ask_how else 0)
        self._process.kill()
        self._process.stdin.close()
        code = self._process.wait()
        self._scratch.cleanup()
        return code
