"""A heat map's figures, as one collection of outlines: hundreds of texts are slow to draw."""

from functools import cache

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.path import Path
from matplotlib.textpath import TextPath
from matplotlib.transforms import IdentityTransform
from numpy.typing import NDArray

from monitor.i18n.formatter import NOTHING, percentage

_SIZE, _HALF_A_DIGIT = 8, 2.8  # points
_DARK = 72  # above this value a cell needs white ink


def number_cells(axes: Axes, values: NDArray[np.float64]) -> None:
    figures = PathCollection(
        [_outline(NOTHING if np.isnan(each) else percentage(each / 100)) for each in values.flat],
        sizes=[1],  # which scales the outlines from points
        offsets=[(column + 0.5, row + 0.5) for row, column in np.ndindex(values.shape)],
        offset_transform=axes.transData,
        transform=IdentityTransform(),
        facecolors=["white" if each > _DARK else "black" for each in values.flat],
        linewidths=0,
    )
    axes.add_collection(figures, autolim=False)


@cache
def _outline(text: str) -> Path:
    """Centred on the origin."""
    path = TextPath((0, 0), text, size=_SIZE)
    points = np.asarray(path.vertices)
    return Path(points - (points[:, 0].max() / 2, _HALF_A_DIGIT), path.codes)
