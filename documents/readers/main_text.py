"""A page's main text when nothing is known of its subject.

trafilatura says where that text starts and ends. It drops passages in between and flattens
headings, so it is shown only bare lines, and the blocks themselves come from the page.
"""

import warnings
from collections.abc import Container, Sequence
from itertools import takewhile
from unicodedata import normalize

from lxml.html import HtmlElement, builder

from documents.document import Block
from documents.readers.furniture import Zone, zone_of
from documents.readers.layout import Box, Layout, Line

_DEEPEST = 50

# Importing trafilatura warns of this, for a downloader that is never used.
warnings.filterwarnings("ignore", "SOCKS support in urllib3")


def main_text(layout: Layout) -> list[Block]:
    lines = _without_frame(layout)
    if all(line.link is None for line in lines):
        return [line.block for line in lines]
    main = main_lines(lines)
    if not main:
        return [line.block for line in lines if line.link is None]
    start = lines.index(main[0])
    while start and lines[start - 1].block.kind == "heading":
        start -= 1
    return [line.block for line in lines[start : lines.index(main[-1]) + 1]]


def main_lines(
    lines: Sequence[Line], landmarks: Container[str] = ("main", "article")
) -> list[Line]:
    """Those that trafilatura keeps, less links. It looks no farther than the first landmark."""
    import trafilatura

    page = _bare_page(lines, landmarks)
    extracted = (
        trafilatura.extract(page, fast=True, favor_recall=True, include_comments=False) or ""
    )
    kept = {line.removeprefix("- ") for line in extracted.splitlines()}
    return [
        line for line in lines if line.link is None and normalize("NFC", line.block.text) in kept
    ]


def _without_frame(layout: Layout) -> list[Line]:
    sizes = [len(line.block.text) * (line.link is None) for line in layout.lines]
    half = sum(sizes) / 2
    dropped: set[int] = set()
    for box in layout.boxes:
        if zone_of(box.element) >= Zone.FRAME and sum(sizes[box.start : box.stop]) <= half:
            dropped.update(box.span)
    return [line for n, line in enumerate(layout.lines) if n not in dropped]


def _bare_page(lines: Sequence[Line], landmarks: Container[str]) -> HtmlElement:
    """The page's nesting, text and links, without the class names that mislead trafilatura."""
    body = builder.BODY()
    copies: dict[Box, tuple[HtmlElement, int]] = {}
    for line in lines:
        new = list(takewhile(lambda box: box not in copies, line.box.outwards()))
        known = new[-1].parent if new else line.box
        parent, depth = copies[known] if known else (body, 0)
        for box in reversed(new):
            if depth < _DEEPEST and len(box.span) > 1:
                tag = str(box.element.tag)
                parent.append(copy := builder.E(tag if tag in landmarks else "div"))
                parent, depth = copy, depth + 1
            copies[box] = parent, depth
        text = line.block.text
        parent.append(builder.P(text if line.link is None else builder.A(text, href="/")))
    return builder.HTML(body)
