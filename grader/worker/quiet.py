"""Making a learner's plots and animations cheap, since nobody is watching."""

import sys
import time
from collections.abc import Iterator
from opcode import opmap
from threading import current_thread, main_thread
from typing import Any

import numpy as np

_LONGEST_PAUSE_SECONDS = 1


class Pauses:
    """In a graded function, a short sleep only paces an animation."""

    def __init__(self) -> None:
        self.skipped = False
        self._sleep = time.sleep
        vars(time)["sleep"] = self.sleep

    def sleep(self, seconds: float) -> None:
        # Another thread that waits in a loop would spin.
        is_pause = self.skipped and current_thread() is main_thread()
        self._sleep(0 if is_pause and seconds <= _LONGEST_PAUSE_SECONDS else seconds)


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

    def __format__(self, specification: str) -> str:
        return ""

    __getitem__ = __setitem__ = __enter__ = __neg__ = __call__
    __add__ = __sub__ = __mul__ = __truediv__ = __call__
    __radd__ = __rsub__ = __rmul__ = __rtruediv__ = __call__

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
