from .. import linkage_rules as rules
from ..distance_matrices import distances_of, random_points, small_matrices, tied_matrices
from ..linkage_tasks import linkage_task

task = linkage_task(
    "generic_linkage(distances, method)", for_each={"method": ["centroid", "median"]}
)

task.example(
    "four points on a line",
    distances=distances_of([0, 2, 7, 20]),
    expect={
        "centroid": [[0, 1, 2, 2], [2, 4, 6, 3], [3, 5, 17, 4]],
        "median": [[0, 1, 2, 2], [2, 4, 6, 3], [3, 5, 16, 4]],
    },
)
INVERTED = [[0, 1, 10, 2], [2, 3, 9, 3]]
task.example(
    "a triangle with an inversion",
    distances=distances_of([[0, 0], [10, 0], [5, 9]]),
    expect={"centroid": INVERTED, "median": INVERTED},
    hint="The second merge is lower than the first, and stays second.",
)

task.invariant("the rows form a tree", inputs=tied_matrices(), examples=15)(rules.is_a_tree)
task.invariant("the closest two points merge first", inputs=small_matrices(), examples=15)(
    rules.starts_with_the_closest_points
)
task.invariant("two points join at their distance", inputs=tied_matrices(), examples=15)(
    rules.pairs_join_at_their_distance
)


def in_four_dimensions(n, rng):
    return {"distances": distances_of(rng.random((n, 4)))}


task.scales(
    at_most="n^2",
    inputs={
        "uniform points in a square": random_points,
        "uniform points in four dimensions": in_four_dimensions,
    },
)
