"""What a chart shows. `drawing` makes an SVG or PNG file of one, and `inline` a page's paths."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import ceil, log10
from pathlib import Path
from typing import Literal, NamedTuple

FONTS = Path(__file__).with_name("fonts")
# Each series also has a marker of its own, so that colour is never the only clue.
COLOURS = (
    "#0b5d4b",
    "#c26a00",
    "#2a6fb0",
    "#a8326e",
    "#6b4fa8",
    "#4d8a1f",
    "#7a5a3a",
    "#5f6b73",
    "#0a9bb0",
    "#16241f",
)

Interval = tuple[float, float]


class Series(NamedTuple):
    name: str
    values: Sequence[float | None]  # None leaves a gap
    intervals: Sequence[Interval | None] = ()
    counts: Sequence[int] = ()  # the denominators
    style: Literal["marked", "points", "solid", "dashed"] = "marked"


@dataclass(frozen=True)
class Lines:
    title: str
    labels: Sequence[str]
    series: Sequence[Series]
    marks: dict[str, float] = field(default_factory=dict)  # dates, as places among `labels`
    percent: bool = True  # the values run from 0 to 100
    note: str = ""

    @property
    def top(self) -> float:
        """A round number that the axis runs to, in four steps."""
        if self.percent:
            return 100
        highest = max((v for series in self.series for v in series.values if v), default=4)
        unit = 10.0 ** (ceil(log10(highest / 4)) - 1)
        return next(4 * step * unit for step in (2, 2.5, 5, 10, 20) if 4 * step * unit >= highest)

    def ticks(self, most: int) -> range:
        """The places of the labels to print, counted back from the last."""
        step = ceil(len(self.labels) / most) or 1
        return range((len(self.labels) - 1) % step, len(self.labels), step)


@dataclass(frozen=True)
class Bars:
    title: str
    labels: Sequence[str]
    values: Sequence[float]  # from 0 to 100
    intervals: Sequence[Interval] = ()
    note: str = ""


@dataclass(frozen=True)
class Ranges:
    """Estimates with their intervals, a row for each label."""

    title: str
    labels: Sequence[str]
    series: Sequence[Series]
    percent: bool = True  # if not, they are changes, and zero is marked
    note: str = ""


@dataclass(frozen=True)
class HeatMap:
    title: str
    rows: Sequence[str]
    columns: Sequence[str]
    values: Sequence[Sequence[float | None]]  # from 0 to 100
    note: str = ""


Chart = Lines | Bars | Ranges | HeatMap
