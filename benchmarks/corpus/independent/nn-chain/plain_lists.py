"""within: there are O(n) chain steps and merges, and each walks one list of length n."""

import math


def nn_chain(distances, method):
    n = len(distances)
    d = [[float(x) for x in row] for row in distances]
    size = [1] * n
    stack = []
    found = []
    while len(found) < n - 1:
        if len(stack) == 0:
            for i in range(n):
                if size[i] > 0:
                    stack.append(i)
                    break
        a = stack[-1]
        b = -1
        best = math.inf
        if len(stack) > 1:
            b = stack[-2]
            best = d[a][b]
        for k in range(n):
            if k != a and size[k] > 0 and d[a][k] < best:
                best = d[a][k]
                b = k
        if len(stack) == 1 or b != stack[-2]:
            stack.append(b)
            continue
        stack = stack[:-2]
        found.append([best, a, b])
        for k in range(n):
            if size[k] == 0 or k == a or k == b:
                continue
            if method == "single":
                new = min(d[a][k], d[b][k])
            elif method == "complete":
                new = max(d[a][k], d[b][k])
            elif method == "average":
                new = (size[a] * d[a][k] + size[b] * d[b][k]) / (size[a] + size[b])
            else:
                top = (size[a] + size[k]) * d[a][k] ** 2 + (size[b] + size[k]) * d[b][k] ** 2
                top -= size[k] * best**2
                new = math.sqrt(max(top, 0) / (size[a] + size[b] + size[k]))
            d[a][k] = new
            d[k][a] = new
        size[a] += size[b]
        size[b] = 0

    found.sort(key=lambda m: m[0])
    label = list(range(n))
    answer = []
    for height, a, b in found:
        left = label[a]
        right = label[b]
        for i in range(n):
            if label[i] == left or label[i] == right:
                label[i] = n + len(answer)
        answer.append([left, right, height, label.count(label[a])])
    return answer
