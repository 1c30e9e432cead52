from grader import Labels, Task, Wrong

from .. import partitions
from ..distance_matrices import distances_of, scattered_matrices, tied_matrices, with_any_k

task = Task(
    "divisive_clustering(distances, k)",
    returns=lambda distances: Labels((len(distances),)),
    canonical=partitions.as_text,
)

LINE = distances_of([0, 1, 3, 8, 13])

task.example("five points, one split", distances=LINE, k=2, expect=[0, 0, 0, 1, 1])
task.example(
    "five points, two splits",
    distances=LINE,
    k=3,
    expect=[0, 0, 0, 1, 2],
    hint="The widest cluster is split next, whether or not it has the most points.",
)


task.invariant("there are k clusters", inputs=with_any_k(tied_matrices()), examples=20)(
    partitions.has_k_clusters
)


@task.invariant(
    "one more cluster comes from one split", inputs=with_any_k(scattered_matrices(10)), examples=12
)
def one_more_cluster_only_splits(answer, ask, k):
    if k < len(answer):
        (finer,) = ask({"k": k + 1})
        if pair := partitions.parted_pair(finer, answer):
            raise Wrong(
                f"Points {pair[0]} and {pair[1]} are apart for k = {k}, yet together for "
                f"k = {k + 1}."
            )
