import numpy as np


def generic_linkage(distances, method):
    n = len(distances)
    table = Table(distances, power=2)
    # No two clusters are closer than the smaller of their two bounds.
    bounds = np.array([distances[a, :a].min(initial=np.inf) for a in range(n)]) ** 2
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
