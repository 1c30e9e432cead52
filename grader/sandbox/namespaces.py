"""Namespaces: a worker sees no network, and a file system that holds only what it may read."""

import os
from pathlib import Path

from grader.sandbox import libc
from grader.sandbox.paths import DEVICES

_NEW_MOUNTS, _NEW_IPC, _NEW_USER, _NEW_NETWORK = 0x20000, 0x8000000, 0x10000000, 0x40000000
_READ_ONLY, _NO_SUID, _NO_DEVICES, _NO_EXEC, _REMOUNT = 1, 2, 4, 8, 32
_BIND, _RECURSIVE, _PRIVATE = 1 << 12, 1 << 14, 1 << 18
_DETACH = 2


def enter_if_possible(mount_point: Path) -> bool:
    """Move this process, which must have one thread, into new namespaces."""
    # Some systems allow the first step and refuse the rest, and there is no way back.
    if (child := os.fork()) == 0:
        try:
            _enter(mount_point)
            os.chroot(mount_point)
            os._exit(0)
        finally:
            os._exit(1)
    if os.waitpid(child, 0)[1] != 0:
        return False
    _enter(mount_point)
    return True


def leave(mount_point: Path) -> None:
    libc.call("umount2", bytes(mount_point), _DETACH)


def _enter(mount_point: Path) -> None:
    user, group = os.geteuid(), os.getegid()
    libc.call("unshare", _NEW_MOUNTS | _NEW_IPC | _NEW_NETWORK | (_NEW_USER if user else 0))
    if user:
        Path("/proc/self/setgroups").write_text("deny")
        Path("/proc/self/uid_map").write_text(f"{user} {user} 1")
        Path("/proc/self/gid_map").write_text(f"{group} {group} 1")
    _mount(None, Path("/"), _RECURSIVE | _PRIVATE)
    _mount_memory(mount_point, "size=1m,mode=755")


class View:
    """The workers' root folder, built on the mount that `enter_if_possible` made."""

    def __init__(self, root: Path, readable: list[Path], hidden: list[Path]) -> None:
        self._root = root
        self.scratch_parent = root / "scratch"
        (self.scratch_parent / "work").mkdir(parents=True)
        for path in (*readable, *DEVICES):
            target = self._inside(path)
            target.parent.mkdir(parents=True, exist_ok=True)
            target.mkdir() if path.is_dir() else target.touch()
            _mount(path, target, _BIND | _RECURSIVE)
            if path not in DEVICES:
                _make_read_only(target)
            # A folder such as /lib is bound under two names, and must be covered under both.
            for secret in (secret for secret in hidden if path.resolve() in secret.parents):
                covered = target / secret.relative_to(path.resolve())
                if secret.is_dir():
                    _mount_memory(covered, "size=4k,mode=0", _READ_ONLY)
                else:
                    _mount(Path(os.devnull), covered, _BIND)
        _make_read_only(root)

    def enter(self, disk_bytes: int, files: int) -> Path:
        """Make the view this process's root, with a scratch folder of its own, and return that."""
        libc.call("unshare", _NEW_MOUNTS)
        _mount_memory(self.scratch_parent / "work", f"size={disk_bytes},nr_inodes={files},mode=777")
        os.chroot(self._root)
        return Path("/scratch/work")

    def _inside(self, path: Path) -> Path:
        return self._root / path.relative_to("/")


def _mount(source: Path | None, target: Path, flags: int) -> None:
    libc.call("mount", source and bytes(source), bytes(target), None, flags, None)


def _mount_memory(target: Path, options: str, flags: int = 0) -> None:
    libc.call("mount", b"tmpfs", bytes(target), b"tmpfs", _NO_SUID | flags, options.encode())


def _make_read_only(target: Path) -> None:
    # In a user namespace, a remount must repeat the restrictions that are already there.
    kept = os.statvfs(target).f_flag & (_NO_SUID | _NO_DEVICES | _NO_EXEC)
    _mount(None, target, _REMOUNT | _BIND | _READ_ONLY | kept)
