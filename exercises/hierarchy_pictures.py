"""The plots in the notebooks on hierarchies."""

from functools import partial
from timeit import timeit

import numpy as np
from matplotlib.colors import to_hex
from scipy.cluster import hierarchy

from .hierarchy_samples import matrix, uniform
from .kmeans_pictures import clusters, colours, panels

_INK, _GREY = "0.2", "0.65"
_MOST_NUMBERED = 20
_PATIENCE_SECONDS = 0.15


def numbered(points, labels=None, *, edges=(), arrows=False, title="", ax=None):
    """A few points as numbered discs. `edges` are pairs of those numbers."""
    ax = ax or panels(1, 5, 4)
    fills = "0.4" if labels is None else colours(labels)
    ax.scatter(*np.transpose(points), s=190, color=fills, zorder=2)
    for number, place in enumerate(points):
        ax.text(*place, number, color="white", weight="bold", ha="center", va="center_baseline")
    style = {"arrowstyle": "->" if arrows else "-", "shrinkA": 7, "shrinkB": 7, "color": _INK}
    for start, end in edges:
        ax.annotate("", points[end], points[start], arrowprops=style)
    room = 0.08 * np.ptp(points)
    ax.update_datalim([np.min(points, axis=0) - room, np.max(points, axis=0) + room])
    ax.set_title(title, fontsize=11)
    ax.set_aspect("equal", adjustable="datalim")


def dendrogram(linkage, labels=None, *, cut=None, title="", ax=None):
    """The tree, with a dashed line at the height `cut`, and its branches coloured by `labels`."""
    ax = ax or panels(1, 5, 4)
    linkage = np.array(linkage, dtype=float)
    inks = [_INK] * (len(linkage) + 1) if labels is None else list(map(to_hex, colours(labels)))
    for a, b in linkage[:, :2].astype(int):
        inks.append(inks[a] if inks[a] == inks[b] else _INK)
    hierarchy.dendrogram(
        linkage, ax=ax, link_color_func=inks.__getitem__, no_labels=len(linkage) >= _MOST_NUMBERED
    )
    ax.set_xlim(np.array([-0.02, 1.02]) * ax.get_xlim()[1])
    for branches in ax.collections:
        branches.set_linewidth(1)
    if cut is not None:
        ax.axhline(cut, color="crimson", linestyle="--", linewidth=1)
    ax.set_ylabel("height")
    ax.set_title(title, fontsize=11)


def criteria(a, b):
    """What each method measures between two clusters."""
    pairs = sorted(((p, q) for p in a for q in b), key=lambda pair: np.hypot(*(pair[0] - pair[1])))
    measured = {
        "single: the nearest pair": pairs[:1],
        "complete: the farthest pair": pairs[-1:],
        "average: all the pairs": pairs,
        "ward: the means, and the sizes": [(a.mean(axis=0), b.mean(axis=0))],
    }
    for ax, (title, lines) in zip(panels(4, 3, 2.6), measured.items()):
        clusters(np.vstack([a, b]), [0] * len(a) + [1] * len(b), title=title, ax=ax)
        for line in lines:
            ax.plot(*np.transpose(line), color=_INK, linewidth=1.5 / len(lines) ** 0.5, zorder=1)
        ax.set(xticks=[], yticks=[])
    ax.scatter(*np.transpose(lines[0]), marker="x", color=_INK)


def one_merge():
    """The three distances that an update is given, and the one that it is to find."""
    ax = panels(1, 5.5, 3.2)
    i, j, k = np.array([[0, 0], [0.4, 2], [5, 1.2]])
    for start, end, name in ((i, k, "d_ik"), (j, k, "d_jk"), (i, j, "d_ij")):
        ax.plot(*np.transpose([start, end]), color=_GREY, zorder=1)
        shift = (-0.45, 0) if name == "d_ij" else (0, 0.2 if name == "d_jk" else -0.3)
        ax.text(*(start + end) / 2 + shift, name, ha="center", family="monospace")
    ax.plot(*np.transpose([(i + j) / 2, k]), "--", color="crimson", zorder=1)
    ax.text(1.6, 1.17, "from the union to k?", color="crimson", ha="center")
    ax.scatter(*np.transpose([i, j, k]), s=[900, 500, 700], color=colours([0, 0, 1]))
    for name, place in zip("ijk", (i, j, k)):
        ax.text(*place, name, color="white", weight="bold", ha="center", va="center")
    ax.set(xlim=(-0.9, 5.6), ylim=(-0.6, 2.5), aspect="equal")
    ax.axis("off")


def after_merge(update, *, title="", ax=None):
    """Two single points, 1 apart, merge. For a third point at each place: how far away are they?

    `update` takes d_ik, d_jk, d_ij, n_i, n_j and n_k.
    """
    ax = ax or panels(1, 5, 4)
    x, y = np.meshgrid(*[np.linspace(-1.9, 1.9, 150)] * 2)
    d_ik, d_jk = np.hypot(x + 0.5, y), np.hypot(x - 0.5, y)
    sizes = np.ones(x.size, dtype=int)
    merged = np.reshape(update(d_ik.ravel(), d_jk.ravel(), 1.0, 1, 1, sizes), x.shape)
    nearer = np.minimum(d_ik, d_jk)
    ax.contourf(x, y, nearer - merged, levels=[1e-6, np.inf], colors=["mistyrose"])
    ax.contourf(x, y, nearer, levels=[0, 1], colors=["0.85"])
    levels = [0.5, 1, 1.5, 2]
    ax.clabel(ax.contour(x, y, merged, levels=levels, colors=_INK, linewidths=0.7), fontsize=8)
    ax.scatter([-0.5, 0.5], [0, 0], color=colours([0, 0]), zorder=3)
    ax.set(aspect="equal", xticks=[], yticks=[])
    ax.set_title(title, fontsize=11)


def _seconds(call):
    """Short timings are noisy, so there the best of three counts."""
    times = [timeit(call, number=1)]
    while len(times) < 3 and sum(times) < _PATIENCE_SECONDS / 3:
        times.append(timeit(call, number=1))
    return min(times)


def race(functions, sizes):
    """Time functions of a distance matrix, by name. Each drops out once it gets slow."""
    ax = panels(1, 6, 4)
    for name, function in functions.items():
        seconds = []
        for n in sizes:
            seconds.append(_seconds(partial(function, matrix(uniform(n)))))
            if seconds[-1] > _PATIENCE_SECONDS and len(seconds) > 1:
                break
        label = f"{name} (last step: {seconds[-1] / seconds[-2]:.1f} times as long)"
        ax.loglog(sizes[: len(seconds)], seconds, "o-", label=label)
    ax.set_xticks(sizes, labels=sizes)
    ax.set_xticks([], minor=True)
    ax.set(xlabel="number of points", ylabel="seconds")
    ax.legend(fontsize=9)
