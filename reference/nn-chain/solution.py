import numpy as np


def nn_chain(distances, method):
    # Ward's update is linear in the squared distances, so the table holds those.
    power = 2 if method == "ward" else 1
    table = Table(distances, power)
    sizes, chain, merges = table.sizes, [], []
    while len(merges) < len(distances) - 1:
        if not chain:
            chain.append(int(sizes.argmax()))
        from_a = table.row(chain[-1])
        nearest = int(from_a.argmin())
        # On a tie the previous cluster wins, or the chain could run in a circle.
        if len(chain) == 1 or from_a[nearest] < from_a[chain[-2]]:
            chain.append(nearest)
            continue
        a, b = chain.pop(), chain.pop()
        merges.append((a, b, from_a[b] ** (1 / power)))
        row = merged_distances(method, from_a, table.row(b), from_a[b], sizes[a], sizes[b], sizes)
        table.merge(a, b, row)
    return to_linkage(merges)


def merged_distances(method, d_ik, d_jk, d_ij, n_i, n_j, n_k):
    """From i∪j to every cluster k. For Ward, all the distances are squared."""
    if method == "single":
        return np.minimum(d_ik, d_jk)
    if method == "complete":
        return np.maximum(d_ik, d_jk)
    if method == "average":
        return n_i / (n_i + n_j) * d_ik + n_j / (n_i + n_j) * d_jk
    return ((n_i + n_k) * d_ik + (n_j + n_k) * d_jk - n_k * d_ij) / (n_i + n_j + n_k)


class Table:
    """The distances between clusters, raised to `power`. A cluster is known by one of its points.

    Copying the matrix and rewriting its columns is simpler, but most of the time then goes on
    moving memory. So a row is copied only when it is first needed, into a slot that is used again
    once its cluster has been merged away.
    """

    def __init__(self, distances, power):
        n = len(distances)
        self.distances, self.power = distances, power
        self.sizes = np.ones(n)
        self.barred = np.zeros(n)  # Infinite for the clusters that have been merged away.
        self.rows, self.slot_of, self.free_slots = np.empty((n, n)), {}, []
        self.owners = np.zeros(0, dtype=int)  # The cluster in each slot that has been used.

    def row(self, a):
        """From cluster a to every other; infinite where there is no other cluster."""
        if a not in self.slot_of:
            self.copy_row(a)
        return self.rows[self.slot_of[a]] + self.barred

    def copy_row(self, a):
        row = self.distances[a] ** self.power
        # The matrix is out of date for merged clusters, but their own rows are not.
        row[self.owners] = self.rows[: len(self.owners), a]
        row[a] = np.inf
        if not self.free_slots:
            self.free_slots.append(len(self.owners))
            self.owners = np.append(self.owners, a)
        slot = self.slot_of[a] = self.free_slots.pop()
        self.rows[slot], self.owners[slot] = row, a

    def merge(self, a, b, row):
        """Cluster a takes in cluster b, and has the distances `row` from now on."""
        self.sizes[a] += self.sizes[b]
        self.sizes[b], self.barred[b] = 0, np.inf
        self.free_slots.append(self.slot_of.pop(b))
        self.rows[self.slot_of[a]] = row
        self.rows[: len(self.owners), a] = row[self.owners]
        self.rows[self.slot_of[a], a] = np.inf


def to_linkage(merges):
    """Turn (point, point, height) merges, in any order, into a linkage."""
    n = len(merges) + 1
    parent, size, rows = list(range(2 * n - 1)), [1] * n, []

    def cluster_of(point):
        while parent[point] != point:
            parent[point] = parent[parent[point]]
            point = parent[point]
        return point

    # The sort is stable, so tied merges stay in the order in which they were made. It looks at
    # only 12 digits, so that a rounding error in an update cannot break a tie.
    for i, j, height in sorted(merges, key=lambda merge: float(f"{merge[2]:.12g}")):
        a, b = sorted((cluster_of(i), cluster_of(j)))
        parent[a] = parent[b] = len(size)
        size.append(size[a] + size[b])
        rows.append((a, b, height, size[-1]))
    return np.array(rows, dtype=float)
