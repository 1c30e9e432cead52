def naive_linkage(distances, method):
    d, n = distances.tolist(), len(distances)
    members, rows = {point: [point] for point in range(n)}, []
    spread = dict.fromkeys(members, 0.0)
    gaps = {(a, b): d[a][b] for a in range(n) for b in range(a)}

    def linked(a, b):
        across = [d[p][q] for p in members[a] for q in members[b]]
        if method == "ward":
            squared = sum(x * x for x in across) / len(across) - spread[a] - spread[b]
            return (2 * len(across) / (len(members[a]) + len(members[b])) * abs(squared)) ** 0.5
        if method == "average":
            return sum(across) / len(across)
        return min(across) if method == "single" else max(across)

    for new in range(n, 2 * n - 1):
        a, b = min(reversed(gaps), key=gaps.get)
        union = members.pop(a) + members.pop(b)
        rows.append([a, b, gaps[a, b], len(union)])
        gaps = {pair: gap for pair, gap in gaps.items() if a not in pair and b not in pair}
        others, members[new] = list(members), union
        spread[new] = sum(d[p][q] ** 2 for p in union for q in union) / (2 * len(union) ** 2)
        gaps.update({(new, other): linked(new, other) for other in others})
    return rows
