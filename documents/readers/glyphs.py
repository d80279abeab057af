"""Arabic lines rebuilt from where each glyph stands on the page.

The order in which a PDF stores Arabic differs from one producer to the next, and every extractor
reverses some of them. Positions do not differ.
"""

import math
import unicodedata
from bisect import bisect
from collections.abc import Iterator, Sequence
from itertools import chain, filterfalse, pairwise
from typing import NamedTuple

from documents.arabic import has_arabic
from documents.readers.line_text import MAYBE_A_SPACE, as_typed
from documents.readers.printed import Page, PrintedLine


class Glyph(NamedTuple):
    text: str  # several letters for a ligature, in reading order
    left: float
    right: float
    baseline: float
    size: float
    bold: bool
    word: int = 0  # glyphs stored with no space between them share this number

    @property
    def middle(self) -> float:
        return (self.left + self.right) / 2


KASHIDA = "ـ"

# Gaps, as shares of the font size.
_WORD_GAP = 0.13
_MARKED_WORD_GAP = 0.02  # where the file has a space character too
_GAP_INSIDE_A_WORD = 0.35  # a narrow letter's box can be far narrower than its place
_GAP_BEFORE_LAM_ALEF = 0.21
_SLIGHT_GAP = 0.1
_CELL_GAP = 1.6
_SAME_LINE = 0.55
_OVERPRINT = 0.12  # bold may be faked by printing a glyph again, this near
_EVEN_GAPS = 1.2  # the widest of a justified line's gaps, over its narrowest
_FEWEST_EVEN_GAPS = 4
_MARK_REACH = 4  # glyphs either side


def lines_of(glyphs: Sequence[Glyph]) -> Page:
    return list(filter(None, map(_line, _rows(glyphs))))


def columns_of(glyphs: Sequence[Glyph], page_width: float) -> list[Page]:
    """The lines of a page's one column, or of its right and then its left."""
    columns = _columns(list(_rows(glyphs)), page_width)
    return [list(filter(None, map(_line, column))) for column in columns]


def _is_mark(glyph: Glyph) -> bool:
    return all(map(unicodedata.combining, glyph.text))


def _rows(glyphs: Sequence[Glyph]) -> Iterator[list[Glyph]]:
    """Glyphs that share a baseline, from right to left, each with its vowel marks."""
    rows: list[list[Glyph]] = []
    marks, letters = list(filter(_is_mark, glyphs)), filterfalse(_is_mark, glyphs)
    for glyph in sorted(letters, key=lambda glyph: glyph.baseline):
        if not rows or glyph.baseline - rows[-1][0].baseline > _SAME_LINE * glyph.size:
            rows.append([])
        rows[-1].append(glyph)
    baselines = [row[-1].baseline for row in rows]
    rows = [_printed_once(sorted(row, key=_leftwards)) for row in rows]
    for mark in marks if rows else ():
        near = _around(bisect(baselines, mark.baseline), len(rows), 1)
        row = rows[min(near, key=lambda n: abs(baselines[n] - mark.baseline))]
        near = _around(bisect(row, _leftwards(mark), key=_leftwards), len(row), _MARK_REACH)
        n = min(near, key=lambda n: _distance(row[n], mark))
        row[n] = _marked(row[n], mark)
    return (sorted(row, key=_leftwards) for row in rows)


def _leftwards(glyph: Glyph) -> float:
    return -glyph.middle


def _around(n: int, count: int, reach: int) -> range:
    return range(max(n - reach, 0), min(n + reach, count))


def _printed_once(row: Sequence[Glyph]) -> list[Glyph]:
    kept: list[Glyph] = []
    for glyph in row:
        near = _OVERPRINT * glyph.size
        twins = (each for each in kept[-3:] if sorted(each.text) == sorted(glyph.text))
        if not any(abs(twin.middle - glyph.middle) < near for twin in twins):
            kept.append(glyph)
    return kept


def _distance(letter: Glyph, mark: Glyph) -> float:
    if not has_arabic(letter.text):
        return math.inf
    return 0 if _touches(letter, mark) else abs(letter.middle - mark.middle)


