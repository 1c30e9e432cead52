import numpy as np

from grader import Task

from .. import update_rules as rules
from ..merge_steps import small_steps, wide_step
from ..point_sets import floats

METHODS = ["single", "complete", "average", "weighted", "ward", "centroid", "median"]

task = Task(
    "lance_williams(d_ik, d_jk, d_ij, n_i, n_j, n_k, method)",
    returns=rules.update_form,
    for_each={"method": METHODS},
)

task.example(
    "three single points",
    d_ik=floats([5]),
    d_jk=floats([3]),
    d_ij=2.0,
    n_i=1,
    n_j=1,
    n_k=np.array([1]),
    expect={
        "single": [3],
        "complete": [5],
        "average": [4],
        "weighted": [4],
        "ward": [4.618802154],
        "centroid": [4],
        "median": [4],
    },
)
task.example(
    "clusters of several sizes",
    d_ik=floats([8, 5]),
    d_jk=floats([6, 7]),
    d_ij=4.0,
    n_i=3,
    n_j=1,
    n_k=np.array([1, 2]),
    expect={
        "single": [6, 5],
        "complete": [8, 7],
        "average": [7.5, 5.5],
        "weighted": [7, 6],
        "ward": [7.899367063, 6.324555320],
        "centroid": [7.348469228, 5.291502622],
        "median": [6.782329983, 5.744562647],
    },
)

task.invariant(
    "only centroid and median can bring a cluster closer",
    inputs=small_steps(),
    examples=15,
    hint="This property, reducibility, is what the nearest-neighbour chain relies on.",
)(rules.is_reducible)
task.invariant(
    "the unit of length does not matter",
    inputs=small_steps(),
    examples=6,
    hint="Plain distances go in, and plain distances come out.",
)(rules.scales_with_the_distances)

task.scales(at_most="n", inputs={"one merge among n other clusters": wide_step}, largest=15360)
