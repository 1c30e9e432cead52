"""within: the loops over cluster pairs and members cover n^2 point pairs per merge."""


def naive_linkage(distances, method):
    d = distances.tolist()
    n = len(d)
    groups, Z = {i: [i] for i in range(n)}, []
    while len(groups) > 1:
        spread = {
            g: sum(d[i][j] ** 2 for i in m for j in m) / (2 * len(m) ** 2)
            for g, m in groups.items()
        }
        best = None
        for a in groups:
            for b in groups:
                if a < b:
                    cross = []
                    for i in groups[a]:
                        for j in groups[b]:
                            cross.append(d[i][j])
                    if method == "ward":
                        gap = sum(c * c for c in cross) / len(cross) - spread[a] - spread[b]
                        h = (
                            2 * len(cross) / (len(groups[a]) + len(groups[b])) * max(gap, 0)
                        ) ** 0.5
                    elif method == "average":
                        h = sum(cross) / len(cross)
                    else:
                        h = min(cross) if method == "single" else max(cross)
                    if best is None or h < best[0]:
                        best = (h, a, b)
        h, a, b = best
        groups[n + len(Z)] = both = groups.pop(a) + groups.pop(b)
        Z.append([a, b, h, len(both)])
    return Z
