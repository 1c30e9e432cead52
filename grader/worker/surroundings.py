"""What a graded function could rely on when it was defined, and later cells may have spoilt."""

import builtins
import re
import warnings
from types import ModuleType
from typing import Any

import numpy as np


class Surroundings:
    def __init__(self, namespace: dict[str, Any]) -> None:
        self._namespace, self._then = namespace, dict(namespace)
        self._float_errors: Any = np.geterr()
        self._filters = list(warnings.filters)

    def add(self, names: list[str]) -> None:
        """For helpers and imports that come below the function."""
        for name in names:
            value = self._namespace.get(name)
            if _is_tool(value) and (_is_own(value) or not _is_tool(self._then.get(name))):
                self._then[name] = value

    def restore(self, code: str) -> None:
        """Undo a later `sum = 0` or `from math import sqrt`. Data and later `def`s stand."""
        now = self._namespace
        for name, old in self._then.items():
            is_redefined = _is_tool(now.get(name)) and _is_own(now[name])
            if _is_tool(old) and not is_redefined:
                now[name] = old
        for name in (now.keys() & vars(builtins).keys()) - self._then.keys():
            if not _is_tool(now[name]) and re.search(rf"(?<![\w.]){name}\(", code):
                del now[name]
        np.seterr(**self._float_errors)
        warnings.resetwarnings()
        vars(warnings)["filters"][:] = self._filters


def _is_tool(value: object) -> bool:
    return callable(value) or isinstance(value, ModuleType)


def _is_own(tool: object) -> bool:
    return getattr(tool, "__module__", None) == "__main__"
