"""Making a learner's plotting cheap, since nobody is watching."""

import sys
from collections.abc import Iterator
from opcode import opmap
from typing import Any

import numpy as np


class Absorber:
    """Stands in for a drawing object: accepts any use and does nothing."""

    used = False

    def __call__(self, *args: Any, **kwargs: Any) -> "Absorber":
        Absorber.used = True
        return self

    def __getattr__(self, name: str) -> "Absorber":
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __iter__(self) -> Iterator["Absorber"]:
        """As many items as `left, right = ...` asks for, or else one."""
        caller = sys._getframe(1)
        operation, count = caller.f_code.co_code[caller.f_lasti : caller.f_lasti + 2]
        return iter([self] * (count if operation == opmap["UNPACK_SEQUENCE"] else 1))

    __getitem__ = __enter__ = __call__

    def __exit__(self, *error: object) -> None:
        return None


def _subplots(nrows: int = 1, ncols: int = 1, squeeze: bool = True, **options: Any) -> Any:
    axes = np.empty((nrows, ncols), dtype=object)
    axes.fill(Absorber())
    return Absorber()(), axes.squeeze()[()] if squeeze else axes


class Plots:
    """Switches pyplot off, so that a function that draws can be called hundreds of times."""

    def __init__(self) -> None:
        self.originals: dict[str, Any] = {}
        self.needed = False

    def mute(self) -> None:
        pyplot = sys.modules.get("matplotlib.pyplot")
        if pyplot is not None and self.needed:
            pyplot.close("all")
        elif pyplot is not None and not self.originals:
            for name, value in list(vars(pyplot).items()):
                if name[0].islower() and getattr(value, "__module__", "") == pyplot.__name__:
                    self.originals[name] = value
                    setattr(pyplot, name, _subplots if name == "subplots" else Absorber())
        Absorber.used = False

    def unmute_if_used(self) -> bool:
        """After an exception: if the stand-ins may be its cause, draw for real from now on."""
        if self.needed or not (Absorber.used and self.originals):
            return False
        self.needed = True
        vars(sys.modules["matplotlib.pyplot"]).update(self.originals, pause=Absorber())
        return True
