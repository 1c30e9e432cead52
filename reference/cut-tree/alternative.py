def labels_after(rows, n):
    members = {point: [point] for point in range(n)}
    for new, (a, b, *_) in enumerate(rows, n):
        members[new] = members.pop(int(a)) + members.pop(int(b))
    label_of = {point: -cluster for cluster, points in members.items() for point in points}
    return [float(label_of[point]) for point in range(n)]


def cut_tree(linkage, k):
    n = len(linkage) + 1
    return labels_after(linkage.tolist()[: n - k], n)


def cut_height(linkage, height):
    return labels_after([row for row in linkage.tolist() if row[2] <= height], len(linkage) + 1)
