"""Which elements of a page are its furniture, going by their tags, roles and names."""

import re
from enum import IntEnum
from functools import lru_cache

from lxml.html import HtmlElement

from documents.phrases import phrases


class Zone(IntEnum):
    """From the most to the least likely to hold the page's own text."""

    CONTENT = 0
    DOUBTFUL = 1  # named like furniture, but sections of a policy get such names too
    WIDGET = 2
    FRAME = 3  # the site's header, menus and footer
    BANNER = 4  # a consent tool, however much it has to say about privacy


_TAGS = {
    "nav": Zone.FRAME,
    "aside": Zone.DOUBTFUL,
    "dialog": Zone.DOUBTFUL,
    "form": Zone.DOUBTFUL,
    "marquee": Zone.WIDGET,
}
_ROLES = {
    **dict.fromkeys(("navigation", "contentinfo", "menu", "menubar", "search"), Zone.FRAME),
    **dict.fromkeys(("banner", "timer", "toolbar", "marquee"), Zone.WIDGET),
    **dict.fromkeys(("dialog", "alertdialog", "complementary", "status"), Zone.DOUBTFUL),
}
_BY_PRECEDENCE = (Zone.CONTENT, Zone.BANNER, Zone.FRAME, Zone.WIDGET, Zone.DOUBTFUL)
_OWN_FOOTERS = ("main", "article", "section", "blockquote", "figure")
_WORD_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z])|[_-]+")


def zone_of(element: HtmlElement) -> Zone:
    tag = str(element.tag)
    if tag in ("html", "body", "main"):
        return Zone.CONTENT
    zone = _named_zone(tag) if "-" in tag else _TAGS.get(tag, Zone.CONTENT)
    if tag in ("header", "footer"):
        in_text = next(element.iterancestors(*_OWN_FOOTERS), None) is not None
        if tag == "footer":
            zone = Zone.DOUBTFUL if in_text else Zone.FRAME
        elif not in_text:
            zone = Zone.WIDGET
    for name, value in element.items():
        if name in ("class", "id"):
            zone = max(zone, _named_zone(value))
        elif name == "role":
            zone = max(zone, _ROLES.get(value, Zone.CONTENT))
    return zone


def is_named_as_changing(element: HtmlElement) -> bool:
    """Such as news or offers, as against cookies or sharing, which a policy speaks of."""
    names = _hyphenated(f"{element.get('class')} {element.get('id')}")
    return phrases("furniture", "changing").search(names) is not None


def _hyphenated(name: str) -> str:
    return _WORD_BREAK.sub("-", name).lower()


@lru_cache(maxsize=8192)
def _named_zone(names: str) -> Zone:
    return max(map(_zone_of_name, names.split()), default=Zone.CONTENT)


@lru_cache(maxsize=8192)
def _zone_of_name(name: str) -> Zone:
    name = _hyphenated(name[:100])
    return next(
        (z for z in _BY_PRECEDENCE if phrases("furniture", z.name.lower()).search(name)),
        Zone.CONTENT,
    )
