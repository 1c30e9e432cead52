def divisive_clustering(distances, k):
    d = distances.tolist()

    def mean_to(point, others):
        gaps = [d[point][other] for other in others if other != point]
        return sum(gaps) / len(gaps)

    # Listed backwards, so that every tie goes to the last point.
    clusters = [list(reversed(range(len(d))))]
    while len(clusters) < k:
        divisible = [cluster for cluster in reversed(clusters) if len(cluster) > 1]
        rest = max(divisible, key=lambda cluster: max(d[p][q] for p in cluster for q in cluster))
        scores, group = [mean_to(point, rest) for point in rest], []
        while not group or max(scores, default=0) > 0:
            group.append(rest.pop(scores.index(max(scores))))
            scores = [mean_to(p, rest) - mean_to(p, group) for p in rest if len(rest) > 1]
        clusters.append(group)
    label_of = {point: 10 * i for i, cluster in enumerate(clusters) for point in cluster}
    return [label_of[point] for point in range(len(d))]
