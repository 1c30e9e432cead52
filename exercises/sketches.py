"""The small pictures on a feedback page."""

import numpy as np

from grader import Dot, Line, Panel, Wrong

from .linkage_rules import is_a_tree


def clusters_panel(title, points, labels, centroids=(), ringed=()):
    """Points by cluster. Of more than two dimensions, the first two are shown."""

    def flat(point):
        return float(point[0]), float(point[1]) if len(point) > 1 else 0.0

    dots = [Dot(*flat(point), int(label)) for point, label in zip(points, labels)]
    dots += [Dot(*flat(centroid), j, "cross", str(j)) for j, centroid in enumerate(centroids)]
    dots += [Dot(*flat(points[i]), shape="ring") for i in ringed]
    spokes = [
        Line([flat(point), flat(centroids[label])], int(label))
        for point, label in zip(points, labels)
        if len(centroids)
    ]
    note = " (first two dimensions)" if np.shape(points)[1] > 2 else ""
    return Panel(title + note, dots, spokes, same_scale=True)


def dendrogram_panel(title, linkage, alert_row=None):
    n = len(linkage) + 1
    children = linkage[:, :2].astype(int).tolist()
    members = [[leaf] for leaf in range(n)]
    for a, b in children:
        members.append(sum(sorted([members[a], members[b]], key=min), []))
    tops = [(float(members[-1].index(leaf)), 0.0) for leaf in range(n)]
    dots = [Dot(*tops[leaf], shape="none", label=str(leaf)) for leaf in range(n)]
    lines = []
    for row, ((a, b), height) in enumerate(zip(children, linkage[:, 2].tolist())):
        left, right = tops[a], tops[b]
        corners = [left, (left[0], height), (right[0], height), right]
        lines.append(Line(corners, alert=bool(row == alert_row)))
        tops.append(((left[0] + right[0]) / 2, height))
        dots.append(Dot(tops[-1][0], height, shape="none", label=f"{height:.3g}"))
    return Panel(title, dots, lines)


def two_dendrograms(answer, expected):
    """The learner's tree, if it is one, with its first differing merge marked."""
    right = [] if expected is None else [dendrogram_panel("A right answer", expected)]
    try:
        is_a_tree(answer)
    except Wrong:
        return right
    differing = (
        [] if expected is None else np.flatnonzero(~np.isclose(answer[:, 2], expected[:, 2]))
    )
    return [dendrogram_panel("Yours", answer, next(iter(differing), None)), *right]


def cut_panels(answer, linkage):
    """The tree, with its leaves coloured by the learner's labels."""
    tree = dendrogram_panel("Your labels on the tree", linkage)
    colours = np.unique(answer, return_inverse=True)[1].tolist()
    leaves = [Dot(dot.x, dot.y, colour) for dot, colour in zip(tree.dots, colours)]
    return [Panel(tree.title, leaves + tree.dots, tree.lines)]
