"""Noticing when a graded function calls a ready-made answer.

Once the cells have run, each forbidden function gets a gate for its code. So no alias avoids it,
and code that keeps the rule runs at full speed.
"""

import sys
from collections.abc import Callable
from fnmatch import fnmatchcase
from types import FunctionType, ModuleType
from typing import Any

from grader.worker.constants import bind_constants

_GATE = (lambda *args, **kwargs: "gate".__call__(*args, **kwargs)).__code__  # type: ignore[operator]


class Forbidden(BaseException):
    pass


class Guard:
    def __init__(self, forbidden: tuple[str, ...], allowed: tuple[str, ...]) -> None:
        self.broken_rule: int | None = None
        self._forbidden, self._allowed = forbidden, allowed
        self._packages = tuple({pattern.partition(".")[0] for pattern in forbidden})
        self._scanned: set[str] = set()
        self._gated: dict[int, Any] = {}
        self._module_count = 0
        self._inside_allowed = 0

    def rule_for(self, name: str) -> int | None:
        """The index of the forbidden pattern that matches this dotted name."""
        for index, pattern in enumerate(self._forbidden):
            if _matches(name, pattern):
                return index
        return None

    def arm(self, namespace: dict[str, Any]) -> bool:
        """Gate the modules imported since the last time. Say whether there were any."""
        if len(sys.modules) == self._module_count:
            return False
        self._module_count = len(sys.modules)
        gated_before = len(self._gated)
        for name, module in list(sys.modules.items()):
            if name.startswith(self._packages) and name not in self._scanned:
                self._scanned.add(name)
                if any(_matches(name, p) or p.rpartition(".")[0] == name for p in self._forbidden):
                    self._gate_module(name, module)
        for name, value in list(namespace.items()):
            namespace[name] = self._gated.get(id(value), (value,))[0]
        return len(self._gated) > gated_before

    def _gate_module(self, module_name: str, module: ModuleType) -> None:
        for attribute, value in list(vars(module).items()):
            name, home = f"{module_name}.{attribute}", getattr(value, "__module__", None)
            rule = self.rule_for(name)
            if rule is None or not callable(value) or not isinstance(home, str):
                continue
            # What the module merely imported, such as `pdist`, is not its answer.
            is_own = self.rule_for(f"{home}.{attribute}") is not None
            if not is_own and "*" not in self._forbidden[rule]:
                continue
            allowed = any(fnmatchcase(attribute, p.rpartition(".")[2]) for p in self._allowed)
            for member in list(vars(value).values()) if isinstance(value, type) else [value]:
                if id(member) in self._gated:
                    continue
                if isinstance(member, FunctionType) and member.__module__ == home:
                    self._gate_function(member, None if allowed else rule)
                elif member is value:
                    gate = self._gate(value, None if allowed else rule)
                    self._gated[id(value)] = (gate, value)
            if id(value) in self._gated:
                setattr(module, attribute, self._gated[id(value)][0])

    def _gate_function(self, function: FunctionType, rule: int | None) -> None:
        code = function.__code__
        original = FunctionType(
            code, function.__globals__, None, function.__defaults__, function.__closure__
        )
        original.__kwdefaults__ = function.__kwdefaults__
        gate = bind_constants(_GATE, {"gate": self._gate(original, rule)})
        function.__code__ = gate.replace(co_freevars=code.co_freevars)
        self._gated[id(function)] = (function,)

    def _gate(self, original: Callable[..., Any], rule: int | None) -> Callable[..., Any]:
        def gate(*args: Any, **kwargs: Any) -> Any:
            if rule is not None and not self._inside_allowed:
                self.broken_rule = rule
                raise Forbidden
            self._inside_allowed += 1
            try:
                return original(*args, **kwargs)
            finally:
                self._inside_allowed -= 1

        return gate


def _matches(name: str, pattern: str) -> bool:
    return fnmatchcase(name, pattern) or fnmatchcase(name, f"{pattern}.*")
