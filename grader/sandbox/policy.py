"""What the judge asks of the confinement, and what it turned out to be."""

from pathlib import Path

from msgspec import Struct

LAYERS = frozenset({"limits", "user", "namespaces", "landlock", "seccomp"})
MAX_DISK_BYTES = 64 << 20
MAX_FILES = 1000


class Policy(Struct, frozen=True):
    # Files and folders that must stay unreadable, wherever they are.
    secrets: tuple[Path, ...]
    memory_mb: int


class Report(Struct, frozen=True):
    layers: list[str]
    # For each thing that a canary tried, whether it was stopped.
    stopped: dict[str, bool]
    # Whether a confined process starts, and can still import a module.
    code_runs: bool = True

    @property
    def holds(self) -> bool:
        return "seccomp" in self.layers and self.code_runs and all(self.stopped.values())

    @property
    def advice(self) -> str:
        if not self.layers:
            return "Confinement needs Linux: use a Linux machine, a container or WSL2."
        if "seccomp" not in self.layers:
            return "Install libseccomp (libseccomp2 on Debian and Ubuntu)."
        if not self.code_runs:
            return "Install Python and the grader in a folder that every user can read."
        return (
            "Use Linux 5.13 or later with Landlock on, or allow user namespaces, or run as root "
            "with the course and the submissions in folders of mode 700."
        )
