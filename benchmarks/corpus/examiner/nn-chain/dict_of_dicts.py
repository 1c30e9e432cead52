"""within: O(n) chain steps, each scans one dictionary row."""


def new_distance(x, y, h, p, q, s, method):
    if method == "ward":
        top = (p + s) * x * x + (q + s) * y * y - s * h * h
        return max(top / (p + q + s), 0.0) ** 0.5
    elif method == "average":
        return (p * x + q * y) / (p + q)
    elif method == "complete":
        return x if x > y else y
    return x if x < y else y


def number_clusters(merges, n):
    owner = list(range(n))
    out = []
    for a, b, h in sorted(merges, key=lambda m: m[2]):
        pair = (owner[a], owner[b])
        fresh = n + len(out)
        owner = [fresh if o in pair else o for o in owner]
        out.append((min(pair), max(pair), h, owner.count(fresh)))
    return out


def nn_chain(distances, method):
    n = len(distances)
    far = {i: {j: float(distances[i][j]) for j in range(n) if j != i} for i in range(n)}
    size = dict.fromkeys(far, 1)
    path, merges = [], []
    while len(far) > 1:
        if not path:
            path.append(min(far))
        a = path[-1]
        b = min(far[a], key=far[a].get)
        if len(path) < 2 or far[a][b] < far[a][path[-2]]:
            path.append(b)
            continue
        a, b = path.pop(), path.pop()
        gone = far.pop(a)
        h = gone.pop(b)
        del far[b][a]
        for k, x in gone.items():
            del far[k][a]
            far[k][b] = far[b][k] = new_distance(x, far[b][k], h, size[a], size[b], size[k], method)
        size[b] += size.pop(a)
        merges.append((a, b, h))
    return number_clusters(merges, n)
