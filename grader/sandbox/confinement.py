"""All the layers together: prepared once in the warm parent, applied in each worker."""

import os
from contextlib import suppress
from pathlib import Path

import numpy

from grader.sandbox import paths, privileges
from grader.sandbox.landlock import Landlock
from grader.sandbox.namespaces import View
from grader.sandbox.policy import MAX_DISK_BYTES, MAX_FILES, Policy
from grader.sandbox.seccomp import Seccomp


class Confinement:
    def __init__(self, policy: Policy, wanted: set[str], home: Path, libraries: list[str]) -> None:
        self._policy = policy
        self._view: View | None = None
        self._landlock: Landlock | None = None
        self._seccomp: Seccomp | None = None
        self._limited, self._new_user = "limits" in wanted, "user" in wanted and os.geteuid() == 0
        roots = paths.readable_roots(libraries)
        hidden = paths.hidden_inside(roots, list(policy.secrets))
        scratch_parent = home / "scratch"
        if "namespaces" in wanted:
            with suppress(OSError):
                self._view = View(home / "view", roots, hidden)
                scratch_parent = self._view.scratch_parent
        if "landlock" in wanted:
            with suppress(OSError):
                self._landlock = Landlock(roots, hidden, [scratch_parent])
        if "seccomp" in wanted:
            with suppress(OSError):
                self._seccomp = Seccomp(may_write=self.isolates_files)
        shares_user = not (self._new_user or self._view)
        others = 2 * privileges.tasks_of_this_user() if shares_user else 0
        self._tasks = privileges.MAX_THREADS + others

    @property
    def isolates_files(self) -> bool:
        return bool(self._view or self._landlock)

    @property
    def layers(self) -> list[str]:
        in_force = {
            "limits": self._limited,
            "user": self._new_user,
            "namespaces": self._view,
            "landlock": self._landlock,
            "seccomp": self._seccomp,
        }
        return [name for name, layer in in_force.items() if layer]

    def apply(self, scratch: Path, channel: int) -> None:
        """Confine this process for good, leaving it only the descriptor `channel`."""
        os.setsid()
        if self._view:
            scratch = self._view.enter(MAX_DISK_BYTES, MAX_FILES)
        os.chdir(scratch)
        os.environ.update(HOME=str(scratch), TMPDIR=str(scratch))
        privileges.forbid_new_privileges()
        if self._landlock:
            self._landlock.restrict(scratch)
        if self._new_user or self._view:
            libraries = [os.__file__, numpy.__file__, __file__]
            privileges.leave_root(scratch, libraries if self.isolates_files else [])
        privileges.die_with_parent()
        nowhere = os.open(os.devnull, os.O_RDWR)
        for stream in (0, 1, 2):
            os.dup2(nowhere, stream)
        os.closerange(3, channel)
        os.closerange(channel + 1, 1 << 16)
        if self._limited:
            privileges.limit_resources(self._policy.memory_mb, self._tasks)
        if self._seccomp:
            self._seccomp.restrict()
