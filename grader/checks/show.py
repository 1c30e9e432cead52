"""Writing values as Python, for a learner to read or paste."""

from typing import Any

import numpy as np

from grader.core.text import printable
from grader.core.values import Opaque

_MAX_SHOWN = 600
_MAX_PASTED = 20_000


def call_text(function: str, arguments: dict[str, Any]) -> str:
    """A line that repeats the call exactly."""
    text = f"{function}({', '.join(_exact(value) for value in arguments.values())})"
    return text if len(text) <= _MAX_PASTED else ""


def _exact(value: Any) -> str:
    if isinstance(value, np.ndarray):
        return f"np.array({value.tolist()!r})"
    return repr(value.item() if isinstance(value, np.generic) else value)


def brief(value: Any) -> str:
    """A value for reading: rounded, and cut short if long."""
    return printable(_brief(value, 4), _MAX_SHOWN)


def _brief(value: Any, depth: int) -> str:
    if isinstance(value, np.generic) or (isinstance(value, np.ndarray) and not value.ndim):
        value = value.item()
    if isinstance(value, float):
        return f"{value:.7g}"
    if isinstance(value, (list, tuple, np.ndarray)):
        shown = (3, 12, 12, 30)[depth - 1] if depth else 0
        items = [_brief(item, depth - 1) for item in value[:shown]] + ["…"] * (len(value) > shown)
        return ("({})" if isinstance(value, tuple) else "[{}]").format(", ".join(items))
    if isinstance(value, dict):
        pairs = list(value.items())[: 3 * depth]
        items = [f"{_brief(key, 1)}: {_brief(item, depth - 1)}" for key, item in pairs]
        return "{" + ", ".join(items + ["…"] * (len(value) > len(pairs))) + "}"
    return repr(value[:200] if isinstance(value, (str, bytes)) else value)


def kind_of(value: Any) -> str:
    if isinstance(value, Opaque):
        return f"a {value.description}"
    if value is None:
        return "None (is a `return` missing?)"
    if isinstance(value, np.ndarray):
        return f"an array of shape {value.shape}"
    if isinstance(value, (list, tuple)):
        return f"a sequence of {len(value)} item{'s' * (len(value) != 1)}"
    return printable(f"the {type(value).__name__} {brief(value)}", 100)
