import math


def ward_update(d_ik, d_jk, d_ij, n_i, n_j, n_k):
    updated = []
    for to_i, to_j, size in zip(d_ik, d_jk, n_k):
        total = n_i + n_j + size
        alpha_i, alpha_j, beta = (n_i + size) / total, (n_j + size) / total, -size / total
        updated.append(math.sqrt(abs(alpha_i * to_i**2 + alpha_j * to_j**2 + beta * d_ij**2)))
    return updated
