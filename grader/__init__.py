"""An autograder for algorithm exercises in Jupyter notebooks.

Notebooks use `check` and `helpers`; exercise authors use the rest. Each name is imported on
first use, so that a command or a worker pays only for what it needs.
"""

from importlib import import_module
from typing import Any

_HOMES = {
    "check": "grader.learning.check_cell",
    "helpers": "grader.learning.check_cell",
    "Task": "grader.checks.task",
    "Key": "grader.checks.key",
    "Wrong": "grader.checks.answers",
    "Numbers": "grader.checks.answers",
    "Labels": "grader.checks.answers",
    "expect_close": "grader.checks.answers",
    "Seeded": "grader.checks.case",
    "Panel": "grader.core.result",
    "Dot": "grader.core.result",
    "Line": "grader.core.result",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'grader' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)