def _marked(letter: Glyph, mark: Glyph) -> Glyph:
    """Browsers divide a letter's width between it and its marks."""
    if _distance(letter, mark) > letter.size or mark.text in letter.text:
        return letter
    left = mark.left if _touches(letter, mark) else letter.left
    return letter._replace(text=letter.text + mark.text, left=left)


def _touches(letter: Glyph, mark: Glyph) -> bool:
    return mark.right > mark.left and abs(letter.left - mark.right) < 0.01


def _columns(rows: list[list[Glyph]], page_width: float) -> list[list[list[Glyph]]]:
    """Notices often set Arabic and English side by side. The right column is read first."""
    inked = [[glyph for glyph in row if glyph.text != " "] for row in rows]
    for percent in sorted(range(42, 59), key=lambda percent: abs(percent - 50)):
        gutter = page_width * percent / 100
        crosses = [any(g.left - 3 < gutter < g.right + 3 for g in row) for row in inked]
        if sum(crosses) > len(rows) / 4:
            continue
        apart = [row for row, crossing in zip(rows, crosses, strict=True) if not crossing]
        left = [[glyph for glyph in row if glyph.middle < gutter] for row in apart]
        right = [
            [glyph for glyph in row if crossing or glyph.middle >= gutter]
            for row, crossing in zip(rows, crosses, strict=True)
        ]
        if min(_full_lines(left, page_width), _full_lines(right, page_width)) >= 3:
            # Rows are found again, since the two columns' baselines need not agree.
            return [list(_rows([*chain(*column)])) for column in (right, left)]
    return [rows]


def _full_lines(column: list[list[Glyph]], page_width: float) -> int:
    """How many lines fill this column, if enough do for it to be running text and not a table's."""
    widths = [row[0].right - row[-1].left for row in column if row]
    full = sum(width > 0.3 * page_width for width in widths)
    return full if full >= len(widths) / 4 else 0


def _line(row: Sequence[Glyph]) -> PrintedLine | None:
    inked = [glyph for glyph in row if glyph.text != " "]
    if not inked:
        return None
    size = sorted(glyph.size for glyph in inked)[len(inked) // 2]
    text = as_typed("".join(_spaced(row, size)))
    top = inked[len(inked) // 2].baseline - size
    bold = sum(glyph.bold for glyph in inked) > 0.9 * len(inked)
    return PrintedLine(text, size, inked[-1].left, inked[0].right, top, bold)


def _spaced(row: Sequence[Glyph], size: float) -> Iterator[str]:
    inked = [(n, glyph) for n, glyph in enumerate(row) if glyph.text != " "]
    yield _from_the_right(inked[0][1])
    gaps = [(previous.left - glyph.right) / size for (_, previous), (_, glyph) in pairwise(inked)]
    cell_gap = math.inf if _is_justified(gaps) else _CELL_GAP
    for ((before, previous), (n, glyph)), gap in zip(pairwise(inked), gaps, strict=True):
        if gap > (_MARKED_WORD_GAP if n > before + 1 else _least_space(previous, glyph)):
            yield "\t" if gap > cell_gap else " "
        elif gap > _SLIGHT_GAP and has_arabic(previous.text) and has_arabic(glyph.text):
            yield MAYBE_A_SPACE
        yield _from_the_right(glyph)


def _is_justified(gaps: Sequence[float]) -> bool:
    """Its words may stand as far apart as a table's cells, but they stand evenly."""
    wide = [gap for gap in gaps if gap > _WORD_GAP]
    return len(wide) >= _FEWEST_EVEN_GAPS and max(wide) < _EVEN_GAPS * min(wide)


def _least_space(previous: Glyph, glyph: Glyph) -> float:
    if previous.word == glyph.word and has_arabic(previous.text) and has_arabic(glyph.text):
        return _GAP_INSIDE_A_WORD
    return _GAP_BEFORE_LAM_ALEF if (previous.text, glyph.text) == ("ا", "ل") else _WORD_GAP


def _from_the_right(glyph: Glyph) -> str:
    return glyph.text[::-1] if glyph.text.isascii() else glyph.text
