"""within: each min runs over one cluster's dict, and `in` is only asked of dicts."""


def combine(x, y, h, p, q, r, method):
    if method == "single":
        return x if x < y else y
    elif method == "complete":
        return x if x > y else y
    elif method == "average":
        return (p * x + q * y) / (p + q)
    else:
        return (((p + r) * x * x + (q + r) * y * y - r * h * h) / (p + q + r)) ** 0.5


def number_clusters(merges, n):
    name = {p: p for p in range(n)}
    members = {p: {p} for p in range(n)}
    table = []
    for new, (a, b, height) in enumerate(sorted(merges, key=lambda m: m[2]), start=n):
        members[new] = members.pop(name[a]) | members.pop(name[b])
        table.append((name[a], name[b], height, len(members[new])))
        name.update(dict.fromkeys(members[new], new))
    return table


def nn_chain(distances, method):
    n = len(distances)
    graph = {
        i: {j: x for j, x in enumerate(row) if j != i} for i, row in enumerate(distances.tolist())
    }
    weight = dict.fromkeys(graph, 1)
    path, merges = [], []
    while len(graph) > 1:
        path = path or [next(iter(graph))]
        edges = graph[path[-1]]
        closest = min(edges, key=edges.get)
        if len(path) < 2 or edges[closest] < edges[path[-2]]:
            path.append(closest)
            continue
        gone, kept = path.pop(), path.pop()
        del graph[gone]
        h = graph[kept].pop(gone)
        for k in range(n):
            if k in graph and k in graph[kept].keys():
                value = combine(
                    graph[k].pop(gone),
                    graph[k][kept],
                    h,
                    weight[gone],
                    weight[kept],
                    weight[k],
                    method,
                )
                graph[k][kept] = graph[kept][k] = value
        weight[kept] += weight.pop(gone)
        merges.append((gone, kept, h))
    return number_clusters(merges, n)
