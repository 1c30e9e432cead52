"""within: O(n^2) heap entries are pushed or popped in all, each at logarithmic cost."""

import heapq


class Clusterer(object):
    def __init__(self, matrix, method):
        self.n = len(matrix)
        self.method = method
        self.dist = {i: dict(enumerate(row)) for i, row in enumerate(matrix.tolist())}
        self.count = {i: 1 for i in self.dist}
        self.level = [0.0] * self.n
        self.history = []
        self.heaps = {}
        for i in self.dist:
            self.buildHeap(i)

    def buildHeap(self, i):
        self.heaps[i] = [(x, j) for j, x in self.dist[i].items() if j != i]
        heapq.heapify(self.heaps[i])

    def getNearest(self, i):
        heap = self.heaps[i]
        while heap[0][1] not in self.count:
            heapq.heappop(heap)
        return heap[0]

    def formula(self, a, b, k):
        x, y = self.dist[a][k], self.dist[b][k]
        p, q, r = self.count[a], self.count[b], self.count[k]
        if self.method == "average":
            return (p * x + q * y) / (p + q)
        if self.method == "ward":
            top = (p + r) * x * x + (q + r) * y * y - r * self.dist[a][b] ** 2
            return (abs(top) / (p + q + r)) ** 0.5
        return min(x, y) if self.method == "single" else max(x, y)

    def merge(self, a, b):
        c = len(self.level)
        self.dist[c] = {k: self.formula(a, b, k) for k in self.count if k not in (a, b)}
        for k, x in self.dist[c].items():
            self.dist[k][c] = x
            heapq.heappush(self.heaps[k], (x, c))
        self.buildHeap(c)
        self.count[c] = self.count.pop(a) + self.count.pop(b)
        self.level.append(max(self.dist[a][b], self.level[a], self.level[b]))
        self.history.append((self.level[c], c, a, b, self.count[c]))
        for old in (a, b):
            del self.heaps[old], self.dist[old]

    def run(self):
        stack = []
        while len(self.count) > 1:
            if not stack:
                stack.append(min(self.count))
            x, j = self.getNearest(stack[-1])
            if len(stack) > 1 and self.dist[stack[-1]][stack[-2]] <= x:
                self.merge(stack.pop(), stack.pop())
            else:
                stack.append(j)
        final, rows = {}, []
        for h, c, a, b, size in sorted(self.history):
            final[c] = self.n + len(rows)
            rows.append([final.get(a, a), final.get(b, b), h, size])
        return rows


def nn_chain(distances, method):
    return Clusterer(distances, method).run()
