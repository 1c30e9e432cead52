from .. import wrong_linkages as wrong
from ..replay import merged_row
from .checks import key

wrong.add_common_mistakes(key)
wrong.add_average_and_ward_mistakes(key)
wrong.add_sorting_mistakes(key, wrong.chain_merges)


@key.mistake(
    "updated the size before the distances",
    caught_by="clusters of unequal size",
    hint="You add the sizes before you update the distances. The formulas need the old sizes.",
)
def size_too_early(distances, method):
    def update(method, d_ik, d_jk, d_ij, n_i, n_j, n_k):
        return merged_row(method, d_ik, d_jk, d_ij, n_i + n_j, n_j, n_k)

    return wrong.numbered(wrong.greedy_merges(distances, method, update=update))
