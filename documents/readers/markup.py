"""Every line of text in a page, with the element it came from. Hidden panels are read too."""

import re
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from lxml import etree
from lxml.html import HtmlElement

from documents import limits
from documents.readers.blocks import INFERRED, make_block, table_rows, tidy
from documents.readers.layout import Box, Layout, Line


def _tags(names: str) -> frozenset[str]:
    return frozenset(names.split())


_UNREAD = _tags(
    "head title script style noscript template svg canvas iframe object embed video audio map "
    "select datalist textarea input img picture rt rp xml del"
)
_BLOCKS = _tags(
    "html body address article aside blockquote caption center dd details dialog div dl dt "
    "fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header hr legend li main marquee "
    "menu nav ol p pre section summary table tbody td tfoot th thead tr ul button"
)
_RANKS = {f"h{n}": n for n in range(1, 7)} | dict.fromkeys(("summary", "dt", "caption"), INFERRED)
_STYLED = {*_RANKS, "li", "th", "pre", "a"}
_LONGEST_LINK = 400  # characters; past that, a link was left unclosed
_TITLE_CLASS = re.compile(r"title|heading|accordion[-_]*(?:button|header|toggle|trigger)", re.I)
# Icon fonts spell their glyphs as words, labels for screen readers are not on the page,
# a count of views is a bare number, and some tabs and tables repeat their headings for phones.
_UNSEEN_CLASS = re.compile(
    r"material-(?:icons|symbols)|sr-only|visually-?hidden|screen-reader|ms-hidden|ms-accessible"
    r"|(?:views?|visit\w*|hits?)[-_]?count|hide-accessible|tab-desktop-title|tablesaw-cell-label"
)
_SYMBOL_FONT = re.compile("wingdings|webdings", re.I)
_BLOCK_CLASS = re.compile(r"(?:^|\s)(?:d-)?block(?:\s|$)")
_HAS_A_LONG_CELL = etree.XPath("boolean(.//td[count(.//p | .//br) > 5 or string-length() > 1200])")


class _Style(NamedTuple):
    rank: int = 0
    depth: int = 0
    bold: bool = False
    link: str | None = None
    preformatted: bool = False


class _Writer:
    def __init__(self, root: HtmlElement) -> None:
        self.layout = Layout([], [])
        self.box = Box(root, None, 0)
        self.runs: list[tuple[str, _Style]] = []

    def write(self, text: str, style: _Style) -> None:
        if style.preformatted:
            *whole, text = text.split("\n")
            for line in whole:
                self.runs.append((line, style))
                self.end_line()
        if self.runs or not text.isspace():
            self.runs.append((text, style))

    def end_line(self) -> None:
        runs, self.runs = self.runs, []
        text, style = runs[0] if len(runs) == 1 else _merged(runs)
        if block := make_block(text, style.rank or INFERRED * style.bold, style.depth):
            self.layout.lines.append(Line(block, self.box, style.link))

    def open(self, element: HtmlElement) -> None:
        if self.runs:
            self.end_line()
        self.box = Box(element, self.box, len(self.layout.lines))

    def close(self) -> None:
        if self.runs:
            self.end_line()
        box = self.box
        box.stop = len(self.layout.lines)
        if box.stop > box.start:
            self.layout.boxes.append(box)
        self.box = box.parent or box


def _merged(runs: list[tuple[str, _Style]]) -> tuple[str, _Style]:
    """A line is bold if all of it is, and a link if most of it is."""
    text = "".join([text for text, _ in runs])
    inked = [(size, style) for run, style in runs if (size := len(run.strip(" \n\t\r\xa0:|-")))]
    if len(inked) < 2:
        return text, inked[0][1] if inked else runs[0][1]
    links = [(size, style.link) for size, style in inked if style.link is not None]
    mostly = links and sum(size for size, _ in links) >= 0.7 * sum(size for size, _ in inked)
    rank, depth, *_ = inked[0][1]
    bold = all(style.bold for _, style in inked)
    return text, _Style(rank, depth, bold, links[0][1] if mostly else None)


def read_layout(root: HtmlElement) -> Layout:
    writer = _Writer(root)
    stack = [(_Style(), False)]
    walk = etree.iterwalk(root, events=("start", "end"))
    for event, element in walk:
        if event == "start":
            style, is_box, is_read = _start(element, stack[-1][0], writer)
            stack.append((style, is_box))
            if len(stack) > limits.DOM_DEPTH:
                limits.enforce(len(stack), limits.DOM_DEPTH, "levels of nesting")
            if not is_read:
                walk.skip_subtree()
            text = element.text if is_read else None
        else:
            if stack.pop()[1]:
                writer.close()
            text = element.tail if len(stack) > 1 else None
        if text and (writer.runs or not text.isspace()):
            writer.write(text, stack[-1][0])
    writer.close()
    limits.enforce(len(writer.layout.lines), limits.BLOCKS, "lines")
    return writer.layout


