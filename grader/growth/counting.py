"""The verdict of the counts: does any one site's certain work outgrow the bound?"""

from grader.core.wire import Site
from grader.growth.finding import Finding
from grader.growth.inputs import Series
from grader.growth.runs import Runs, WrongAtSize, effort, slope
from grader.sandbox.channel import Stopped

# Exponents above the bound. A factor of log n adds about 0.2 at these sizes, and log² n 0.45.
_WORTH_A_LOOK = 0.35
_STEEP = 0.6
_PLAINLY_STEEP = 0.8
# A site that does only a few passes over the data may owe its slope to chance.
_MANY_PASSES = 16
_FEW_PASSES = 2
_FIRST_LOOK_SECONDS = 0.12
_MAX_ITEMS_AT_ONCE = 10_000_000
_CHEAP_SECONDS = 0.5
_AFFORDABLE_SECONDS = 2.5
_FIRST_STEP, _DECIDING_STEP, _LARGE_STEP = 2, 3, 5


def first_step(runs: Runs, series: Series) -> int:
    """The step at which to look first: lower for code that is very slow."""
    runs.sites(series, 0)
    return _FIRST_STEP - (runs.forecast(series, _FIRST_STEP, series.bound) > _FIRST_LOOK_SECONDS)


def by_counts(runs: Runs, series: Series, step: int) -> Finding | None:
    """Nominate sites at `step`, then double n until each is cleared or plainly too steep."""
    suspects = [
        s.id for s in runs.sites(series, step).values() if _stands_out(runs, series, s, step)
    ]
    while suspects:
        trends = [_Trend(runs, series, step, site) for site in suspects]
        trends = [trend for trend in trends if trend.last >= _WORTH_A_LOOK]
        # Even a plain trend is followed while that is cheap, since work in blocks levels off.
        plain = step >= _DECIDING_STEP and any(trend.is_plain for trend in trends)
        budget = _CHEAP_SECONDS if plain else _AFFORDABLE_SECONDS
        fits = all(trend.fits_memory(step + 1) for trend in trends if trend.is_steep)
        guilty = max((t for t in trends if t.is_steep), key=_Trend.blame, default=None)
        suspects = [trend.site.id for trend in trends]
        too_slow = runs.forecast(series, step + 1) > budget or runs.may_overrun(series, step + 1)
        if step >= series.last_step - 1 or too_slow or not fits:
            return guilty.finding() if guilty and guilty.lasts(set(suspects)) else None
        step += 1
        try:
            if suspects:
                runs.sites(series, step)
        except WrongAtSize as wrong:
            # The check fails in any case, and the line tells more than "out of time" does.
            if guilty and isinstance(wrong.fault.outcome, Stopped):
                return guilty.finding()
            raise
    return None


def _stands_out(runs: Runs, series: Series, site: Site, step: int) -> bool:
    if site.work < series.size(step) ** series.bound / 4:
        return False
    earlier = runs.sites(series, step - 2).get(site.id)
    return not earlier or slope(earlier.work, site.work, 2) >= series.bound + _WORTH_A_LOOK


class _Trend:
    """One site over the last two doublings. Its slopes are in excess of the bound."""

    def __init__(self, runs: Runs, series: Series, step: int, site_id: int) -> None:
        self._runs, self._series, self._step = runs, series, step
        found = [runs.sites(series, step - back).get(site_id) for back in (2, 1, 0)]
        first, middle, last = (site.work if site else 0 for site in found)
        self._found = found
        self.last = slope(middle, last) - series.bound
        # A site that has only just begun to run has no trend yet.
        self._before = slope(first, middle) - series.bound if first else 0.0
        self._passes = last / series.size(step) ** series.bound

    @property
    def site(self) -> Site:
        assert self._found[-1]
        return self._found[-1]

    @property
    def is_plain(self) -> bool:
        return min(self.last, self._before) >= _PLAINLY_STEEP and self._passes >= _MANY_PASSES

    @property
    def is_steep(self) -> bool:
        needed = _STEEP if self._passes >= _MANY_PASSES else _PLAINLY_STEEP
        steady = self._before >= _WORTH_A_LOOK and (self.last + self._before) / 2 >= needed
        return steady and self.last >= needed and self._passes >= _FEW_PASSES

    def fits_memory(self, step: int) -> bool:
        if self.site.is_loop or not self.site.hits:
            return True
        exponent = self._series.bound + min(self.last, 2) - self._hits_exponent
        items: float = self.site.work / self.site.hits * 2 ** (exponent * (step - self._step))
        return items <= _MAX_ITEMS_AT_ONCE

    @property
    def _hits_exponent(self) -> float:
        return slope(self._found[1].hits, self.site.hits) if self._found[1] else 0.0

    def blame(self) -> tuple[bool, int, bool, float]:
        """The steepest, then the dearest. A function's first line only echoes its caller's loop."""
        is_entry = self.site.text.startswith(("def ", "lambda"))
        return self.site.place.cell > 0, round(self.last), not is_entry, effort([self.site])

    def lasts(self, suspects: set[int]) -> bool:
        """Whether the site is still busy at a large n, and not just a path for small inputs.

        The call is cut short as soon as the site has shown that.
        """
        series = self._series
        # All the other work might come first, so that is what has to be affordable.
        rest = effort(
            s for s in self._runs.sites(series, self._step).values() if s.id not in suspects
        )
        large = series.last_step - 1
        while large > _LARGE_STEP and (
            rest * 2 ** (series.bound * (large - self._step)) > _AFFORDABLE_SECONDS
            or not self.fits_memory(large)
        ):
            large -= 1
        if self._step >= large:
            return True
        allowed = 2 ** (series.bound * (large - self._step))
        affordable = _AFFORDABLE_SECONDS / 8 / self._runs.forecast(series, self._step)
        limit = self.site.work * min(allowed, max(1.5, affordable))
        try:
            counts = self._runs.count(series, large, watch=self.site.id, max_work=limit)
        except WrongAtSize:
            return True
        return counts is None or counts.cut_short

    def finding(self) -> Finding:
        return Finding(self._series, self._series.bound + self.last, self.site, self._hits_exponent)
