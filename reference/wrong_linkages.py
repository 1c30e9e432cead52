"""Linkage algorithms with room for a mistake, and the mistakes that several exercises share."""

import numpy as np

from .replay import merged_row


class Clusters:
    """Records merges as (point, point, height). `update` stands in for `merged_row`."""

    def __init__(self, distances, method, update=merged_row, infinity=np.inf):
        self.method, self.update, self.infinity = method, update, infinity
        self.d, self.sizes, self.merges = distances.copy(), np.ones(len(distances)), []
        np.fill_diagonal(self.d, infinity)

    def merge(self, *pair):
        d, sizes, (a, b) = self.d, self.sizes, sorted(pair)
        self.merges.append((a, b, d[a, b]))
        row = self.update(self.method, d[a], d[b], d[a, b], sizes[a], sizes[b], sizes)
        d[a] = d[:, a] = np.where(sizes > 0, row, self.infinity)
        d[a, a] = d[b] = d[:, b] = self.infinity
        sizes[a], sizes[b] = sizes[a] + sizes[b], 0


def greedy_merges(distances, method, **faults):
    clusters, n = Clusters(distances, method, **faults), len(distances)
    for _ in range(n - 1):
        clusters.merge(*divmod(int(clusters.d.argmin()), n))
    return clusters.merges


def chain_merges(distances, method):
    clusters, chain = Clusters(distances, method), []
    while len(clusters.merges) < len(distances) - 1:
        chain = chain or [int(np.flatnonzero(clusters.sizes)[0])]
        row = np.where(clusters.sizes > 0, clusters.d[chain[-1]], np.inf)
        if len(chain) > 1 and row[chain[-2]] <= row.min():
            clusters.merge(chain.pop(), chain.pop())
        elif row.argmin() in chain:
            # Without reducibility, the chain can come back to a cluster that is on it.
            chain = chain[-1:]
        else:
            chain.append(int(row.argmin()))
    return clusters.merges


def numbered(merges):
    """The linkage with the merges in the order given."""
    ids, rows = np.arange(len(merges) + 1), []
    for new, (a, b, height) in enumerate(merges, len(ids)):
        members = (ids == ids[a]) | (ids == ids[b])
        rows.append((ids[a], ids[b], height, members.sum()))
        ids[members] = new
    return np.array(rows, dtype=float)


def by_height(merges):
    return sorted(merges, key=lambda merge: merge[2])


def with_update(distances, method, wrong_for, formula):
    update = (lambda _, *step: formula(*step)) if method == wrong_for else merged_row
    return numbered(greedy_merges(distances, method, update=update))


def add_common_mistakes(key):
    @key.mistake(
        "skipped zero distances",
        caught_by="duplicate points",
        hint="You go wrong when two points coincide. Is every 0 taken for the diagonal, or for "
        "a missing distance?",
    )
    def skips_zero(distances, method="single"):
        far = np.where(distances > 0, distances, 2 * distances.max())
        return numbered(greedy_merges(far, method))

    @key.mistake(
        "used a large number as infinity",
        caught_by="very large distances",
        hint="You are right on ordinary distances, and wrong on the same ones scaled up. If a "
        "large number stands for infinity, use `np.inf`.",
    )
    def finite_infinity(distances, method="single"):
        return numbered(greedy_merges(distances, method, infinity=1e6))


def add_average_and_ward_mistakes(key):
    @key.mistake(
        "averaged without the cluster sizes",
        caught_by="clusters of unequal size",
        hint="Your average counts both clusters alike. Weight each distance by its cluster's size.",
    )
    def unweighted_average(distances, method):
        return with_update(distances, method, "average", lambda d_ik, d_jk, *_: (d_ik + d_jk) / 2)

    @key.mistake(
        "applied Ward's formula to unsquared distances",
        caught_by="clusters of unequal size",
        hint="For Ward, you combine plain distances. Square them first, and take the root after.",
    )
    def ward_unsquared(distances, method):
        def formula(d_ik, d_jk, d_ij, n_i, n_j, n_k):
            return ((n_i + n_k) * d_ik + (n_j + n_k) * d_jk - n_k * d_ij) / (n_i + n_j + n_k)

        return with_update(distances, method, "ward", formula)

    @key.mistake(
        "returned squared Ward heights",
        caught_by="two points",
        hint="Your Ward heights are the squares of the right ones. Take the root at the end.",
    )
    def ward_squared_heights(distances, method):
        power = 2 if method == "ward" else 1
        return numbered(greedy_merges(distances, method)) ** [1, 1, power, 1]


def add_sorting_mistakes(key, find_merges):
    """For an algorithm that finds its merges out of order."""

    @key.mistake(
        "left the merges unsorted",
        caught_by="two pairs, the farther one first",
        hint="Your rows are in the order that you found them. Sort by height, then number them.",
    )
    def unsorted(*arguments):
        return numbered(find_merges(*arguments))

    @key.mistake(
        "sorted the rows without renumbering",
        caught_by="large clusters far apart",
        hint="You number the clusters and then sort. Sort first: row i makes cluster n + i.",
    )
    def sorted_after_numbering(*arguments):
        return np.array(by_height(unsorted(*arguments)))

    @key.mistake(
        "sorted the merges unstably",
        caught_by="long runs of equal heights",
        hint="Your heights are right, but merges of equal height get out of order. Pass them to "
        "`to_linkage` as found. A sort of your own must be stable, which `np.argsort` is not by "
        "default, and must go by height alone, without letting rounding errors break ties.",
    )
    def unstable_sort(*arguments):
        return numbered(by_height(find_merges(*arguments)[::-1]))
