import numpy as np

from .checks import key
from .solution import ward_update


@key.mistake(
    "applied the formula to unsquared distances",
    caught_by="single points",
    hint="You weight the plain distances. Square all three first, and take the root at the end.",
)
def unsquared(d_ik, d_jk, d_ij, n_i, n_j, n_k):
    return ((n_i + n_k) * d_ik + (n_j + n_k) * d_jk - n_k * d_ij) / (n_i + n_j + n_k)


@key.mistake(
    "took the root without squaring",
    caught_by="single points",
    hint="You take the root, but the distances that go in are not squared yet. Square them.",
)
def root_of_unsquared(d_ik, d_jk, d_ij, n_i, n_j, n_k):
    return np.sqrt(unsquared(d_ik, d_jk, d_ij, n_i, n_j, n_k))


@key.mistake(
    "returned squared distances",
    caught_by="single points",
    hint="Your answers are the squares of the right ones. Take the square root at the end.",
)
def no_root(d_ik, d_jk, d_ij, n_i, n_j, n_k):
    return ward_update(d_ik, d_jk, d_ij, n_i, n_j, n_k) ** 2


@key.mistake(
    "added the d_ij term",
    caught_by="single points",
    hint="You add the term in `d_ij`. It is subtracted.",
)
def added_term(d_ik, d_jk, d_ij, n_i, n_j, n_k):
    return np.sqrt(unsquared(d_ik**2, d_jk**2, -(d_ij**2), n_i, n_j, n_k))


@key.mistake(
    "left out the d_ij term",
    caught_by="single points",
    hint="Your answer does not depend on `d_ij`. The formula has a third term.",
)
def missing_term(d_ik, d_jk, d_ij, n_i, n_j, n_k):
    return ward_update(d_ik, d_jk, 0.0, n_i, n_j, n_k)


@key.mistake(
    "swapped the two sizes",
    caught_by="clusters of unequal size",
    hint="The sizes are crossed: `n_i` goes with `d_ik`, and `n_j` with `d_jk`.",
)
def swapped_sizes(d_ik, d_jk, d_ij, n_i, n_j, n_k):
    return ward_update(d_ik, d_jk, d_ij, n_j, n_i, n_k)


@key.mistake(
    "left n_k out of the denominator",
    caught_by="clusters of unequal size",
    hint="You divide by `n_i + n_j`. The denominator counts all three clusters.",
)
def short_denominator(d_ik, d_jk, d_ij, n_i, n_j, n_k):
    return ward_update(d_ik, d_jk, d_ij, n_i, n_j, n_k) * np.sqrt(1 + n_k / (n_i + n_j))
