"""The verdict of the judge's own clock, which the learner's code cannot reach."""

from contextlib import suppress

from grader.growth.counting import by_counts
from grader.growth.finding import Finding
from grader.growth.inputs import Series
from grader.growth.runs import Runs, WrongAtSize, slope

# Exponents above the bound. Caches alone can make one doubling look a whole power steeper.
_STEEP = 0.7
_OVERWHELMING = 0.8
_LONG_CALL_SECONDS = 0.6
_TOO_SHORT_TO_TELL = 0.003
_PLOTTED_SECONDS = 0.04
# Time this many times over the forecast was spent where the instruments could not see.
_UNEXPLAINED = 4
_SECONDS_PER_INPUT_BYTE = 1e-9


def time_ladder(runs: Runs, series: Series, budget: float, least_step: int) -> int:
    """Time doubling sizes, up to the one forecast to take `budget` seconds. Return its step."""
    top = min(least_step, series.last_step)
    while top < series.last_step - 1 and runs.forecast(series, top + 1, series.bound) <= budget:
        top += 1
    for step in range(max(0, top - 3), top):
        if runs.seconds(series, step) > _LONG_CALL_SECONDS:
            return step
    runs.seconds(series, top)
    return top


def plot_ladder(runs: Runs, series: Series) -> None:
    """Time a solution that has already failed, until the plot shows why or that gets slow."""
    with suppress(WrongAtSize):
        for step in range(1, series.last_step):
            seconds = runs.seconds(series, step)
            if step > 2 and (seconds > _PLOTTED_SECONDS or _steep(runs, series, step, 1)):
                return


def by_timing(runs: Runs, series: Series, step: int) -> Finding | None:
    """Climb on while the times look wrong. One sample may prompt a look, but never decides."""
    try:
        while step >= 2 and (_unexplained(runs, series, step) or _climbs(runs, series, step)):
            if finding := _conviction(runs, series, step):
                return finding
            if step == series.last_step or runs.seconds(series, step) > _LONG_CALL_SECONDS:
                break
            step += 1
    except WrongAtSize as wrong:
        # Whether these sizes are reached depends on the clock, so limits met here do not count.
        if wrong.fault.wrong and _unexplained(runs, series, step - 1):
            raise
    return None


def _climbs(runs: Runs, series: Series, step: int) -> bool:
    """Whether the last two doublings are steep enough to be worth another."""
    if series.bound > 1:
        return _steep(runs, series, step, 2)
    # These inputs are too small for caches to bend their times, so the mean slope will do.
    small, large = runs.seconds(series, step - 2), runs.seconds(series, step)
    return large >= _TOO_SHORT_TO_TELL and slope(small, large, 2) >= series.bound + _STEEP


def _conviction(runs: Runs, series: Series, step: int) -> Finding | None:
    if _unexplained(runs, series, step):
        # Noise on a smaller size would flatten the slope, and those are cheap to time again.
        for smaller in (step - 2, step - 1):
            runs.seconds(series, smaller, repeats=2)
    if runs.seconds(series, step) < 20 * _TOO_SHORT_TO_TELL or not _steep(runs, series, step, 2):
        return None
    affordable = runs.forecast(series, step, series.bound) < _LONG_CALL_SECONDS
    if affordable and (finding := by_counts(runs, series, step)):
        return finding
    repeats = 3 if runs.seconds(series, step) < _LONG_CALL_SECONDS else 2
    if _unexplained(runs, series, step):
        guilty = _steep(runs, series, step, 2, repeats) and _unexplained(runs, series, step)
    else:
        guilty = step >= 3 and _steep(runs, series, step, 3, repeats, _OVERWHELMING)
    if not guilty:
        return None
    return Finding(series, slope(runs.seconds(series, step - 2), runs.seconds(series, step), 2))


def _steep(
    runs: Runs, series: Series, step: int, doublings: int, repeats: int = 1, by: float = _STEEP
) -> bool:
    """Whether each of the last doublings was too steep, and stays so when timed again."""
    if runs.seconds(series, step) < _TOO_SHORT_TO_TELL:
        return False
    for repeat in range(1, repeats + 1):
        times = [runs.seconds(series, s, repeat) for s in range(step - doublings, step + 1)]
        if any(slope(*pair) < series.bound + by for pair in zip(times, times[1:])):
            return False
    return True


def _unexplained(runs: Runs, series: Series, step: int) -> bool:
    seconds = runs.seconds(series, step)
    transfer = len(series.fresh_case(step, 0).payload) * _SECONDS_PER_INPUT_BYTE
    forecast = runs.forecast(series, step, series.bound) + transfer
    return seconds > _TOO_SHORT_TO_TELL + _UNEXPLAINED * forecast
