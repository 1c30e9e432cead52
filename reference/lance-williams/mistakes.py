import numpy as np

from .checks import key
from .solution import lance_williams

SQUARED = ("ward", "centroid", "median")


@key.mistake(
    "applied the formula to unsquared distances",
    caught_by="single points",
    hint="For Ward, centroid and median, square the three distances first and take the root after.",
)
def unsquared(d_ik, d_jk, d_ij, n_i, n_j, n_k, method):
    power = 2 if method in SQUARED else 1
    roots = [distance ** (1 / power) for distance in (d_ik, d_jk, d_ij)]
    return lance_williams(*roots, n_i, n_j, n_k, method) ** power


@key.mistake(
    "returned squared distances",
    caught_by="single points",
    hint="Some of your answers are the squares of the right ones. Take the root at the end.",
)
def no_root(d_ik, d_jk, d_ij, n_i, n_j, n_k, method):
    return lance_williams(d_ik, d_jk, d_ij, n_i, n_j, n_k, method) ** (1 + (method in SQUARED))


@key.mistake(
    "squared the distances for every method",
    caught_by="single points",
    hint="You average squares. Average and weighted work on the plain distances.",
)
def always_squared(d_ik, d_jk, d_ij, n_i, n_j, n_k, method):
    power = 1 if method in SQUARED else 2
    squares = [distance**power for distance in (d_ik, d_jk, d_ij)]
    return lance_williams(*squares, n_i, n_j, n_k, method) ** (1 / power)


@key.mistake(
    "mixed up average and weighted",
    caught_by="clusters of unequal size",
    hint="Despite the names, it is `average` that weights by size, and `weighted` that does not.",
)
def average_for_weighted(d_ik, d_jk, d_ij, n_i, n_j, n_k, method):
    other = {"average": "weighted", "weighted": "average"}.get(method, method)
    return lance_williams(d_ik, d_jk, d_ij, n_i, n_j, n_k, other)


@key.mistake(
    "mixed up centroid and median",
    caught_by="clusters of unequal size",
    hint="`centroid` weights the two clusters by size. `median` counts them alike.",
)
def centroid_for_median(d_ik, d_jk, d_ij, n_i, n_j, n_k, method):
    other = {"centroid": "median", "median": "centroid"}.get(method, method)
    return lance_williams(d_ik, d_jk, d_ij, n_i, n_j, n_k, other)


@key.mistake(
    "gave γ the wrong sign",
    caught_by="single points",
    hint="Single and complete are exchanged. Single takes the smaller distance, so its γ is -½.",
)
def single_for_complete(d_ik, d_jk, d_ij, n_i, n_j, n_k, method):
    other = {"single": "complete", "complete": "single"}.get(method, method)
    return lance_williams(d_ik, d_jk, d_ij, n_i, n_j, n_k, other)


@key.mistake(
    "left out the absolute value",
    caught_by="clusters of unequal size",
    hint="For single and complete you always return the same argument. γ multiplies |d_ik - d_jk|.",
)
def no_absolute_value(d_ik, d_jk, d_ij, n_i, n_j, n_k, method):
    right = lance_williams(d_ik, d_jk, d_ij, n_i, n_j, n_k, method)
    return {"single": d_jk, "complete": d_ik}.get(method, right)


@key.mistake(
    "swapped the two sizes",
    caught_by="clusters of several sizes",
    hint="The sizes are crossed: `n_i` goes with `d_ik`, and `n_j` with `d_jk`.",
)
def swapped_sizes(d_ik, d_jk, d_ij, n_i, n_j, n_k, method):
    return lance_williams(d_ik, d_jk, d_ij, n_j, n_i, n_k, method)


@key.mistake(
    "did not square the denominator of the centroid's β",
    caught_by="single points",
    hint="Check the centroid's β: its denominator is the square of `n_i + n_j`.",
)
def centroid_denominator(d_ik, d_jk, d_ij, n_i, n_j, n_k, method):
    factor = np.sqrt(n_i + n_j) if method == "centroid" else 1
    return lance_williams(d_ik, d_jk, d_ij * factor, n_i, n_j, n_k, method)
