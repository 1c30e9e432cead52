"""Makes a class of distinct notebooks from a real handout: half right, the rest wrong or crashing.

python benchmarks/classes.py kmeans-assign 200 FOLDER
"""

import argparse
import json
import random
import re
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent


class Answer(NamedTuple):
    student: str
    # "right", "wrong" or "crashing".
    kind: str
    # For the handout's answer cell. One for kmeans-assign needs no other cell.
    source: str


_ASSIGN = "import numpy as np\n\n\ndef assign_clusters(points, centroids):\n"
_BROADCAST = """\
    table = ((points[:, None, :] - centroids[None, :, :]) ** 2).sum(axis=2)
    return table.argmin(axis=1)
"""
_NORM = """\
    table = np.linalg.norm(points[:, np.newaxis] - centroids, axis=2)
    return np.argmin(table, axis=1)
"""
_BY_CENTROID = """\
    table = np.empty((len(points), len(centroids)))
    for index, centre in enumerate(centroids):
        table[:, index] = np.sum((points - centre) ** 2, axis=1)
    return table.argmin(axis=1)
"""
_BY_POINT = """\
    found = []
    for point in points:
        table = np.sum((centroids - point) ** 2, axis=1)
        found.append(int(np.argmin(table)))
    return np.array(found)
"""
_LOOPS = """\
    found = []
    centres = centroids.tolist()
    for point in points.tolist():
        best, least = 0, float("inf")
        for index, centre in enumerate(centres):
            gap = sum((a - b) ** 2 for a, b in zip(point, centre)) ** 0.5
            if gap < least:
                best, least = index, gap
        found.append(best)
    return found
"""

_CHAIN = """\
import numpy as np


def joined(method, to_a, to_b, gap, n_a, n_b, n_k):
    if method == "single":
        return np.minimum(to_a, to_b)
    if method == "complete":
        return np.maximum(to_a, to_b)
    if method == "average":
        return (n_a * to_a + n_b * to_b) / (n_a + n_b)
    total = (n_a + n_k) * to_a**2 + (n_b + n_k) * to_b**2 - n_k * gap**2
    return np.sqrt(np.maximum(total / (n_a + n_b + n_k), 0))


def nn_chain(distances, method):
    n = len(distances)
    table = distances.copy()
    np.fill_diagonal(table, np.inf)
    sizes, chain, found = np.ones(n), [], []
    while len(found) < n - 1:
        if not chain:
            chain.append(int(np.flatnonzero(sizes)[0]))
        a = chain[-1]
        b = int(np.argmin(table[a]))
        if len(chain) == 1 or table[a, b] < table[a, chain[-2]]:
            chain.append(b)
            continue
        a, b = chain.pop(), chain.pop()
        gap = table[a, b]
        found.append((a, b, gap))
        table[a] = table[:, a] = joined(method, table[a], table[b], gap, sizes[a], sizes[b], sizes)
        table[a, a] = table[:, b] = np.inf
        sizes[a], sizes[b] = sizes[a] + sizes[b], 0
    return to_linkage(found)
"""


def _edit(source, old, new):
    if old not in source:
        raise ValueError(f"{old!r} is not in the answer")
    return source.replace(old, new)


def _assign(body, old="", new=""):
    return _ASSIGN + _edit(body, old, new)


_STYLES = {
    "kmeans-assign": {
        "right": [_assign(body) for body in (_BROADCAST, _NORM, _BY_CENTROID, _BY_POINT, _LOOPS)],
        "wrong": [
            _assign(_NORM, "axis=2", "ord=1, axis=2"),
            _assign(_BROADCAST, "argmin", "argmax"),
            _assign(_BY_CENTROID, "argmin(axis=1)", "argmin(axis=0)"),
            _assign(_BROADCAST, "argmin", "min"),
            _assign(_LOOPS, "(a - b) ** 2", "abs(a - b)"),
        ],
        "crashing": [
            _assign(_BROADCAST, "points[:, None, :]", "points[:, None, :, 0]"),
            _assign(_BY_POINT, "np.argmin", "np.arg_min"),
            _assign(_LOOPS, "for point in points.tolist():", "for point in points.tolist()"),
            _assign(_BY_CENTROID, "enumerate(centroids)", "enumerate(centers)"),
        ],
    },
    "nn-chain": {
        "right": [
            _CHAIN,
            _edit(_CHAIN, "np.flatnonzero(sizes)[0]", "sizes.argmax()"),
            _edit(
                _CHAIN,
                "int(np.argmin(table[a]))",
                "min(range(n), key=table[a].tolist().__getitem__)",
            ),
            _edit(_CHAIN, "np.argmin(table[a])", "np.where(sizes > 0, table[a], np.inf).argmin()"),
        ],
        "wrong": [
            _edit(_CHAIN, "(n_a * to_a + n_b * to_b) / (n_a + n_b)", "(to_a + to_b) / 2"),
            _edit(_CHAIN, "found.append((a, b, gap))", "found.append((a, b, gap**2))"),
            # Right answers in cubic time: the whole matrix is searched for each merge.
            _edit(
                _CHAIN,
                "np.flatnonzero(sizes)[0]",
                "np.where(sizes[:, None] > 0, table, np.inf).argmin() // n",
            ),
            _edit(_CHAIN, "distances.copy()", "np.where(distances > 0, distances, 1e6)"),
        ],
        "crashing": [
            _edit(_CHAIN, "len(chain) == 1 or ", ""),
            _edit(_CHAIN, "np.fill_diagonal", "np.fill_diag"),
            _edit(_CHAIN, "if not chain:", "if not chain"),
        ],
    },
}
EXERCISES = tuple(_STYLES)
_KINDS = ("right", "wrong", "right", "crashing", "right", "wrong", "right", "wrong")


def answers(exercise_id, count, seed=0):
    """No two have the same code, even without their comments."""
    rng = random.Random(seed)
    made = []
    for number in range(count):
        kind = _KINDS[number % len(_KINDS)]
        source = rng.choice(_STYLES[exercise_id][kind])
        source = re.sub(r"\b(table|found|index|gap)\b", rf"\1_{seed}_{number}", source)
        made.append(Answer(f"student{number:05}", kind, source))
    return made


def notebook(exercise_id, source):
    """The real handout with this answer."""
    handout = json.loads((ROOT / "exercises" / exercise_id / f"{exercise_id}.ipynb").read_bytes())
    cell = next(c for c in handout["cells"] if "answer" in c["metadata"].get("tags", []))
    cell["source"] = source.splitlines(keepends=True)
    return handout


def write_class(folder, exercise_id, count, seed=0):
    """Writes FOLDER/<student>/<exercise>.ipynb, and returns the answers."""
    made = answers(exercise_id, count, seed)
    for answer in made:
        path = Path(folder, answer.student, f"{exercise_id}.ipynb")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(notebook(exercise_id, answer.source), indent=1), "utf-8")
    return made


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("exercise", choices=EXERCISES)
    parser.add_argument("count", type=int)
    parser.add_argument("folder", type=Path)
    options = parser.parse_args()
    write_class(options.folder, options.exercise, options.count)
