"""Charts for the studies' reports."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

COLOUR = "#1f6f6b"


def bars(values: Mapping[str, float], axis: str, errors: Sequence[float] | None = None) -> Figure:
    """Horizontal bars, first on top. `errors` are half-widths of intervals."""
    figure, axes = _blank(0.9 + 0.3 * len(values))
    drawn = axes.barh(range(len(values)), list(values.values()), xerr=errors, color=COLOUR)
    axes.set_yticks(range(len(values)), list(values), parse_math=False)
    axes.bar_label(drawn, [_number(value) for value in values.values()], padding=4)
    axes.set_xlabel(axis)
    axes.margins(x=0.1, y=0.02)
    axes.invert_yaxis()
    return figure


def heatmap(
    matrix: ArrayLike,
    rows: Sequence[str],
    columns: Sequence[str],
    row_axis: str = "",
    column_axis: str = "",
) -> Figure:
    cells = np.asarray(matrix)
    figure, axes = _blank(2 + 0.4 * len(rows), width=3 + 0.5 * len(columns))
    axes.imshow(cells, cmap="GnBu", aspect="auto", vmin=0)
    axes.set_xticks(range(len(columns)), columns, rotation=40, ha="right", parse_math=False)
    axes.set_yticks(range(len(rows)), rows, parse_math=False)
    axes.set(ylabel=row_axis, xlabel=column_axis)
    for (row, column), value in np.ndenumerate(cells):
        ink = "white" if value > 0.6 * cells.max() else "black"
        axes.text(column, row, _number(value.item(), 2), ha="center", va="center", color=ink)
    return figure


def histogram(values: Sequence[float], axis: str, counted: str) -> Figure:
    figure, axes = _blank(2.6)
    axes.hist(values, bins=30, color=COLOUR)
    axes.set(xlabel=axis, ylabel=counted)
    return figure


def _blank(height: float, width: float = 8) -> tuple[Figure, Axes]:
    figure = Figure(figsize=(width, height), layout="constrained")
    axes = figure.subplots()
    axes.spines[["top", "right"]].set_visible(False)
    return figure, axes


def _number(value: float, places: int = 3) -> str:
    return f"{value:.{places}f}" if isinstance(value, float) else str(value)
