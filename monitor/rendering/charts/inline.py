"""A series as SVG paths, in a box of 100 by 100 that the page stretches to fit."""

from itertools import groupby
from typing import NamedTuple

from monitor.rendering.charts import Lines, Series


class Plot(NamedTuple):
    line: str
    dots: str
    band: str


def plot(chart: Lines, series: Series) -> Plot:
    """Each label has a column, and its point is in the middle. A gap breaks the line."""
    top, width = chart.top, 100 / max(len(chart.labels), 1)

    def at(place: float, value: float) -> str:
        return f"{(place + 0.5) * width:.1f} {100 - 100 * value / top:.1f}"

    line = dots = band = ""
    for known, run in groupby(enumerate(series.values), lambda point: point[1] is not None):
        points = [at(place, value or 0) for place, value in run] if known else []
        line += "M" + "L".join(points) if points else ""
        dots += "".join(f"M{point}h0" for point in points)
    for _, stretch in groupby(enumerate(series.intervals), lambda point: point[1] is None):
        ends = [(float(place), interval) for place, interval in stretch if interval]
        if len(ends) == 1:  # which would have no width
            ends = [(ends[0][0] + side, ends[0][1]) for side in (-0.15, 0.15)]
        edge = [at(place, high) for place, (_, high) in ends]
        edge += [at(place, low) for place, (low, _) in reversed(ends)]
        band += "M" + "L".join(edge) + "z" if edge else ""
    return Plot(line, dots, band)
