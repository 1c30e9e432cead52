"""Inputs of growing size, kept for the next learner as far as memory allows."""

import math
import random
from collections import OrderedDict
from typing import Any

import numpy as np
from msgspec import Struct

from grader.checks.case import Case
from grader.checks.suite import Graded, Suite, variant_name
from grader.checks.task import Scaling

_MAX_KEPT_BYTES = 40 << 20
_kept: OrderedDict[object, Case] = OrderedDict()


class Series(Struct, eq=False):
    """One family of inputs for one variant. Step s has size `smallest` · 2^s."""

    suite: Suite
    graded: Graded
    scaling: Scaling
    family: str
    variant: dict[str, Any]
    _reference_seconds: dict[int, float] = {}

    @property
    def description(self) -> str:
        return self.family + (f" ({variant_name(self.variant)})" if self.variant else "")

    @property
    def bound(self) -> int:
        return self.scaling.exponent

    @property
    def last_step(self) -> int:
        return int(math.log2(self.scaling.largest / self.scaling.smallest))

    def size(self, step: int) -> int:
        return math.ceil(self.scaling.smallest * 2.0**step)

    def public_case(self, step: int) -> Case:
        """The same in a learner's kit and in the final grade."""
        return self._case(step, self.suite.public_seed)

    def fresh_case(self, step: int, repeat: int) -> Case:
        """One that the learner's code cannot have met before."""
        return self._case(step, f"{self.suite.private_seed} timing {repeat}")

    def reference_seconds(self, step: int) -> float | None:
        if self.graded.key and step not in self._reference_seconds:
            case, reference = self.fresh_case(step, 0), self.graded.key.reference
            if reference not in case.seconds:
                case.run(reference)
            self._reference_seconds[step] = case.seconds[reference]
        return self._reference_seconds.get(step)

    def _case(self, step: int, seed: str) -> Case:
        key = (self, step, seed)
        if key in _kept:
            _kept.move_to_end(key)
            return _kept[key]
        entropy = random.Random(f"{seed} {self.family} {step}").getrandbits(128)
        values = self.scaling.families[self.family](self.size(step), np.random.default_rng(entropy))
        case = _kept[key] = self.graded.case({**values, **self.variant})
        while sum(len(kept.payload) for kept in _kept.values()) > _MAX_KEPT_BYTES:
            _kept.popitem(last=False)
        return case


def all_series(suite: Suite, graded: Graded) -> list[Series]:
    scaling = graded.task.scaling
    assert scaling
    return [
        Series(suite, graded, scaling, family, variant)
        for family in scaling.families
        for variant in graded.task.variants()
    ]


def covering(series: list[Series]) -> list[Series]:
    """A few series that between them have every family and every variant."""
    families = len({one.family for one in series})
    variants = len(series) // families
    picks = range(max(families, variants))
    return [series[i % families * variants + i % variants] for i in picks]
