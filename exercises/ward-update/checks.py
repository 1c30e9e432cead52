import numpy as np

from grader import Task

from .. import update_rules as rules
from ..merge_steps import small_steps, wide_step
from ..point_sets import floats

task = Task("ward_update(d_ik, d_jk, d_ij, n_i, n_j, n_k)", returns=rules.update_form)

task.example(
    "three single points",
    d_ik=floats([5]),
    d_jk=floats([3]),
    d_ij=2.0,
    n_i=1,
    n_j=1,
    n_k=np.array([1]),
    expect=[4.618802154],
)
task.example(
    "clusters of several sizes",
    d_ik=floats([6, 9, 5]),
    d_jk=floats([7, 8, 5]),
    d_ij=3.0,
    n_i=2,
    n_j=3,
    n_k=np.array([1, 4, 2]),
    expect=[7.011894656, 9.988882709, 5.437961803],
)

task.invariant(
    "merging the closest pair brings nothing closer",
    inputs=small_steps(),
    hint="This property, reducibility, is what the nearest-neighbour chain relies on.",
)(rules.is_reducible)
task.invariant(
    "the unit of length does not matter",
    inputs=small_steps(),
    examples=8,
    hint="Plain distances go in, and plain distances come out.",
)(rules.scales_with_the_distances)

task.scales(at_most="n", inputs={"one merge among n other clusters": wide_step}, largest=15360)
