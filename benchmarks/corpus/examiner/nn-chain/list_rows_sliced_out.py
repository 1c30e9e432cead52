"""exceeds: each merge rebuilds every list row by slicing out one column."""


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


def without(seq, i):
    return seq[:i] + seq[i + 1 :]  # costly


def nn_chain(distances, method):
    grid = distances.tolist()
    names = list(range(len(grid)))
    sizes = [1] * len(grid)
    chain, merges = [], []
    while len(names) > 1:
        chain = chain or [0]
        i = chain[-1]
        h, j = min((v, k) for k, v in enumerate(grid[i]) if k != i)
        if len(chain) > 1 and grid[i][chain[-2]] == h:
            j = chain[-2]
            merges.append((names[i], names[j], h))
            grid[j] = [
                new_distance(x, y, h, sizes[i], sizes[j], s, method)
                for x, y, s in zip(grid[i], grid[j], sizes)
            ]
            for k, v in enumerate(grid[j]):
                grid[k][j] = v
            sizes[j] += sizes[i]
            grid = [without(row, i) for row in without(grid, i)]  # costly
            names, sizes = without(names, i), without(sizes, i)
            chain = [c - (c > i) for c in chain[:-2]]
        else:
            chain.append(j)
    return number_clusters(merges, len(distances))
