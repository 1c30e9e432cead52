"""Counted and timed calls on growing inputs, each with its answer checked."""

import math
from collections.abc import Iterable
from typing import Any

from grader.checks.case import Case, parameters_of
from grader.checks.judging import Fault, has_the_form, judge
from grader.core.wire import CountedCall, Counts, Site
from grader.growth.inputs import Series
from grader.sandbox.learner import Learner, Outcome

# A large input may take this many times the course's limit for a call.
_PATIENCE = 4

Sites = dict[int, Site]


class WrongAtSize(Exception):
    def __init__(self, series: Series, step: int, fault: Fault, is_public: bool) -> None:
        self.series, self.step, self.fault, self.is_public = series, step, fault, is_public


def effort(sites: Iterable[Site]) -> float:
    """Roughly the seconds that a counted call takes.

    Sizes are chosen by this and not by a clock, so that every run measures the same ones.
    """
    return 1e-9 * sum(
        site.work * site.weight
        if site.is_loop
        else site.hits * site.weight + site.work * site.item_weight
        for site in sites
    )


def slope(small: float, large: float, doublings: float = 1) -> float:
    """The exponent of the growth from one amount to the other."""
    return math.log2(max(large, 1e-9) / max(small, 1e-9)) / doublings


class Runs:
    def __init__(self, learner: Learner) -> None:
        self._learner = learner
        self._limit = _PATIENCE * learner.limits.call_seconds
        self._counted: dict[Series, dict[int, Sites]] = {}
        self._timed: dict[tuple[Series, int], list[float]] = {}
        self._counting_seconds: dict[tuple[Series, int], float] = {}
        self._instruments_work = True

    def sites(self, series: Series, step: int) -> Sites:
        counted = self._counted.setdefault(series, {})
        if step not in counted:
            counts = self.count(series, step)
            counted[step] = {site.id: site for site in counts.sites} if counts else {}
        return counted[step]

    def count(self, series: Series, step: int, **watching: Any) -> Counts | None:
        """None if the code behaves otherwise with the instruments on; only timing is left then."""
        if not self._instruments_work:
            return None
        case, function = series.public_case(step), series.graded.task.function
        request = CountedCall(function, case.payload, **watching)
        before = self._learner.seconds_spent["measuring"]
        outcome, counts = self._learner.counted(request, self._limit)
        self._counting_seconds[series, step] = self._learner.seconds_spent["measuring"] - before
        try:
            if outcome is not None:
                self._verify(series, step, case, outcome)
        except WrongAtSize:
            untouched, _ = self._learner.timed(function, case.payload, self._limit / 2)
            self._verify(series, step, case, untouched)
            self._instruments_work = False
            return None
        return counts

    def may_overrun(self, series: Series, step: int) -> bool:
        """Whether counting at `step` could take code that is within the bound past the limit.

        A forecast can be far too low, and a slow constant must never fail.
        """
        below = self._counting_seconds.get((series, step - 1), 0.0)
        return bool(below * 2 ** (series.bound + 1) > self._limit)

    def forecast(self, series: Series, step: int, exponent: float | None = None) -> float:
        """The effort at `step`, from the largest counted steps below it."""
        counted = self._counted[series]
        known = sorted(s for s in counted if s <= step) or [min(counted)]
        top = effort(counted[known[-1]].values())
        if exponent is None:
            exponent = series.bound + 1
            if len(known) > 1:
                below = effort(counted[known[-2]].values())
                # Growth steepens as the costliest line takes over.
                exponent = min(5, max(1, slope(below, top, known[-1] - known[-2])) + 0.2)
        return float(top * 2 ** (exponent * (step - known[-1])))

    def seconds(self, series: Series, step: int, repeats: int = 1) -> float:
        """The least time of so many calls, each on its own input. Noise only ever adds."""
        times = self._timed.setdefault((series, step), [])
        while len(times) < repeats:
            case, function = series.fresh_case(step, len(times)), series.graded.task.function
            outcome, seconds = self._learner.timed(function, case.payload, self._limit)
            self._verify(series, step, case, outcome)
            times.append(max(seconds, 1e-6))
        return min(times)

    def counted_steps(self, series: Series) -> list[int]:
        return sorted(self._counted[series])

    def timed_steps(self, series: Series) -> list[int]:
        return sorted(step for (one, step), times in self._timed.items() if one is series and times)

    def _verify(self, series: Series, step: int, case: Case, outcome: Outcome) -> None:
        graded, known = series.graded, {"answer", *case.values}
        public = [rule.accepts for rule in graded.task.invariants if rule.accepts]
        public = [accepts for accepts in public if known.issuperset(parameters_of(accepts))]
        for accepts in (has_the_form, *public):
            if fault := judge(self._learner, graded, case, outcome, accepts):
                raise WrongAtSize(series, step, fault, is_public=True)
        # Large inputs have no ties, so comparing is nearly always enough, and is much quicker.
        if graded.key and judge(self._learner, graded, case, outcome, graded.repeats_reference):
            fault = judge(self._learner, graded, case, outcome, graded.accepts)
            if fault:
                raise WrongAtSize(series, step, fault, is_public=False)
