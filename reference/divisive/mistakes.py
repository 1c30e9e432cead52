import numpy as np

from .checks import key


def diana(distances, k, *, width=np.max, **faults):
    """DIANA, with room for a mistake."""
    labels = np.zeros(len(distances), dtype=int)
    for new in range(1, k):
        clusters = [np.flatnonzero(labels == label) for label in range(new)]
        blocks = [(c, distances[np.ix_(c, c)]) for c in clusters if len(c) > 1]
        members, block = max(blocks, key=lambda pair: width(pair[1]))
        labels[members[splinter(block, **faults)]] = new
    return labels


def splinter(d, *, remoteness=np.sum, left_out=1, pick=np.argmax, moves=lambda excess: excess > 0):
    group = np.arange(len(d)) == remoteness(d, axis=1).argmax()
    while len(rest := np.flatnonzero(~group)) > 1:
        to_rest = d[rest][:, rest].sum(axis=1) / (len(rest) - left_out)
        excess = to_rest - d[rest][:, group].mean(axis=1)
        if not moves(excess.max()):
            break
        group[rest[pick(excess)]] = True
    return group


@key.mistake(
    "split the cluster with the most points",
    caught_by="a small, wide cluster",
    hint="You split a cluster with many points and leave a wider one whole. Go by diameter.",
)
def largest_cluster(distances, k):
    return diana(distances, k, width=len)


@key.mistake(
    "took the mean distance for the diameter",
    caught_by="many splits",
    hint="You compare clusters by their mean distance. The diameter is the largest distance.",
)
def mean_for_diameter(distances, k):
    return diana(distances, k, width=lambda d: d.sum() / (len(d) * (len(d) - 1)))


@key.mistake(
    "started from an end of the diameter",
    caught_by="many splits",
    hint="Your group starts with the point of largest distance. Take the largest mean distance.",
)
def starts_at_farthest_pair(distances, k):
    return diana(distances, k, remoteness=np.max)


@key.mistake(
    "counted the point itself in its mean",
    caught_by="many splits",
    hint="A point's mean distance to the rest includes its 0 to itself. Divide by one fewer.",
)
def counts_itself(distances, k):
    return diana(distances, k, left_out=0)


@key.mistake(
    "moved the first point with a positive excess",
    caught_by="many splits",
    hint="You move the first point whose excess is positive. Move the one whose excess is largest.",
)
def first_positive(distances, k):
    return diana(distances, k, pick=lambda excess: (excess > 0).argmax())


@key.mistake(
    "moved all the points with a positive excess at once",
    caught_by="many splits",
    hint="You move several points in one step. Each move changes the means, so move just one.",
)
def all_at_once(distances, k):
    return diana(distances, k, pick=lambda excess: excess > 0)


@key.mistake(
    "split off single points",
    caught_by="the splinter group",
    hint="Your splinter group never grows beyond its first point. Check the sign of the excess.",
)
def never_grows(distances, k):
    return diana(distances, k, moves=lambda excess: False)


@key.mistake(
    "moved a point whose excess is zero",
    caught_by="an excess of zero",
    hint="You also move a point whose excess is exactly 0. It stays where it is.",
)
def moves_on_zero(distances, k):
    return diana(distances, k, moves=lambda excess: excess >= 0)
