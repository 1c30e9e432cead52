"""Placing pictures on a small canvas. The templates turn the result into SVG."""

import math
from collections.abc import Callable
from typing import NamedTuple

from grader.core.result import Complexity, Dot, Line, Panel
from grader.core.text import power

Point = tuple[float, float]
WIDTH, HEIGHT = 320, 230
PLOT_WIDTH, PLOT_HEIGHT = 520, 300
_MARGIN = 24


class Curve(NamedTuple):
    label: str
    style: str
    points: list[Point]


class GrowthPlot(NamedTuple):
    curves: list[Curve]
    x_ticks: list[tuple[float, str]]
    y_ticks: list[tuple[float, str]]


def placed(panel: Panel) -> Panel:
    """The panel in the canvas's coordinates."""
    everything = [(d.x, d.y) for d in panel.dots] + [p for line in panel.lines for p in line.points]
    xs, ys = zip(*everything or [(0.0, 0.0)])
    spans = [max(values) - min(values) for values in (xs, ys)]
    rooms = (WIDTH - 2 * _MARGIN, HEIGHT - 2 * _MARGIN)
    scales = [room / span if span else math.inf for room, span in zip(rooms, spans)]
    if panel.same_scale:
        scales = [min(scales)] * 2
    x_scale, y_scale = (scale if math.isfinite(scale) else 0.0 for scale in scales)

    def place(x: float, y: float) -> Point:
        return (
            round(WIDTH / 2 + (x - min(xs) - spans[0] / 2) * x_scale, 1),
            round(HEIGHT / 2 - (y - min(ys) - spans[1] / 2) * y_scale, 1),
        )

    return Panel(
        panel.title,
        [Dot(*place(dot.x, dot.y), dot.colour, dot.shape, dot.label) for dot in panel.dots],
        [Line([place(*p) for p in line.points], line.colour, line.alert) for line in panel.lines],
    )


def growth_plot(complexity: Complexity) -> GrowthPlot:
    """The times on log-log axes, beside the bound and the next power, drawn through the last."""
    sizes = [n for n, _ in complexity.times]
    bound = int(complexity.bound.partition("^")[2] or 1)
    n, seconds = complexity.times[-1]
    curves = [
        Curve(power(exponent), "guide", [(m, seconds * (m / n) ** exponent) for m in (sizes[0], n)])
        for exponent in (bound, bound + 1)
    ]
    curves.append(Curve("reference", "reference", list(complexity.reference_times)))
    curves.append(Curve("yours", "yours", list(complexity.times)))
    times = [t for curve in curves for _, t in curve.points]
    decades = range(math.floor(math.log10(min(times))), math.floor(math.log10(max(times))) + 2)
    x = _log_axis(sizes[0], n, 100, PLOT_WIDTH - 80)
    y = _log_axis(10.0 ** decades[0], 10.0 ** decades[-1], PLOT_HEIGHT - 44, 14)
    return GrowthPlot(
        [c._replace(points=[(x(m), y(t)) for m, t in c.points]) for c in curves if c.points],
        [(x(size), f"{size:,}") for size in sizes],
        [(y(10.0**decade), _duration(decade)) for decade in decades],
    )


def _log_axis(low: float, high: float, start: float, end: float) -> Callable[[float], float]:
    return lambda v: round(start + (end - start) * math.log(v / low) / math.log(high / low), 1)


def _duration(decade: int) -> str:
    unit = max(-3, min(0, decade // 3))
    return f"{10 ** (decade - 3 * unit):g} {('s', 'ms', 'µs', 'ns')[-unit]}"
