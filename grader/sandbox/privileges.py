"""Giving up root and capabilities, and taking on resource limits."""

import ctypes
import os
import resource
import signal
import struct
from contextlib import suppress
from pathlib import Path

from grader.sandbox import libc

# The range that systemd keeps free of accounts, and that containers still map.
_UNUSED_IDS = range(61184, 65520)
_SET_PARENT_DEATH_SIGNAL, _KEEP_CAPABILITIES, _NO_NEW_PRIVILEGES = 1, 8, 38
_OVERRIDE_PERMISSIONS, _READ_ANYTHING = 1 << 1, 1 << 2
_MAX_FILE_BYTES = 16 << 20
_MAX_OPEN_FILES = 64
MAX_THREADS = 128


def leave_root(scratch: Path, must_read: list[str]) -> None:
    """Become an unused user. Keep the right to read only if `must_read` needs it.

    That is for a Python installed under root's home. Pass files only when another layer limits
    what can be read.
    """
    keep = 0
    if os.geteuid() == 0:
        user = _UNUSED_IDS[os.getpid() % len(_UNUSED_IDS)]
        # A container with a single user has no one to become; the canaries then decide.
        with suppress(OSError):
            os.chown(scratch, user, user)
            libc.prctl(_KEEP_CAPABILITIES, 1)
            os.setgroups([])
            os.setresgid(user, user, user)
            os.setresuid(user, user, user)
        if not all(os.access(path, os.R_OK) for path in must_read):
            permitted = _permitted_capabilities()
            keep = permitted & _READ_ANYTHING or permitted & _OVERRIDE_PERMISSIONS
    libc.call("capset", _header(), struct.pack("6I", keep, keep, 0, 0, 0, 0))


def forbid_new_privileges() -> None:
    libc.prctl(_NO_NEW_PRIVILEGES, 1)


def die_with_parent() -> None:
    libc.prctl(_SET_PARENT_DEATH_SIGNAL, int(signal.SIGKILL))


def limit_resources(memory_mb: int, tasks: int) -> None:
    for kind, wanted in (
        (resource.RLIMIT_AS, memory_mb << 20),
        (resource.RLIMIT_FSIZE, _MAX_FILE_BYTES),
        (resource.RLIMIT_NOFILE, _MAX_OPEN_FILES),
        (resource.RLIMIT_NPROC, tasks),
        (resource.RLIMIT_CORE, 0),
    ):
        ceiling = resource.getrlimit(kind)[1]
        limit = wanted if ceiling == resource.RLIM_INFINITY else min(wanted, ceiling)
        resource.setrlimit(kind, (limit, limit))


def tasks_of_this_user() -> int:
    """The kernel's limit on threads counts all of a user's, not only the worker's."""
    total = 0
    for process in os.scandir("/proc"):
        with suppress(OSError):
            if process.name.isdigit() and process.stat().st_uid == os.getuid():
                total += os.stat(f"{process.path}/task").st_nlink - 2
    return total


def _header() -> ctypes.Array[ctypes.c_char]:
    return ctypes.create_string_buffer(struct.pack("Ii", 0x20080522, 0))


def _permitted_capabilities() -> int:
    sets = ctypes.create_string_buffer(24)
    libc.call("capget", _header(), sets)
    return int(struct.unpack("6I", sets.raw)[1])
