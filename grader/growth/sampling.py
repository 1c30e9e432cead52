"""Calls of unknown cost: the size of their arguments nominates them, and a stopwatch decides."""

from grader.core.wire import Site
from grader.growth.finding import Finding
from grader.growth.inputs import Series
from grader.growth.runs import Runs, slope

_STEEP = 0.55
_SAMPLES = 12
_AFFORDABLE_SECONDS = 3.0
# Nothing reads memory faster. A quicker call cannot have touched all that it was handed.
_LEAST_NANOSECONDS_PER_ITEM = 0.08


def by_sampling(runs: Runs, series: Series, step: int, cleared: set[int]) -> Finding | None:
    for site in runs.sites(series, step).values():
        if site.id in cleared or site.guess < 2 * series.size(step) ** series.bound:
            continue
        earlier = runs.sites(series, step - 2).get(site.id)
        if earlier and slope(earlier.guess, site.guess, 2) >= series.bound + _STEEP:
            hits = round(slope(earlier.hits, site.hits, 2))
            if finding := _confirm(runs, series, site, hits):
                return finding
            cleared.add(site.id)
    return None


def _confirm(runs: Runs, series: Series, site: Site, hits: int) -> Finding | None:
    def sample(step: int) -> tuple[int, int]:
        """The size and the least time of the site's largest early hits."""
        counts = runs.count(series, step, watch=site.id, max_samples=_SAMPLES)
        samples = (counts and counts.samples) or [(0, 0)]
        largest = max(items for items, _ in samples)
        return largest, min(time for items, time in samples if items >= largest / 2)

    top = series.last_step
    while top > 4 and runs.forecast(series, top, series.bound) > _AFFORDABLE_SECONDS:
        top -= 1
    # Most of the time on a tiny input is the call's fixed cost, which would flatten the slope.
    fixed = 0.7 * sample(0)[1]

    def exponent(step: int) -> float:
        items, time = sample(step)
        if time <= max(3 * fixed, _LEAST_NANOSECONDS_PER_ITEM * items):
            return 0.0
        return hits + slope(max(sample(step - 2)[1] - fixed, fixed / 4), time - fixed, 2)

    for step in (top - 1, top):
        first = exponent(step)
        if first >= series.bound + _STEEP and (second := exponent(step)) >= series.bound + _STEEP:
            return Finding(series, min(first, second), site, hits)
        if not first:
            break
    return None
