def mst_linkage(distances):
    """Kruskal's algorithm, which meets the edges in the order of the linkage."""
    d, n = distances.tolist(), len(distances)
    edges = sorted((d[a][b], -a, -b) for a in range(n) for b in range(a))
    cluster_of, members, rows = list(range(n)), [[point] for point in range(n)], []
    for length, minus_a, minus_b in edges:
        a, b = cluster_of[-minus_a], cluster_of[-minus_b]
        if a != b:
            members.append(members[a] + members[b])
            for point in members[-1]:
                cluster_of[point] = len(members) - 1
            rows.append((a, b, length, len(members[-1])))
    return rows
