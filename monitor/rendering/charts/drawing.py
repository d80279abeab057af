"""Charts as files, with labels in either language. The same chart gives the same bytes."""

import io
import textwrap
import threading
from collections.abc import Sequence
from math import ceil
from typing import Any, Literal

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager
from matplotlib.ticker import PercentFormatter
from matplotlib.transforms import Bbox
from numpy.typing import NDArray

from monitor.i18n.formatter import percentage
from monitor.rendering.charts import COLOURS, FONTS, Bars, Chart, HeatMap, Lines, Ranges, Series
from monitor.rendering.charts.cell_figures import number_cells

Format = Literal["svg", "png"]
_WIDTH = 9.0  # inches, as are the margins
_LINE = 0.17  # of a note
_MUTED, _RULE = "#55625c", "#dde3df"
_FONT = "IBM Plex Sans Arabic"
_MARKERS = "os^Dv<>PX*"
_STYLES: dict[str, dict[str, Any]] = {
    "marked": {},
    "points": {"linestyle": ""},
    "solid": {"marker": ""},
    "dashed": {"marker": "", "linestyle": "--"},
}
_MOST_BANDS = 3  # more would hide one another, so only the first series keeps its band
_MOST_NUMBERED_COLUMNS = 24  # more leave no room for a figure in each cell
_SHADES = LinearSegmentedColormap.from_list("shades", ["#f3f7f4", "#8cc4b0", COLOURS[0]])
_ONE_AT_A_TIME = threading.Lock()  # matplotlib's settings and fonts are shared

for _font in FONTS.glob("*.ttf"):
    fontManager.addfont(_font)


def draw(chart: Chart, language: str, file_format: Format = "svg") -> bytes:
    """An SVG holds its text as outlines, so it needs no font."""
    style = {
        "font.family": [_FONT, "DejaVu Sans"],
        "text.parse_math": False,
        "svg.hashsalt": "marsad",
    }
    with _ONE_AT_A_TIME, matplotlib.rc_context(style):  # type: ignore[arg-type]
        figure, file = Figure(figsize=(_WIDTH, 1)), io.BytesIO()
        if isinstance(chart, Lines):
            _lines(figure, chart)
        elif isinstance(chart, Bars):
            _bars(figure, chart, language == "ar")
        elif isinstance(chart, Ranges):
            _ranges(figure, chart, language == "ar")
        else:
            _heat_map(figure, chart, language == "ar")
        page = _captions(figure, chart, language == "ar")
        undated = {"Date": None} if file_format == "svg" else None
        figure.savefig(file, format=file_format, dpi=130, metadata=undated, bbox_inches=page)
    return file.getvalue()


def _axes(
    figure: Figure, height: float, left: float, right: float, top: float, bottom: float
) -> Axes:
    """Fixed margins take half the time that a layout engine does."""
    whole = top + height + bottom
    figure.set_figheight(whole)
    axes = figure.add_axes(
        (left / _WIDTH, bottom / whole, 1 - (left + right) / _WIDTH, height / whole)
    )
    axes.spines[:].set_visible(False)
    axes.tick_params(length=0, pad=6)
    axes.set_axisbelow(True)
    return axes


def _captions(figure: Figure, chart: Chart, right_to_left: bool) -> Bbox | None:
    """Returns the longer page that a note of more than two lines needs."""
    x, side = (0.98, "right") if right_to_left else (0.02, "left")
    inch = 1 / figure.get_figheight()
    figure.text(x, 1 - 0.35 * inch, chart.title, ha=side, size=13, weight=600, family=_FONT)
    lines = [line for part in chart.note.splitlines() for line in textwrap.wrap(part, 160)]
    more = _LINE * max(len(lines) - 2, 0)
    figure.text(x, (0.1 - more) * inch, "\n".join(lines), ha=side, size=8, color=_MUTED)
    return Bbox.from_extents(0, -more, _WIDTH, figure.get_figheight()) if more else None


