import numpy as np
from hypothesis import strategies as st

from grader import Key

from ...exercises.point_sets import TINY, cloud, dimensions, facing_rows, floats, grid_points
from .runs import any_run
from .solution import kmeans

key = Key(kmeans, accepts=any_run)


def start(points, k, max_iter=30, far=None):
    """From the first k points, and perhaps a `far` group with its centroid already in place."""
    if far is None:
        return {"points": points, "centroids": points[:k].copy(), "max_iter": max_iter}
    centroids = np.vstack([points[:k], np.mean(far, axis=0)])
    return {"points": np.vstack([points, far]), "centroids": centroids, "max_iter": max_iter}


def slope(n):
    """Centroids that start at one end of these points creep along them for many updates."""
    return np.arange(1, n + 1)[:, None] ** 1.1


def one_at_a_time(n):
    """From the first two of these points, each update moves just one point to the first cluster."""
    points, border = [-1.0], -1.0
    for size in range(1, n - 1):
        # The last point will bring the sum to 0, so both means are known already.
        before, border = border, sum(points) * (1 / size - 1 / (n - size)) / 2
        points.append((before + border) / 2)
    return floats([*points, -sum(points)])[:, None]


key.case(
    "cut short by max_iter",
    **start(slope(20), 3, max_iter=4),
    hint="Make exactly max_iter updates, then label the points by the centroids that you return.",
)
key.case(
    "a long run",
    **start(one_at_a_time(110) * [0, -1], 2, max_iter=120),
    hint="Only max_iter limits the number of updates. Centroids can move in any direction.",
)
key.case(
    "one cluster settles early",
    **start(slope(20) * [1, -1], 3, far=[[90, 89], [90, 91]]),
    hint="Go on as long as any label changes, even when some centroid no longer moves.",
)
key.case(
    "clusters that trade points",
    **start(cloud(14, 2, seed=39), 3),
    hint="Compare the labels themselves. Clusters can change and keep their sizes.",
)
key.case(
    "all points start in one cluster",
    points=floats([[100], [101], [102], [110]]),
    centroids=floats([[108], [113]]),
    max_iter=10,
    hint="An update follows the first assignment, whatever it is. An empty cluster can fill later.",
)
key.case(
    "a cluster empties on the way",
    points=floats([[1, 3], [2, 3], [8, 4], [9.5, 4]]),
    centroids=floats([[-2, 3], [4.6, 3], [12, 3], [40, -9]]),
    max_iter=10,
    hint="An empty cluster keeps the centroid that it had just before that update.",
)
key.case(
    "small moves beside a wide cluster",
    **start(slope(20), 3, far=[[8000], [12000]]),
    hint="Stop when the labels stop changing, not when the inertia or the centroids change little.",
)
key.case(
    "very few labels change",
    **start(slope(9), 2, max_iter=3, far=50 + cloud(1100, 1, seed=2)),
    hint="One changed label is reason to go on, however many points there are.",
)
key.case(
    "a tiny move changes a label",
    points=floats([[100], [101], [102.30048], [103], [104]]) * TINY,
    centroids=floats([[101.10096], [103.5008]]) * TINY,
    max_iter=10,
    hint="There is no tolerance: however little the centroids move, a label may change.",
)
key.case(
    "one point and one centroid",
    points=floats([[2, -1]]),
    centroids=floats([[5, 3]]),
    max_iter=3,
    hint="The centroids have shape (k, d) and the labels shape (n,), even when n or k is 1.",
)
key.case(
    "ties, duplicates and zeros",
    points=floats([[0, 0], [0, 0], [6, 0], [4, 0], [9, 9], [9, 9], [9, 6]]),
    centroids=floats([[9, 9], [-1, 1], [4, 0], [4, 0], [8, 0]]),
    max_iter=10,
    hint="A tied point joins any one cluster. Every point counts, even if repeated or all zeros.",
)
key.case(
    "many dimensions",
    **start(cloud(30, 12, seed=3), 4, max_iter=10),
    hint="Use the straight-line distance, and every coordinate.",
)
key.case(
    "hundreds of centroids",
    points=cloud(300, 2, seed=5)[::-15] + cloud(20, 2, seed=6) / 20,
    centroids=cloud(300, 2, seed=5),
    max_iter=2,
    hint="There may be more centroids than points, and more than a small integer type holds.",
)
key.case(
    "very large coordinates",
    **dict(zip(["points", "centroids"], facing_rows(20, 4, seed=6))),
    max_iter=3,
    hint="No fixed number is larger than every distance.",
)
key.case(
    "very small coordinates",
    **start(cloud(40, 2, seed=1) * TINY, 4, max_iter=10),
    hint="Distances and moves that are all tiny still count. Do not round them.",
)


@st.composite
def scattered_runs(draw):
    """Drawn through a seed, so that shrinking cannot pile up more ties than can be followed."""
    n, k, d = draw(st.integers(1, 14)), draw(st.integers(1, 4)), draw(dimensions())
    rows = np.round(10 * cloud(n + k, d, seed=draw(st.integers(0, 9999))), 1)
    return {"points": rows[:n], "centroids": rows[n:], "max_iter": draw(st.integers(0, 6))}


@st.composite
def tied_runs(draw):
    d = draw(dimensions(2))
    points, centroids = draw(grid_points(d, 1, 6, reach=2)), draw(grid_points(d, 1, 3, reach=2))
    return {"points": points, "centroids": centroids, "max_iter": draw(st.integers(0, 4))}


key.agrees_on("the run is Lloyd's, under ties", inputs=tied_runs(), examples=25)
key.agrees_on("the run is Lloyd's", inputs=scattered_runs(), examples=30)
