"""The public checks that the exercises which return a linkage share."""

from grader import Task

from . import linkage_rules as rules
from .distance_matrices import distances_of, small_matrices, tied_matrices
from .sketches import two_dendrograms


def linkage_task(signature, **options):
    return Task(
        signature,
        returns=rules.linkage_form,
        canonical=rules.smaller_id_first,
        draw=two_dendrograms,
        **options,
    )


def four_method_task(signature):
    task = linkage_task(signature, for_each={"method": ["single", "complete", "average", "ward"]})
    task.example(
        "three points on a line",
        distances=distances_of([0, 1, 4]),
        expect={
            "single": [[0, 1, 1, 2], [2, 3, 3, 3]],
            "complete": [[0, 1, 1, 2], [2, 3, 4, 3]],
            "average": [[0, 1, 1, 2], [2, 3, 3.5, 3]],
            "ward": [[0, 1, 1, 2], [2, 3, 4.041451884, 3]],
        },
    )
    return task


def add_invariants(task, pair_examples=12):
    """For a linkage without inversions."""
    task.invariant("the rows form a tree", inputs=tied_matrices(), examples=12)(rules.is_a_tree)
    task.invariant("heights never fall", inputs=small_matrices(), examples=12)(
        rules.heights_never_fall
    )
    task.invariant(
        "two points join at their distance", inputs=tied_matrices(), examples=pair_examples
    )(rules.pairs_join_at_their_distance)