def _lines(figure: Figure, chart: Lines) -> None:
    axes = _axes(figure, 3, 0.7, 0.6, 0.8, 1.05 + 0.25 * ((len(chart.series) - 1) // 4 + 1))
    for number, series in enumerate(chart.series):
        colour, marker = COLOURS[number % len(COLOURS)], _MARKERS[number % len(_MARKERS)]
        values = np.array(series.values, float)
        style: dict[str, Any] = {"color": colour, "marker": marker} | _STYLES[series.style]
        axes.plot(values, ms=3.5, label=series.name, clip_on=False, **style)
        if series.intervals and (number == 0 or len(chart.series) <= _MOST_BANDS):
            low, high = _ends(series)
            axes.fill_between(range(len(low)), low, high, color=colour, alpha=0.13, linewidth=0)
    for number, (name, place) in enumerate(chart.marks.items()):
        axes.axvline(place, color=_MUTED, linestyle="--", linewidth=0.8)
        side = "left" if number else "right"
        axes.text(place, 1.02 * chart.top, name, ha=side, va="bottom", size=8, color=_MUTED)
    axes.set_xticks(list(chart.ticks(7)), [chart.labels[place] for place in chart.ticks(7)], size=9)
    axes.set(ylim=(0, chart.top), yticks=np.linspace(0, chart.top, 5))
    if chart.percent:
        axes.yaxis.set_major_formatter(PercentFormatter(decimals=0))
    axes.grid(axis="y", color=_RULE)
    if chart.series:
        axes.legend(loc="upper center", bbox_to_anchor=(0.5, -0.12), ncols=4, frameon=False)


def _ends(series: Series) -> NDArray[np.float64]:
    """The lower ends of its intervals, then the upper. It may have none."""
    return np.array([each or (None, None) for each in series.intervals], float).reshape(-1, 2).T


def _bars(figure: Figure, chart: Bars, right_to_left: bool) -> None:
    sides = (0.5, 2.4) if right_to_left else (2.4, 0.5)
    axes = _axes(figure, 0.3 * max(len(chart.labels), 1), *sides, 0.6, 0.8)
    places = range(len(chart.labels))
    reach = np.abs(np.array(chart.intervals).T - chart.values) if chart.intervals else None
    axes.barh(places, chart.values, 0.62, xerr=reach, color="#4f9c85", ecolor=COLOURS[0])
    for place, value in enumerate(chart.values):
        axes.text(105, place, percentage(value / 100), ha="center", va="center", size=9)
    axes.set_yticks(places, chart.labels)
    axes.set(xlim=(108, 0) if right_to_left else (0, 108), ylim=(len(places) - 0.4, -0.6))
    axes.xaxis.set_major_formatter(PercentFormatter(decimals=0))
    axes.grid(axis="x", color=_RULE)
    if right_to_left:
        axes.yaxis.tick_right()


def _ranges(figure: Figure, chart: Ranges, right_to_left: bool) -> None:
    sides, count = (0.5, 2.9) if right_to_left else (2.9, 0.5), len(chart.series)
    height = (0.16 + 0.1 * count) * max(len(chart.labels), 3)
    axes = _axes(figure, height, *sides, 0.9, 0.8)
    for number, series in enumerate(chart.series):
        places = np.arange(len(chart.labels)) + 0.25 * (number - (count - 1) / 2)
        low, high = _ends(series)
        axes.hlines(places, low, high, color=COLOURS[number])
        values, marker = np.array(series.values, float), _MARKERS[number]
        axes.plot(
            values, places, marker, ms=4, color=COLOURS[number], label=series.name, clip_on=False
        )
    axes.set_yticks(range(len(chart.labels)), chart.labels, size=9)
    axes.set_ylim(max(len(chart.labels), 1) - 0.4, -0.6)
    if chart.percent:
        axes.set_xlim(0, 100)
        axes.xaxis.set_major_formatter(PercentFormatter(decimals=0))
    else:
        axes.axvline(0, color=_MUTED, linewidth=0.8)
    axes.grid(color=_RULE)
    axes.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=count, frameon=False, fontsize=9)
    if right_to_left:
        axes.yaxis.tick_right()


def _heat_map(figure: Figure, chart: HeatMap, right_to_left: bool) -> None:
    values = np.array(chart.values, float).reshape(len(chart.rows), len(chart.columns))
    dense = len(chart.columns) > _MOST_NUMBERED_COLUMNS
    names = 2.4 if any(len(row) > 6 for row in chart.rows) else 0.7  # words, or only numbers
    height = min(0.27 * max(len(chart.rows), 1), _WIDTH)
    axes = _axes(figure, height, *((0.2, names) if right_to_left else (names, 0.2)), 1.1, 0.55)
    if values.size:
        gaps = "none" if dense else "white"
        axes.pcolormesh(
            values, cmap=_SHADES, vmin=0, vmax=100, edgecolors=gaps, linewidth=1, rasterized=dense
        )
    if values.size and not dense:
        number_cells(axes, values)
    columns = [textwrap.fill(column, 11, break_long_words=False) for column in chart.columns]
    axes.set_yticks(*_thinned(chart.rows, 50), size=9)
    axes.set_xticks(*_thinned(columns, _MOST_NUMBERED_COLUMNS), size=8)
    axes.xaxis.tick_top()
    axes.invert_yaxis()
    if right_to_left:
        axes.invert_xaxis()
        axes.yaxis.tick_right()


def _thinned(labels: Sequence[str], most: int) -> tuple[list[float], Sequence[str]]:
    """The middles and labels of as many cells as there is room to name."""
    step = ceil(len(labels) / most) or 1
    return [place + 0.5 for place in range(0, len(labels), step)], labels[::step]
