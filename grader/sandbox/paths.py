"""Which files a worker may read: Python, its libraries, and nothing of the course."""

import importlib.util
import os
import site
import sys
import sysconfig
from collections.abc import Iterator
from pathlib import Path

from grader.core.package import PACKAGE

DEVICES = [Path("/dev", name) for name in ("null", "zero", "urandom")]
_SYSTEM = """
    /lib /lib64 /usr/lib /usr/lib64 /usr/local/lib /usr/share/fonts /usr/share/zoneinfo
    /etc/ld.so.cache /etc/localtime /nix/store
"""
_OTHER_INSTALLS = ("grader/course", "*-packages/grader/course", "python*/*-packages/grader/course")


def library_folders() -> list[str]:
    """Where third-party packages are, including a user's own site-packages."""
    numpy = importlib.util.find_spec("numpy")
    folders = site.getsitepackages() + [entry for entry in sys.path if entry.endswith("-packages")]
    if numpy and numpy.origin:
        folders.append(str(Path(numpy.origin).parent.parent))
    return [folder for folder in dict.fromkeys(folders) if os.path.isdir(folder)]


def readable_roots(libraries: list[str]) -> list[Path]:
    """The outermost readable paths, under both their given and their real names."""
    python = [sysconfig.get_path("stdlib"), os.path.join(sys.base_prefix, "lib"), str(PACKAGE)]
    given = [Path(path) for path in (*_SYSTEM.split(), *python, *libraries) if os.path.exists(path)]
    paths = {*given, *(path.resolve() for path in given)}
    return sorted(path for path in paths if paths.isdisjoint(path.parents))


def hidden_inside(roots: list[Path], secrets: list[Path]) -> list[Path]:
    """The secrets, and any installed course, that lie inside a readable folder."""
    installed = [found for root in roots for glob in _OTHER_INSTALLS for found in root.glob(glob)]
    paths = {path.resolve() for path in (*secrets, *installed, PACKAGE / "course") if path.exists()}
    inside = {path for path in paths if not set(roots).isdisjoint(path.parents)}
    return sorted(path for path in inside if inside.isdisjoint(path.parents))


def without(root: Path, hidden: list[Path]) -> Iterator[Path]:
    """Paths that together cover `root` except for `hidden`."""
    above = {folder for path in hidden for folder in path.parents}
    waiting = [root]
    while waiting:
        if (path := waiting.pop()) in above:
            waiting += [Path(entry) for entry in os.scandir(path) if not entry.is_symlink()]
        elif path not in hidden:
            yield path
