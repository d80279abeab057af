"""What of a page's markup a visitor sees."""

import re
from itertools import islice

from lxml.html import HtmlElement

_HIDING = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden|(?:left|right|top)\s*:\s*-\d{4}")
_UNSPOKEN = ("script", "style", "option", "textarea", "template", "noscript")
_MOST_NODES = 300


def is_hidden(element: HtmlElement) -> bool:
    """`watching.js` marks what a style sheet hides."""
    is_marked = "hidden" in element.attrib or "data-marsad-hidden" in element.attrib
    return is_marked or _HIDING.search(element.get("style", "")) is not None


def is_inert(element: HtmlElement) -> bool:
    return next(element.iterancestors("template", "noscript"), None) is not None


def words_of(element: HtmlElement, most_nodes: int = _MOST_NODES) -> str:
    pieces: list[str | None] = []
    for each in islice(element.iter(), most_nodes):
        pieces.append(None if each.tag in _UNSPOKEN else each.text)
        pieces.append(None if each is element else each.tail)
    return " ".join(" ".join(filter(None, pieces)).split())
