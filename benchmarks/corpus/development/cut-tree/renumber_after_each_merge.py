"""exceeds: after every merge each point looks up its cluster's position with list.index."""


def replay(rows, n):
    owner, current, labels = list(range(n)), list(range(n)), list(range(n))
    for step, row in enumerate(rows):
        pair = int(row[0]), int(row[1])
        current = [c for c in current if c not in pair] + [n + step]
        for p in range(n):  # costly
            if owner[p] in pair:
                owner[p] = n + step
            labels[p] = current.index(owner[p])  # costly
    return labels


def cut_tree(linkage, k):
    n = len(linkage) + 1
    return replay(linkage[: n - k], n)


def cut_height(linkage, height):
    return replay([row for row in linkage if row[2] <= height], len(linkage) + 1)
