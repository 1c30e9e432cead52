"""The plots in the K-Means notebooks."""

import matplotlib.pyplot as plt
import numpy as np

_PALETTE = np.array(plt.get_cmap("tab10").colors)[[0, 1, 2, 4, 3, 9, 6, 8, 5, 7]]
_GREY = "0.55"


def panels(count, width=4.0, height=3.4, rows=1):
    """So many empty plots, side by side."""
    size = width * count, height * rows
    return plt.subplots(rows, count, figsize=size, layout="constrained")[1]


def colours(labels):
    return _PALETTE[np.asarray(labels).astype(int) % len(_PALETTE)]


def clusters(points, labels=None, centroids=None, *, title="", spokes=False, ax=None):
    """Points coloured by label, and centroids as numbered discs. Spokes join the two."""
    ax = ax or panels(1, 5, 4)
    points = np.asarray(points)
    ax.scatter(*points.T, s=14, color=_GREY if labels is None else colours(labels), zorder=2)
    if spokes:
        for point, label in zip(points, labels):
            ends = np.array([point, centroids[int(label)]])
            ax.plot(*ends.T, color=colours(label), linewidth=0.6, alpha=0.5, zorder=1)
    if centroids is not None:
        _discs(ax, np.asarray(centroids))
    ax.set_title(title, fontsize=11)
    ax.set_aspect("equal", adjustable="datalim")


def _discs(ax, centroids):
    fills = colours(range(len(centroids)))
    ax.scatter(*centroids.T, s=170, color=fills, edgecolors="black", linewidths=1.3, zorder=4)
    for j, place in enumerate(centroids):
        ax.text(
            *place, j, color="white", weight="bold", ha="center", va="center_baseline", zorder=5
        )


def territories(assign, centroids, *, title=""):
    """Colour the plane around the centroids by the labels that `assign` gives."""
    low, high = centroids.min(axis=0) - 1.5, centroids.max(axis=0) + 1.5
    x, y = np.meshgrid(*np.linspace(low, high, 160).T)
    labels = assign(np.column_stack([x.ravel(), y.ravel()]), centroids)
    ax = panels(1, 5, 4)
    image = colours(labels).reshape(*x.shape, 3)
    ax.imshow(image, extent=(low[0], high[0], low[1], high[1]), origin="lower", alpha=0.35)
    _discs(ax, centroids)
    ax.set_title(title, fontsize=11)


def contours(points, centroids, *, title=""):
    """One cluster, over the contours of the sum of squared distances from its points."""
    x, y = np.meshgrid(*np.linspace(points.min(axis=0) - 1.5, points.max(axis=0) + 1.5, 80).T)
    ax = panels(1, 5, 4)
    heights = sum((x - across) ** 2 + (y - up) ** 2 for across, up in points)
    ax.clabel(ax.contour(x, y, heights, levels=12, colors=_GREY, linewidths=0.7), fontsize=8)
    clusters(points, np.zeros(len(points)), centroids, title=title, ax=ax)
    ax.set_adjustable("box")


def moves(points, labels, history, *, title="", ax=None):
    """The clusters, with the path of each centroid through `history`, a list of (k, 2) arrays."""
    ax = ax or panels(1, 5, 4)
    history = np.array(history, dtype=float)
    clusters(points, labels, history[-1], title=title, ax=ax)
    for path in history.transpose(1, 0, 2):
        ax.plot(*path.T, "o-", color="black", markerfacecolor="white", markersize=5, zorder=3)


def chances(points, chosen, weights, *, title="", ax=None):
    """The centroids chosen so far, and each point with an area in proportion to its weight."""
    ax = ax or panels(1, 5, 4)
    ax.scatter(*points.T, s=1500 * weights / weights.sum(), color=_GREY, alpha=0.6)
    clusters(np.empty((0, 2)), None, chosen, title=title, ax=ax)


def curve(x, y, *, xlabel, ylabel, title="", marked=None, ax=None):
    """`y` against the whole numbers `x`, with a ring where x is `marked`."""
    ax = ax or panels(1, 5, 3.4)
    ax.plot(x, y, "o-")
    if marked is not None:
        place = marked, y[list(x).index(marked)]
        ax.scatter(*place, s=220, facecolors="none", edgecolors="crimson", linewidths=2, zorder=3)
    ax.xaxis.set_major_locator(plt.MaxNLocator(integer=True))
    ax.set(xlabel=xlabel, ylabel=ylabel)
    ax.set_title(title, fontsize=11)


def elbow_plot(inertias, k, *, title="", ax=None):
    """The inertia for each number of clusters, the line from first to last, and `k` ringed."""
    ax = ax or panels(1, 5, 3.4)
    ks = range(1, len(inertias) + 1)
    ax.plot([ks[0], ks[-1]], [inertias[0], inertias[-1]], "--", color=_GREY)
    curve(ks, inertias, xlabel="k", ylabel="inertia", title=title, marked=k, ax=ax)


def histograms(values_by_name, *, xlabel):
    ax = panels(1, 6.5, 3.2)
    ax.hist(list(values_by_name.values()), bins=20, label=list(values_by_name))
    ax.set(xlabel=xlabel, ylabel="runs")
    ax.legend()


def links(points, labels, i, cluster, *, title="", ax=None):
    """The clusters, with a line from point i to each member of one of them."""
    ax = ax or panels(1, 5, 4)
    clusters(points, labels, title=title, ax=ax)
    for member in points[labels == cluster]:
        ax.plot(*np.array([points[i], member]).T, color=colours(cluster), linewidth=0.8, zorder=1)
    ax.scatter(*points[i], s=130, facecolors="none", edgecolors="black", linewidths=1.5, zorder=3)
