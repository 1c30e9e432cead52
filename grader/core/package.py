"""Where this package is, and how another Python process comes to run the same copy."""

import sys
from collections.abc import Sequence
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent.parent
ONE_THREAD = dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"), "1")


def python_command(module: str, call: str, libraries: Sequence[str] = ()) -> list[str]:
    """Runs `module.call`. With `libraries`, those folders replace the user's site-packages."""
    # The folder above the package may be a checkout, so it leaves the path again.
    script = (
        f"import sys; sys.path.insert(0, {str(PACKAGE.parent)!r}); import grader; "
        f"del sys.path[0]; sys.path += [p for p in {libraries!r} if p not in sys.path]; "
        f"import {module}; {module}.{call}"
    )
    return [sys.executable, "-Ps" if libraries else "-P", "-c", script]
