"""within: three nested loops, but only one of them runs over the n points."""


def assign_clusters(points, centroids):
    answer = []
    for i in range(len(points)):
        totals = []
        for j in range(len(centroids)):
            total = 0
            for axis in range(len(points[i])):
                total = total + (points[i][axis] - centroids[j][axis]) ** 2
            totals.append(total)
        answer.append(totals.index(min(totals)))
    return answer
