"""Filling in a handout, and running a notebook in a real kernel."""

import os
import sys
import tempfile
from typing import Any

import nbformat
from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient

from grader.core.course import Course, Exercise
from grader.core.errors import CourseError
from grader.grading.program import ANSWER

_CELL_SECONDS = 300


def read_handout(course: Course, exercise: Exercise) -> Any:
    return nbformat.read(course.handout(exercise), as_version=4)  # type: ignore[no-untyped-call]


def answered(course: Course, exercise: Exercise, source: str) -> Any:
    """The handout with `source` in place of its stubs."""
    notebook = read_handout(course, exercise)
    stubs = [cell for cell in notebook.cells if ANSWER in cell.metadata.get("tags", ())]
    if not stubs:
        raise CourseError(f"No cell of {course.handout(exercise).name} has the tag {ANSWER!r}.")
    stubs[0].source = source.strip()
    notebook.cells = [cell for cell in notebook.cells if all(cell is not s for s in stubs[1:])]
    return notebook


def to_bytes(notebook: Any) -> bytes:
    return f"{nbformat.writes(notebook)}\n".encode()  # type: ignore[no-untyped-call]


class _ThisPython(KernelSpecManager):
    """Whatever kernels are registered, only this Python is sure to have the grader."""

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        command = [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"]
        return KernelSpec(argv=command, language="python")


def run_in_kernel(course: Course, notebook: Any) -> None:
    """Fill in the notebook's outputs. Raises nbclient's errors."""
    manager = AsyncKernelManager(kernel_spec_manager=_ThisPython())
    with tempfile.TemporaryDirectory() as folder, open(os.devnull, "w") as nowhere:
        client = NotebookClient(notebook, manager, timeout=_CELL_SECONDS, record_timing=False)
        environment = {**os.environ, "GRADE_COURSE": str(course.root)}
        client.execute(cwd=folder, env=environment, stderr=nowhere, cleanup_kc=True)
