from collections import Counter

import numpy as np
from hypothesis import strategies as st

from grader import Numbers, Seeded, Task, Wrong

from ..frequencies import Tally, sample
from ..picks import are_different_points, rows_picked
from ..point_sets import cloud, dimensions, floats, grid_points

task = Task(
    "kmeans_plusplus(points, k, rng)",
    returns=lambda points, k: Numbers((k, points.shape[1])),
    canonical=lambda centroids: floats(sorted(centroids.tolist())),
)

task.example(
    "as many centroids as points, in any order",
    points=floats([[0, 0], [1, 5], [4, 2]]),
    k=3,
    rng=Seeded(1),
    expect=[[0, 0], [1, 5], [4, 2]],
)
task.example(
    "copies of a chosen point have no chance",
    points=floats([[2, 2, 1]] * 7 + [[9, 0, 3]]),
    k=2,
    rng=Seeded(2),
    expect=[[2, 2, 1], [9, 0, 3]],
)


@st.composite
def small_draws(draw):
    points = draw(grid_points(draw(dimensions()), 1, 7, reach=4))
    k = draw(st.integers(1, len(set(map(tuple, points)))))
    return {"points": points, "k": k, "rng": Seeded(draw(st.integers(0, 999)))}


task.invariant("the centroids are k different points", inputs=small_draws())(are_different_points)


@task.invariant(
    "all the randomness comes from rng",
    inputs=st.just({"points": cloud(8, 2, seed=1).round(1), "k": 4, "rng": Seeded(0)}),
    examples=1,
)
def follows_rng(points, ask):
    seeds = [{"rng": Seeded(seed)} for seed in range(30)]
    first, again = (rows_picked(ask(*seeds), points) for _ in range(2))
    for seed, (rows, rows_again) in enumerate(zip(first, again)):
        if rows != rows_again:
            raise Wrong(
                f"Given np.random.default_rng({seed}) twice, you picked the rows {rows} and then "
                f"{rows_again}. Equal generators must give equal answers.",
                mistake="global_randomness",
            )
    if all(rows == first[0] for rows in first):
        raise Wrong(f"With {len(seeds)} different generators, you always picked rows {first[0]}.")


# The notebook works these out by hand: the chance of each first and second row.
CHANCES = {
    (0, 1): 1 / 30,
    (0, 2): 9 / 30,
    (1, 0): 1 / 15,
    (1, 2): 4 / 15,
    (2, 0): 9 / 39,
    (2, 1): 4 / 39,
}


@task.invariant(
    "the draws follow the table in the notebook",
    inputs=st.just({"points": floats([[0], [1], [3]]), "k": 2, "rng": Seeded(0)}),
    examples=1,
)
def follows_the_table(points, ask):
    def tallies_of(answers):
        pairs = Counter(map(tuple, rows_picked(answers, points)))
        firsts, runs = Counter(first for first, _ in pairs.elements()), len(answers)
        tallies = [Tally(f"you first drew {points[i]}", firsts[i], runs, 1 / 3) for i in range(3)]
        for i, j in np.ndindex(3, 3):
            event = f"you drew {points[i]} and then {points[j]}"
            tallies.append(Tally(event, pairs[i, j], runs, CHANCES.get((i, j), 0)))
        return tallies

    _, stray = sample(ask, tallies_of, first_seed=100)
    if stray:
        raise Wrong(str(stray))


def scattered(n, rng):
    return {"points": rng.normal(size=(n, 2)), "k": 5, "rng": Seeded(int(rng.integers(2**32)))}


task.scales(at_most="n", inputs={"random points with k = 5": scattered}, largest=15360)
