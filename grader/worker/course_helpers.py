"""`helpers(name)` in a worker, which cannot read the course and is sent these modules as text."""

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

from grader.worker.quiet import Absorber

_PACKAGE = "course_helpers"


class Helpers:
    """Also the finder and loader of the modules, so that they can import each other."""

    def __init__(self, sources: dict[str, str]) -> None:
        self._sources = {f"{_PACKAGE}.{name}": text for name, text in sources.items()}
        self._sources[_PACKAGE] = ""
        finder: Any = self
        sys.meta_path.append(finder)

    def __call__(self, name: str) -> object:
        try:
            return import_module(f"{_PACKAGE}.{name}")
        except ImportError:
            # A module that draws is not sent.
            return Absorber()()

    def find_spec(self, name: str, *where: object) -> ModuleSpec | None:
        loader: Any = self
        found = name in self._sources
        return ModuleSpec(name, loader, is_package=name == _PACKAGE) if found else None

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        exec(self._sources[module.__name__], vars(module))
