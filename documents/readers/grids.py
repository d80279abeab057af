"""A PDF's ruled tables, read cell by cell, so that a cell that wraps stays in one piece."""

from bisect import bisect, insort
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

import pypdfium2
from pypdfium2 import raw

from documents.readers.glyphs import Glyph, columns_of, lines_of
from documents.readers.printed import Page, PrintedLine

_THIN = 3  # points
_SHORTEST_RULE = 8
_LEFT_COLUMN = 0.6  # of a page's width, at most
_MOST_SHAPES = 2000
_FEWEST_WALLS = 3  # around two cells
_LONGEST_CELL = 8  # lines; a longer one only lays out the page


class _Wall(NamedTuple):
    x: float
    top: float
    bottom: float


def lines_with_tables(glyphs: Sequence[Glyph], page: pypdfium2.PdfPage) -> Page:
    """A table's row is one line, with tabs between its cells."""
    floors, walls = _rules(page)
    bands: dict[int, list[Glyph]] = defaultdict(list)
    for glyph in glyphs:
        bands[bisect(floors, glyph.baseline)].append(glyph)
    rows = {n: row for n, band in bands.items() if (row := _row(band, walls))}
    loose = [glyph for glyph in glyphs if bisect(floors, glyph.baseline) not in rows]
    columns = columns_of(loose, page.get_width())
    for row in rows.values():
        column = columns[-1 if row.right < _LEFT_COLUMN * page.get_width() else 0]
        insort(column, row, key=lambda line: line.top)
    return [line for column in columns for line in column]


def _rules(page: pypdfium2.PdfPage) -> tuple[list[float], list[_Wall]]:
    floors, walls, height = [], [], page.get_height()
    for shape in islice(page.get_objects([raw.FPDF_PAGEOBJ_PATH], max_depth=1), _MOST_SHAPES):
        left, bottom, right, top = shape.get_bounds()
        if top - bottom < _THIN and right - left > _SHORTEST_RULE:
            floors.append((height - top, left, right))
        elif right - left < _THIN and top - bottom > _SHORTEST_RULE:
            walls.append(_Wall(left, height - top, height - bottom))
    edges = _apart(wall.x for wall in walls)
    # An underline reaches no wall.
    meets = (y for y, left, right in floors if bisect(edges, right + _THIN) > bisect(edges, left))
    return _apart(meets), walls


def _apart(places: Iterable[float]) -> list[float]:
    """In order, with a double line as one."""
    kept: list[float] = []
    for place in sorted(places):
        if not kept or place - kept[-1] > _THIN:
            kept.append(place)
    return kept


def _row(band: Sequence[Glyph], walls: Sequence[_Wall]) -> PrintedLine | None:
    top, bottom = min(g.baseline for g in band), max(g.baseline for g in band)
    edges = _apart(wall.x for wall in walls if wall.top <= top and bottom <= wall.bottom)
    columns: dict[int, list[Glyph]] = defaultdict(list)
    for glyph in band if len(edges) >= _FEWEST_WALLS else ():
        columns[bisect(edges, glyph.middle)].append(glyph)
    cells = [cell for n in sorted(columns, reverse=True) if (cell := lines_of(columns[n]))]
    if len(cells) < 2 or max(map(len, cells)) > _LONGEST_CELL or {0, len(edges)} & set(columns):
        return None
    texts = (" ".join(line.text for line in cell).replace("\t", " ") for cell in cells)
    first = min((cell[0] for cell in cells), key=lambda line: line.top)
    return first._replace(text="\t".join(texts), left=edges[0], right=edges[-1])
