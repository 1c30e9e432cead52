"""Two usual ways to judge growth, each given the exercise's first family of inputs."""

import signal
import time
from contextlib import suppress
from functools import partial

import numpy as np

from grader.checks.suite import Suite
from grader.core.course import bundled_root, load_course
from grader.growth.inputs import all_series

# For each bound: the sizes for big_O, and the size at which the time limit applies.
SIZES = {1: (500, 4000, 8000), 2: (40, 320, 720), 3: (16, 64, 100)}
# The limit is this many times the reference's time, which lets through plain Python loops.
ALLOWANCE = 100
GIVE_UP_SECONDS = 30


def give_up_after(seconds):
    def stop(*_):
        raise TimeoutError

    signal.signal(signal.SIGPROF, stop)
    signal.setitimer(signal.ITIMER_PROF, seconds)


def subjects(path):
    """For each graded function with a bound: the solution, its series, and a maker of inputs."""
    course = load_course(bundled_root())
    suite = Suite(course, course.exercise(path.parent.name), course.private_seed)
    namespace = {"__name__": "__main__"}
    exec(path.read_text(), namespace)
    for graded in suite.growth_points:
        series = all_series(suite, graded)[0]
        yield namespace[graded.task.function], series, partial(case_of_size, series)


def case_of_size(series, n):
    values = series.scaling.families[series.family](int(n), np.random.default_rng(int(n)))
    return series.graded.case({**values, **series.variant})


def big_o_exceeds(path):
    import big_o
    from big_o import complexities

    powers = [complexities.Linear, complexities.Quadratic, complexities.Cubic]
    give_up_after(GIVE_UP_SECONDS)
    with suppress(TimeoutError):
        for function, series, make in subjects(path):
            low, high, _ = SIZES[series.bound]
            run = partial(lambda function, case: case.run(function), function)
            best, _ = big_o.big_o(run, make, min_n=low, max_n=high, n_measures=8)
            too_high = (*powers[series.bound :], complexities.Exponential)
            is_power_law = isinstance(best, complexities.Polynomial)
            if isinstance(best, too_high) or (is_power_law and best.coeff[1] > series.bound + 0.5):
                return True
        return False
    return True


def time_limit_exceeds(path):
    clock = time.process_time
    with suppress(TimeoutError):
        for function, series, make in subjects(path):
            case = make(SIZES[series.bound][2])
            started = clock()
            case.run(series.graded.key.reference)
            give_up_after(ALLOWANCE * (clock() - started))
            case.run(function)
            # The garbage collector's callbacks can swallow the error.
            if not signal.setitimer(signal.ITIMER_PROF, 0)[0]:
                return True
        return False
    return True
