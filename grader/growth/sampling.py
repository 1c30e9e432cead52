"""Calls of unknown cost: the size of their arguments nominates them, and a stopwatch decides."""

from grader.core.wire import Site
from grader.growth.finding import Finding
from grader.growth.inputs import Series
from grader.growth.runs import Runs, WrongAtSize, effort, slope

_STEEP = 0.55
_AFFORDABLE_SECONDS = 2.5
# Nothing reads memory faster. A quicker call cannot have touched all that it was handed.
_LEAST_NANOSECONDS_PER_ITEM = 0.08
_FIRST_TELLING_STEP = 4
# Below this, cold caches alone can multiply a call's time.
_LEAST_NANOSECONDS = 30_000


def by_sampling(runs: Runs, series: Series, step: int, cleared: set[int]) -> Finding | None:
    """Sites that have been timed once are added to `cleared`, and not timed again."""
    suspects = []
    for site in runs.sites(series, step).values():
        earlier = runs.sites(series, step - 2).get(site.id)
        if site.id in cleared or not earlier or site.guess < 2 * series.size(step) ** series.bound:
            continue
        if slope(earlier.guess, site.guess, 2) >= series.bound + _STEEP:
            suspects.append((site, round(slope(earlier.hits, site.hits, 2))))
    cleared.update(site.id for site, _ in suspects)
    return _Stopwatch(runs, series, suspects).confirm() if suspects else None


class _Stopwatch:
    """Times each suspect's first few hits, so that even a large n costs little."""

    def __init__(self, runs: Runs, series: Series, suspects: list[tuple[Site, int]]) -> None:
        self._runs, self._series = runs, series
        # Each with the exponent of how often it runs.
        self._suspects = suspects
        self._effort = 0.0

    def confirm(self) -> Finding | None:
        series = self._series
        # Most of the time on a tiny input is the call's fixed cost, which would flatten the slope.
        fixed = {site: 0.7 * time for site, (_, time) in self._sample(0).items()}
        # One pass over n items is too brief to time at the usual sizes. Going beyond them is
        # cheap when every suspect runs often, because the call is then soon cut short.
        further = series.bound == 1 and all(hits >= 1 for _, hits in self._suspects)
        top = series.last_step + 3 * further
        for step in range(_FIRST_TELLING_STEP, top + 1):
            samples = self._sample(step)
            is_last = self._effort * 2**series.bound > _AFFORDABLE_SECONDS
            is_last |= self._runs.may_overrun(series, step + 1)
            for site, hits in list(self._suspects):
                items, time = samples[site.id]
                stands_out = time > max(3 * fixed[site.id], _LEAST_NANOSECONDS)
                if time <= _LEAST_NANOSECONDS_PER_ITEM * items or (
                    step >= top - 1 and not stands_out
                ):
                    self._suspects.remove((site, hits))
                elif (
                    stands_out
                    and (step > _FIRST_TELLING_STEP or is_last)
                    and (exponent := self._steep_twice(site, hits, step, fixed[site.id]))
                ):
                    return Finding(series, exponent, site, hits)
            if is_last or not self._suspects:
                break
        return None

    def _steep_twice(self, site: Site, hits: int, step: int, fixed: float) -> float:
        """The lower of two measured exponents, or 0 unless both are too steep."""
        exponents = []
        for _ in range(2):
            small, middle = (self._sample(step - back)[site.id][1] for back in (2, 1))
            items, large = self._sample(step)[site.id]
            exponents.append(hits + slope(max(small - fixed, fixed / 4), large - fixed, 2))
            too_quick = large <= max(_LEAST_NANOSECONDS_PER_ITEM * items, _LEAST_NANOSECONDS)
            steady = 1.2 * small <= middle <= large / 1.5
            if too_quick or not steady or exponents[-1] < self._series.bound + _STEEP:
                return 0.0
        return min(*exponents, self._series.bound + 1)

    def _sample(self, step: int) -> dict[int, tuple[int, int]]:
        """For each suspect, the size and the least time of its largest early hits."""
        ids = tuple(site.id for site, _ in self._suspects)
        try:
            counts = self._runs.count(self._series, step, sample=ids)
        except WrongAtSize:
            if step <= self._series.last_step:
                raise
            counts = None
        sites = counts.sites if counts else []
        self._effort = effort(sites)
        found = dict.fromkeys(ids, (0, 0))
        for site in sites:
            if site.samples:
                largest = max(items for items, _ in site.samples)
                found[site.id] = largest, min(t for n, t in site.samples if n >= largest / 2)
        return found
