"""Lines as printed on a page, and the paragraphs that they make."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from documents.arabic import has_arabic
from documents.document import Block
from documents.readers.blocks import (
    BULLET,
    ENUMERATOR,
    INFERRED,
    infer_headings,
    make_block,
    table_rows,
)


class PrintedLine(NamedTuple):
    """Measures are in points from the page's top left corner. A tab marks a wide gap."""

    text: str
    size: float
    left: float
    right: float
    top: float
    bold: bool = False


Page = list[PrintedLine]

_PAGE_NUMBER = re.compile(
    r"\W*+(?:page|صفحة|الصفحة)?\W*+\d{1,3}(?:\W{0,9}(?:of|من|/)\W*+\d{1,3})?\W*+", re.I
)
_DIGITS = re.compile(r"\d+")
_MARGIN_LINES = 2


def paragraphs(pages: Sequence[Page]) -> list[Block]:
    lines = [line for page in _without_running_heads(pages) for line in page]
    if not lines:
        return []
    usual_size = sorted(line.size for line in lines)[len(lines) // 2]
    mostly_bold = sum(line.bold for line in lines) > len(lines) / 2
    blocks: list[Block] = []
    for is_table, run in groupby(_joined(lines), key=lambda line: "\t" in line.text):
        if is_table:
            blocks += table_rows([line.text.split("\t") for line in run])
            continue
        for line in run:
            stands_out = line.size > 1.2 * usual_size or (line.bold and not mostly_bold)
            blocks += filter(None, [make_block(line.text, INFERRED * stands_out)])
    return infer_headings(blocks)


def _without_running_heads(pages: Sequence[Page]) -> Iterator[Page]:
    margins = [{*page[:_MARGIN_LINES], *page[-_MARGIN_LINES:]} for page in pages]
    repeats = Counter(place for margin in margins for place in set(map(_place, margin)))
    least = max(2, 0.6 * len(pages))
    for page, margin in zip(pages, margins, strict=True):
        heads = {line for line in margin if repeats[_place(line)] >= least}
        heads |= {line for line in page[:1] + page[-1:] if _PAGE_NUMBER.fullmatch(line.text)}
        yield [line for line in page if line not in heads]


def _place(line: PrintedLine) -> tuple[str, int]:
    return _DIGITS.sub("", line.text), round(line.top / 10)


def _joined(lines: Sequence[PrintedLine]) -> Iterator[PrintedLine]:
    """One line for each paragraph. Justified text has wide gaps too: one such line is no table."""
    widths = sorted(line.right - line.left for line in lines)
    measure = widths[len(widths) * 9 // 10]
    gapped = [False, *("\t" in line.text for line in lines), False]
    lines = [
        line if gapped[n] or gapped[n + 2] else line._replace(text=line.text.replace("\t", " "))
        for n, line in enumerate(lines)
    ]
    start = 0
    for n, line in enumerate(lines, 1):
        if n == len(lines) or not _runs_on(line, lines[n], measure):
            yield line._replace(text=" ".join(joined.text for joined in lines[start:n]))
            start = n


def _runs_on(line: PrintedLine, following: PrintedLine, measure: float) -> bool:
    if "\t" in line.text + following.text or BULLET.match(following.text):
        return False
    if ENUMERATOR.match(following.text) or following.top - line.top > 2.8 * line.size:
        return False
    if line.bold != following.bold or abs(line.size - following.size) > 0.15 * line.size:
        return False
    if line.text.endswith((".", ":", "؟", "?")):
        return False
    changes_script = has_arabic(line.text) != has_arabic(following.text)
    if changes_script and following.text.count(" ") > 4:
        return False
    return line.right - line.left > 0.75 * measure
