def coefficients(method, i, j, k):
    return {
        "single": (1 / 2, 1 / 2, 0, -1 / 2),
        "complete": (1 / 2, 1 / 2, 0, 1 / 2),
        "average": (i / (i + j), j / (i + j), 0, 0),
        "weighted": (1 / 2, 1 / 2, 0, 0),
        "ward": ((i + k) / (i + j + k), (j + k) / (i + j + k), -k / (i + j + k), 0),
        "centroid": (i / (i + j), j / (i + j), -i * j / (i + j) ** 2, 0),
        "median": (1 / 2, 1 / 2, -1 / 4, 0),
    }[method]


def lance_williams(d_ik, d_jk, d_ij, n_i, n_j, n_k, method):
    power = 2 if method in ("ward", "centroid", "median") else 1
    updated = []
    for to_i, to_j, size in zip(d_ik.tolist(), d_jk.tolist(), n_k.tolist()):
        x, y, between = to_i**power, to_j**power, float(d_ij) ** power
        alpha_i, alpha_j, beta, gamma = coefficients(method, int(n_i), int(n_j), size)
        total = alpha_i * x + alpha_j * y + beta * between + gamma * abs(x - y)
        updated.append(abs(total) ** (1 / power))
    return updated