def _start(element: HtmlElement, outer: _Style, writer: _Writer) -> tuple[_Style, bool, bool]:
    """The style inside an element, whether it opens a box, and whether to walk into it."""
    tag = str(element.tag)
    if tag == "textarea" and element.get("readonly") is not None:  # a text shown in a scroll box
        writer.open(element)
        return _Style(preformatted=True), True, True
    if tag in _UNREAD or (tag == "a" and "sponsored" in element.get("rel", "")):
        return outer, False, False
    unseen, titled, displayed = _meaning_of(element.get("class"))
    if unseen or (tag in ("span", "font") and _is_a_symbol(element)):
        return outer, False, False
    if tag in _BLOCKS or displayed or "-" in tag:
        writer.open(element)
        if tag == "table" and _read_table(element, writer):
            return outer, True, False
        if tag == "nav" and not _holds(element, "p", "h1", "h2", "br", "main"):
            # A menu is most of a large page, and never needed.
            writer.write(next(filter(str.strip, element.itertext()), ""), _Style(link="/"))
            return outer, True, False
        return _block_style(element, outer, titled), True, True
    if tag == "br" and writer.runs:
        writer.end_line()
    link = _target(element) if tag == "a" else outer.link
    bold = outer.bold or titled or tag in ("b", "strong")
    if link is outer.link and bold == outer.bold:
        return outer, False, True
    return _Style(outer.rank, outer.depth, bold, link, outer.preformatted), False, True


def _holds(element: HtmlElement, *tags: str) -> bool:
    return next(element.iterdescendants(*tags), None) is not None


def _is_a_symbol(element: HtmlElement) -> bool:
    """One letter in a font of pictures, as Word sets its bullets."""
    letter = (element.text or "").strip()
    if len(letter) != 1 or letter.isdecimal() or "".join(element.itertext()).strip() != letter:
        return False
    holders = [element, *islice(element.iterancestors("span", "font"), 2)]
    return any(_SYMBOL_FONT.search(f"{each.get('style')} {each.get('face')}") for each in holders)


def _target(anchor: HtmlElement) -> str | None:
    swallows_text = any(map(len, anchor)) and len(tidy(anchor.text_content())) > _LONGEST_LINK
    return None if swallows_text else anchor.get("href")


def _block_style(element: HtmlElement, outer: _Style, titled: bool) -> _Style:
    tag = str(element.tag)
    is_button = tag == "button" or element.get("role") == "tab"
    if not (titled or outer.bold or is_button or tag in _STYLED):
        return outer
    rank = _RANKS.get(tag) or outer.rank
    link = _target(element) if tag == "a" else outer.link
    return _Style(
        rank,
        0 if rank else outer.depth + (tag == "li"),
        titled or tag == "th" or (outer.bold and element.getnext() is element.getprevious()),
        "" if is_button and not (rank or titled) else link,
        outer.preformatted or tag == "pre",
    )


@lru_cache(maxsize=4096)
def _meaning_of(classes: str | None) -> tuple[bool, bool, bool]:
    """Whether these classes hide an element, style it as a title, or give it a line of its own."""
    if not classes:
        return False, False, False
    titled = _TITLE_CLASS.search(classes) is not None and "subtitle" not in classes
    return bool(_UNSEEN_CLASS.search(classes)), titled, bool(_BLOCK_CLASS.search(classes))


def _read_table(table: HtmlElement, writer: _Writer) -> bool:
    """Writes a table of data row by row. One that only lays out the page is left to the walk."""
    if _holds(table, "table", "h1", "h2") or _HAS_A_LONG_CELL(table):
        return False
    rows = [list(row.iterchildren("td", "th")) for row in table.iter("tr")]
    if len(rows) < 2 or all(len(row) < 2 for row in rows) or _is_mostly_links(table):
        return False
    texts = [[_text_of(cell) for cell in row] for row in (table.findall("caption"), *rows)]
    caption = make_block(" ".join(texts[0]), INFERRED)
    blocks = [*filter(None, [caption]), *table_rows(texts[1:])]
    writer.layout.lines.extend([Line(block, writer.box) for block in blocks])
    return True


def _text_of(cell: HtmlElement) -> str:
    if not len(cell):
        return cell.text or ""
    return " ".join(line.block.text for line in read_layout(cell).lines)


def _is_mostly_links(table: HtmlElement) -> bool:
    """Old sites set their menus, and sometimes the whole page, in a small table."""
    local = [link for link in table.iter("a") if ":" not in link.get("href", ":")]
    return len(local) > 2 and 2 * len(local) >= sum(1 for _ in table.iter("td"))
