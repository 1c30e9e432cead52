"""A board on which a learner places points and watches their own `kmeans` run, step by step."""

from pathlib import Path

import anywidget
import numpy as np
import traitlets

from . import kmeans_samples

# The board's size, as in the view box in kmeans_playground.js.
_BOARD = np.array([16.0, 10.0])
_SAMPLES = {
    "Three blobs": kmeans_samples.three_blobs,
    "Five blobs": kmeans_samples.five_blobs,
    "Stripes": kmeans_samples.stripes,
    "Rings": kmeans_samples.rings,
}


class Playground(anywidget.AnyWidget):
    """With max_iter = 0, `kmeans` is the learner's assignment step; with 1, their update."""

    _esm = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
    _css = Path(__file__).with_suffix(".css").read_text(encoding="utf-8")

    samples = traitlets.List(list(_SAMPLES)).tag(sync=True)
    # One value, so that the browser never draws half of a change.
    scene = traitlets.Dict().tag(sync=True)

    def __init__(self, kmeans):
        super().__init__()
        self._kmeans, self._rng = kmeans, np.random.default_rng()
        self._points, self._start = [], []
        self._restart()
        self.on_msg(self._obey)

    @property
    def points(self):
        """The (n, 2) points on the board."""
        return np.array(self._points, dtype=float).reshape(-1, 2)

    @property
    def centroids(self):
        """The (k, 2) centroids, where they are now."""
        return np.array(self._history[-1], dtype=float).reshape(-1, 2)

    def _obey(self, _widget, message, _buffers):
        match message:
            case {"do": "step"}:
                self._step()
                return
            case {"do": "point", "at": place}:
                self._points.append(place)
            case {"do": "centroid", "at": place}:
                self._start.append(place)
            case {"do": "random centroid"} if self._points:
                self._start.append(self._rng.choice(self.points).tolist())
            case {"do": "sample", "name": name}:
                self._points, self._start = _fitted(_SAMPLES[name]()).tolist(), []
            case {"do": "remove centroids"}:
                self._start = []
            case {"do": "clear"}:
                self._points, self._start = [], []
        self._restart()

    def _restart(self):
        self._history, self._labels = [list(self._start)], []
        if not self._points:
            self._show("Click the board to place points, or load a sample.")
        elif not self._start:
            self._show("Now place centroids: choose Centroids and click, or hold Shift and click.")
        else:
            self._show(f"Ready, with n = {len(self._points)} and k = {len(self._start)}.", "Assign")

    def _step(self):
        try:
            if self.scene["next"] == "Assign":
                self._assign()
            elif self.scene["next"] == "Update":
                self._update()
        except Exception as error:
            # An error in a widget's callback would appear only in Jupyter's log.
            self._show(f"Your kmeans failed here. {type(error).__name__}: {error}")

    def _assign(self):
        _, labels = self._kmeans(self.points, self.centroids, 0)
        before, self._labels = self._labels, [int(label) for label in labels]
        changed = sum(old != new for old, new in zip(before, self._labels))
        if not before:
            self._show("Assign: each point takes the colour of its nearest centroid.", "Update")
        elif changed:
            self._show(f"Assign: {_counted(changed, 'label')} changed.", "Update")
        else:
            updates = _counted(len(self._history) - 1, "update")
            self._show(f"Converged after {updates}: no label changed.")

    def _update(self):
        centroids, _ = self._kmeans(self.points, self.centroids, 1)
        self._history.append(np.asarray_chkfinite(centroids, dtype=float).tolist())
        self._show(f"Update {len(self._history) - 1}: the centroids move to the means.", "Assign")

    def _show(self, status, following=None):
        self.scene = {
            "points": list(self._points),
            "labels": self._labels,
            "history": list(self._history),
            "status": status,
            "next": following,
        }


def _fitted(points):
    """Centred on the board, and as large as fits without stretching."""
    low, high = points.min(axis=0), points.max(axis=0)
    return _BOARD / 2 + (points - (low + high) / 2) * 0.9 * (_BOARD / (high - low)).min()


def _counted(number, noun):
    return f"{number} {noun}{'s' * (number != 1)}"
