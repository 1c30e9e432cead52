import numpy as np

from ..replay import merged_row
from .checks import key
from .solution import nn_chain, to_linkage


def chain_merges(distances, method, update=merged_row):
    """The merges in the order found, with room for a mistake."""
    d, sizes = distances.copy(), np.ones(len(distances))
    np.fill_diagonal(d, np.inf)
    chain, merges = [], []
    for _ in range(4 * len(d)):
        chain = chain or [int(np.flatnonzero(sizes)[0])]
        a, b = chain[-1], int(d[chain[-1]].argmin())
        if len(chain) == 1 or d[a, b] < d[a, chain[-2]]:
            chain.append(b)
            continue
        a, b = sorted((chain.pop(), chain.pop()))
        merges.append((a, b, d[a, b]))
        row = update(method, d[a], d[b], d[a, b], sizes[a], sizes[b], sizes)
        d[a] = d[:, a] = np.where(sizes > 0, row, np.inf)
        d[a, a] = d[b] = d[:, b] = np.inf
        sizes[a], sizes[b] = sizes[a] + sizes[b], 0
        if len(merges) == len(d) - 1:
            break
    return merges


def with_update(distances, method, wrong_for, formula):
    def update(method, *step):
        return formula(*step) if method == wrong_for else merged_row(method, *step)

    return to_linkage(chain_merges(distances, method, update))


@key.mistake(
    "left the merges unsorted",
    caught_by="two pairs, the farther one first",
    hint="Your rows are in the order that the chain found them. Sort by height, then number them.",
)
def unsorted(distances, method):
    merges = chain_merges(distances, method)
    linkage = to_linkage([(a, b, position) for position, (a, b, _) in enumerate(merges)])
    linkage[:, 2] = [height for _, _, height in merges]
    return linkage


@key.mistake(
    "sorted the rows without renumbering",
    caught_by="clusters of unequal size",
    hint="You number the clusters and then sort the rows. Sort first: row i makes cluster n + i.",
)
def sorted_after_numbering(distances, method):
    linkage = unsorted(distances, method)
    return linkage[np.argsort(linkage[:, 2], kind="stable")]


@key.mistake(
    "applied Ward's formula to unsquared distances",
    caught_by="clusters of unequal size",
    hint="Your Ward update weights plain distances. Square them first, and take the root after.",
)
def ward_unsquared(distances, method):
    def formula(d_ik, d_jk, d_ij, n_i, n_j, n_k):
        return ((n_i + n_k) * d_ik + (n_j + n_k) * d_jk - n_k * d_ij) / (n_i + n_j + n_k)

    return with_update(distances, method, "ward", formula)


@key.mistake(
    "returned squared Ward heights",
    caught_by="two points",
    hint="Your Ward heights are the squares of the right ones. Take the root before you return.",
)
def ward_squared_heights(distances, method):
    return nn_chain(distances, method) ** [1, 1, 2 if method == "ward" else 1, 1]


@key.mistake(
    "averaged without the cluster sizes",
    caught_by="clusters of unequal size",
    hint="Your average counts both clusters alike. Weight each distance by its cluster's size.",
)
def unweighted_average(distances, method):
    return with_update(distances, method, "average", lambda d_ik, d_jk, *_: (d_ik + d_jk) / 2)


@key.mistake(
    "updated the size before the distances",
    caught_by="clusters of unequal size",
    hint="You add the sizes before you update the distances. The formulas need the old sizes.",
)
def size_too_early(distances, method):
    def update(method, d_ik, d_jk, d_ij, n_i, n_j, n_k):
        return merged_row(method, d_ik, d_jk, d_ij, n_i + n_j, n_j, n_k)

    return to_linkage(chain_merges(distances, method, update))


@key.mistake(
    "skipped zero distances",
    caught_by="duplicate points",
    hint="You treat every 0 as the diagonal, so duplicate points never see each other.",
)
def skips_zero(distances, method):
    return to_linkage(chain_merges(np.where(distances > 0, distances, np.inf), method))
