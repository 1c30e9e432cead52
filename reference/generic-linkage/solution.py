import numpy as np


def generic_linkage(distances, method):
    n = len(distances)
    table = Table(distances, power=2)
    # No two clusters are closer than the smaller of their two bounds.
    bounds = np.zeros(n)
    sizes, ids, rows = table.sizes, list(range(n)), []
    while len(rows) < n - 1:
        a = int(bounds.argmin())
        from_a = table.row(a)
        b = int(from_a.argmin())
        if from_a[b] > bounds[a]:
            bounds[a] = from_a[b]
            continue
        rows.append((*sorted((ids[a], ids[b])), np.sqrt(from_a[b]), sizes[a] + sizes[b]))
        # The new centre lies on the line between the two old ones.
        share = sizes[a] / (sizes[a] + sizes[b]) if method == "centroid" else 0.5
        row = share * from_a + (1 - share) * table.row(b) - share * (1 - share) * from_a[b]
        table.merge(a, b, row)
        ids[a] = n + len(rows) - 1
        bounds[a], bounds[b] = row.min(), np.inf
    return np.array(rows)


class Table:
    """The distances between clusters, raised to `power`. A cluster is known by one of its points.

    Copying the matrix and rewriting its columns is simpler, but most of the time then goes on
    moving memory. So single points keep reading the matrix, and only merged clusters get a row.
    """

    def __init__(self, distances, power):
        n = len(distances)
        self.distances, self.power = distances, power
        self.sizes = np.ones(n)
        self.barred = np.zeros(n)  # Infinite for the clusters that have been merged away.
        self.merged = np.flatnonzero(self.sizes > 1)
        self.rows, self.slot = np.empty((n // 2, n)), np.zeros(n, dtype=int)
        self.free_slots = list(reversed(range(n // 2)))

    def row(self, a):
        """From cluster a to every other; infinite where there is no other cluster."""
        if self.sizes[a] > 1:
            row = self.rows[self.slot[a]] + self.barred
        else:
            row = self.distances[a] ** self.power + self.barred
            row[self.merged] = self.rows[:, a][self.slot[self.merged]]
        row[a] = np.inf
        return row

    def merge(self, a, b, row):
        """Cluster a takes in cluster b, and has the distances `row` from now on."""
        self.free_slots += [self.slot[c] for c in (a, b) if self.sizes[c] > 1]
        self.slot[a] = self.free_slots.pop()
        self.sizes[a] += self.sizes[b]
        self.sizes[b], self.barred[b] = 0, np.inf
        self.merged = np.flatnonzero(self.sizes > 1)
        self.rows[self.slot[a]] = row
        self.rows[:, a][self.slot[self.merged]] = row[self.merged]
