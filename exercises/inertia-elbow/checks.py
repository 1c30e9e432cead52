import numpy as np
from hypothesis import strategies as st

from grader import Dot, Labels, Line, Numbers, Panel, Task, Wrong

from ..labelled_points import four_clusters, small_clusterings
from ..point_sets import floats, scale_of
from ..sketches import clusters_panel

inertia = Task(
    "inertia(points, labels, centroids)",
    returns=lambda: Numbers(),
    draw=lambda points, labels, centroids: [clusters_panel("The input", points, labels, centroids)],
)

inertia.example(
    "two clusters",
    points=floats([[0, 0], [2, 4], [7, 1], [9, 1]]),
    labels=np.array([0, 0, 1, 1]),
    centroids=floats([[1, 2], [8, 1]]),
    expect=12,
)
inertia.example(
    "a label that is not the nearest",
    points=floats([[0, 0, 1], [1, 0, 0], [5, 0, 2]]),
    labels=np.array([0, 1, 1]),
    centroids=floats([[0, 0, 0], [5, 0, 0]]),
    expect=21,
)


@inertia.invariant("it grows with the square of the scale", inputs=small_clusterings(), examples=15)
def is_quadratic(answer, points, centroids, ask):
    (tripled,) = ask({"points": 3 * points, "centroids": 3 * centroids})
    if abs(tripled / 9 - answer) > 2e-6 * max(abs(answer), scale_of(points, centroids) ** 2):
        raise Wrong(
            f"You return {answer:.7g}, and {tripled:.7g} when every coordinate is tripled. That "
            "should give 9 times as much."
        )


inertia.scales(at_most="n", inputs={"random points in 4 clusters": four_clusters}, largest=15360)


def draw_curve(answer, inertias):
    places = list(enumerate(inertias.tolist(), 1))
    dots = [Dot(float(k), value, 0, label=str(k)) for k, value in places]
    dots += [Dot(float(k), value, shape="ring") for k, value in places if k == answer]
    lines = [Line(places, 0), Line([places[0], places[-1]])]
    return [Panel("Inertia by k, with your answer ringed", dots, lines)]


elbow = Task("elbow(inertias)", returns=lambda: Labels(), draw=draw_curve)

elbow.example("a clear bend", inertias=floats([100, 55, 20, 14, 10, 5]), expect=3)
elbow.example("three values", inertias=floats([9, 2, 1]), expect=2)


@st.composite
def two_straight_pieces(draw):
    steep, gentle = draw(st.integers(1, 5)), draw(st.integers(1, 5))
    drops = [draw(st.integers(4, 20))] * steep + [draw(st.integers(0, 3))] * gentle
    return {"inertias": floats(sum(drops) + 1 - np.cumsum([0, *drops])), "corner": steep + 1}


@elbow.invariant("two straight pieces bend at their corner", inputs=two_straight_pieces())
def finds_the_corner(answer, corner):
    if answer != corner:
        raise Wrong(f"The curve's only bend is at k = {corner}, but you return {answer}.")


def falling_curve(n, rng):
    return {"inertias": 1000 / np.sqrt(np.arange(n) + 1 + rng.random(n) / 2)}


elbow.scales(at_most="n", inputs={"a falling curve of n values": falling_curve}, largest=15360)
