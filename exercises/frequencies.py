"""Testing a random function by how often things happen, with a known chance of a false alarm.

The bound. Let an event have probability p_i in each of n independent runs, with mean p. By
Hoeffding (1963, theorem 1), the share q of runs in which it happens obeys

    P(n · KL(q ‖ p) >= t) <= 2 exp(-t),

exactly, for every n and p. So among m events, however they depend on each other, the chance that
any reaches t is at most 2 m exp(-t). A test fails only when that is below FALSE_ALARM / 3, and
it looks at most three times. A right function therefore fails one test with probability below
FALSE_ALARM = 1e-7, and an exercise with up to nine such tests less than once in a million.
"""

import math
from itertools import count
from typing import NamedTuple

from grader import Seeded

FALSE_ALARM = 1e-7
LOOKS = (250, 750, 2250)


class Tally(NamedTuple):
    event: str
    seen: int
    runs: int
    probability: float

    @property
    def surprise(self):
        """n · KL(q ‖ p)"""
        p = min(self.probability, 1.0)
        sides = (self.seen, self.runs * p), (self.runs - self.seen, self.runs * (1 - p))
        return sum(seen * math.log(seen / max(due, 1e-300)) for seen, due in sides if seen)

    def __str__(self):
        return (
            f"In {self.seen} of {self.runs} runs, {self.event}. That should happen about "
            f"{self.runs * self.probability:.0f} times."
        )


def chance_of(tallies):
    """At most how likely a right function is to stray as far as in the worst of these."""
    return 2 * len(tallies) * math.exp(-max(tally.surprise for tally in tallies))


def surprise_limit(events):
    """The t at which 2 m exp(-t) is one look's share of FALSE_ALARM."""
    return math.log(2 * events * len(LOOKS) / FALSE_ALARM)


def beyond_chance(tallies):
    return max(tally.surprise for tally in tallies) > surprise_limit(len(tallies))


def sample(ask, tallies_of, first_seed):
    """Answers for ever more seeds, until they are plainly right or wrong, and the worst tally.

    The tally is None unless it is beyond chance. `tallies_of` turns the answers into tallies.
    """
    answers, seeds = [], count(first_seed)
    for runs in LOOKS:
        answers += ask(*({"rng": Seeded(next(seeds))} for _ in range(runs - len(answers))))
        tallies = tallies_of(answers)
        if beyond_chance(tallies):
            return answers, max(tallies, key=lambda tally: tally.surprise)
        if chance_of(tallies) >= 1:
            break
    return answers, None
