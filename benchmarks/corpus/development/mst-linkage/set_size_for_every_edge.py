"""exceeds: the labels are turned into a set again for every one of the n^2 / 2 edges."""


def mst_linkage(distances):
    n = len(distances)
    edges = sorted(
        (x, i, j) for i, row in enumerate(distances.tolist()) for j, x in enumerate(row[:i])
    )
    label = list(range(n))
    rows = []
    for height, i, j in edges:  # costly
        clusters_left = len(set(label))  # costly
        a, b = label[i], label[j]
        if a != b:
            new = 2 * n - clusters_left
            label = [new if c == a or c == b else c for c in label]
            rows.append([a, b, height, label.count(new)])
    return rows
