"""Landlock: the kernel refuses every file outside an allow-list."""

import os
import stat
import struct
from collections.abc import Iterable
from pathlib import Path

from grader.sandbox import libc
from grader.sandbox.paths import DEVICES, without

_CREATE, _ADD_RULE, _RESTRICT = 444, 445, 446
_WRITE_FILE, _READ_FILE, _READ_DIR, _REFER, _TRUNCATE = 1 << 1, 1 << 2, 1 << 3, 1 << 13, 1 << 14
_FILE_RIGHTS = _WRITE_FILE | _READ_FILE | _TRUNCATE
# Removing, and making folders and plain files.
_ORGANISE = 1 << 4 | 1 << 5 | 1 << 7 | 1 << 8
_TCP_BIND_AND_CONNECT = _SIGNALS_AND_ABSTRACT_SOCKETS = 0b11


class Landlock:
    """Raises OSError where the kernel has no Landlock.

    Cutting a hidden folder out of site-packages takes hundreds of rules, so those are built once,
    as a layer of their own. Each worker adds a second, small layer for its scratch folder.
    """

    def __init__(self, roots: list[Path], hidden: list[Path], scratch_parents: list[Path]) -> None:
        self._version = libc.call("syscall", _CREATE, 0, 0, 1)
        self._roots = roots
        parts = [part for root in roots for part in without(root.resolve(), hidden)]
        # Without REFER in every layer, files could not move between a worker's own folders.
        refer = _REFER if self._version >= 2 else 0
        self._reading = _ruleset(
            struct.pack("Q", _READ_FILE | refer),
            [(path, _READ_FILE) for path in (*parts, *DEVICES)]
            + [(path, _READ_FILE | refer) for path in scratch_parents],
        )

    def restrict(self, scratch: Path) -> None:
        every_right = (1 << {1: 13, 2: 14}.get(self._version, 15)) - 1
        handled = struct.pack(
            "QQQ",
            every_right,
            _TCP_BIND_AND_CONNECT if self._version >= 4 else 0,
            _SIGNALS_AND_ABSTRACT_SOCKETS if self._version >= 6 else 0,
        )
        rules = [
            *((root, _READ_FILE | _READ_DIR) for root in self._roots),
            *((device, _FILE_RIGHTS & every_right) for device in DEVICES),
            (scratch, (_FILE_RIGHTS | _READ_DIR | _ORGANISE | _REFER) & every_right),
        ]
        for ruleset in (self._reading, _ruleset(handled, rules)):
            libc.call("syscall", _RESTRICT, ruleset, 0)
            os.close(ruleset)


def _ruleset(handled: bytes, rules: Iterable[tuple[Path, int]]) -> int:
    ruleset = libc.call("syscall", _CREATE, handled, len(handled), 0)
    for path, rights in rules:
        try:
            descriptor = os.open(path, os.O_PATH)
        except (FileNotFoundError, PermissionError):
            continue
        if not stat.S_ISDIR(os.fstat(descriptor).st_mode):
            rights &= _FILE_RIGHTS
        libc.call("syscall", _ADD_RULE, ruleset, 1, struct.pack("=Qi", rights, descriptor), 0)
        os.close(descriptor)
    return ruleset
