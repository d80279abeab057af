"""The controls of a page that lead somewhere, however they were written."""

import re
from collections.abc import Callable, Iterator
from functools import cache, lru_cache, partial
from itertools import islice
from typing import NamedTuple
from urllib.parse import parse_qsl, urldefrag, urlsplit

from lxml import etree
from lxml.html import HtmlElement

from crawler.discovery.labels import plain
from crawler.urls import absolute, is_file, refresh_address

_CONTROLS = etree.XPath(
    "/descendant::*[self::a or self::area or self::button or self::option or @onclick or @data-href"
    " or @routerlink or @role='link' or @role='button' or @data-toggle or @data-bs-toggle"
    " or @data-lang]"
)
# Only a script knows that such an element is a link.
_NAMED_FOR_PRIVACY = etree.XPath(
    "/descendant::text()[string-length() < 200][contains(., 'خصوصي') or contains(., 'rivacy')]"
)
_NEVER_A_LINK = {"a", "button", "option", "script", "style", "title", "h1", "label", "textarea"}
_ADDRESS_ATTRIBUTES = ("href", "data-href", "data-url", "data-link", "data-remote", "routerlink")
_PANEL_ATTRIBUTES = (
    "data-bs-target",
    "data-target",
    "aria-controls",
    "data-modal-target",
    "data-modal",
)
_SCRIPTED = re.compile(
    r"""(?:location(?:\.href)?\s*=|location\.(?:replace|assign)\(|window\.open\()\s*['"]([^'"]+)['"]"""
    r"(?!\s*\+)"
)
_MOST_CONTROLS = 5000
_MOST_UNMARKED = 20
_LABEL_LETTERS = 1000
_NEARBY_LETTERS = 250
_MOST_NODES = 200


class Link(NamedTuple):
    element: HtmlElement
    label: str  # folded
    url: str | None  # None if only a script knows


def base_of(root: HtmlElement, url: str) -> str:
    base = root.find("head/base[@href]")
    return (base is not None and absolute(url, base.get("href", ""))) or url


def links_in(root: HtmlElement, url: str) -> Iterator[Link]:
    return links_from(_CONTROLS(root), root, url)


def links_from(controls: list[HtmlElement], root: HtmlElement, url: str) -> Iterator[Link]:
    base, panels = base_of(root, url), cache(partial(_panels_in, root))
    if len(controls) > _MOST_CONTROLS:  # policies are linked from the head or the foot of a page
        controls = controls[: _MOST_CONTROLS // 5] + controls[-_MOST_CONTROLS * 4 // 5 :]
    for element in controls:
        if not element.get("href", "").startswith(("mailto:", "tel:")):
            yield Link(element, label_of(element), _destination(element, url, base, panels))


def unmarked_links_in(root: HtmlElement) -> Iterator[Link]:
    """A span or a list item whose only words name privacy, which may have a click listener."""
    for words in _NAMED_FOR_PRIVACY(root)[-_MOST_UNMARKED:]:
        element = words.getparent()
        around = (each.tag for each in (element, *element.iterancestors()))
        if not words.is_tail and _NEVER_A_LINK.isdisjoint(around):
            yield Link(element, label_of(element), None)


def label_of(element: HtmlElement) -> str:
    if label := plain(_opening_of(element, _LABEL_LETTERS)):
        return label
    inside = islice(element.iter(), _MOST_NODES)
    named = (each.get(key) for each in inside for key in ("aria-label", "title", "alt"))
    return plain(next(filter(None, named), "")[:_LABEL_LETTERS])


def words_beside(element: HtmlElement) -> Iterator[str]:
    """The text of ever wider surroundings, for as long as they hold little else."""
    for ancestor in islice(element.iterancestors(), 4):
        text = plain(_opening_of(ancestor, 4 * _NEARBY_LETTERS))
        if len(text) > _NEARBY_LETTERS:
            return
        yield text


@lru_cache(8)  # the links of one list all ask for its text
def _opening_of(element: HtmlElement, letters: int) -> str:
    pieces = (piece[: 20 * letters] for piece in islice(element.itertext(), _MOST_NODES))
    return " ".join(" ".join(pieces).split(maxsplit=letters))[:letters]


def forwarding_address(root: HtmlElement, url: str) -> str | None:
    """Where a meta refresh, or a page that is only a script's redirect, sends its visitors."""
    for meta in root.iterfind(".//meta[@http-equiv]"):
        is_refresh = meta.get("http-equiv", "").lower() == "refresh"
        onward = is_refresh and refresh_address(meta.get("content", ""), url)
        if onward and not meta.xpath("ancestor::noscript"):
            return onward
    if root.xpath("count(//body//*)") > 8 or root.xpath("boolean(//script[@src])"):
        return None
    scripts = " ".join(script.text or "" for script in root.iter("script"))
    found = set(_SCRIPTED.findall(scripts)) if len(scripts) < 400 else set()
    return absolute(url, found.pop()) if len(found) == 1 else None


def file_in_viewer(url: str) -> str:
    """The document that a viewer's address wraps, or else the address itself."""
    query = parse_qsl(urlsplit(url).query) if "view" in url.lower() else ()
    wrapped = next((value for key, value in query if key in ("file", "url", "src")), "")
    inner = wrapped and absolute(url, wrapped)
    return inner if inner and is_file(inner) else url


def _destination(
    element: HtmlElement, url: str, base: str, panels: Callable[[], set[str]]
) -> str | None:
    written = [element.get(name, "").strip() for name in _ADDRESS_ATTRIBUTES]
    if element.tag == "option" and re.search(r"[/?]|\.\w+$", value := element.get("value", "")):
        written.append(value)
    if scripted := _SCRIPTED.search(f"{element.get('onclick', '')} {written[0]}"):
        written.append(scripted[1])
    for reference in written:
        if reference[:1] not in ("", "#") and (found := absolute(base, reference)):
            return file_in_viewer(found)
    opened = (element.get(name, "") for name in _PANEL_ATTRIBUTES)
    fragments = [*(panel.lstrip("#") for panel in opened), written[0].partition("#")[2]]
    for fragment in filter(None, fragments):
        is_route = fragment.startswith(("/", "!/")) and len(fragment) > 2
        if is_route or fragment in panels():
            return f"{urldefrag(url).url}#{fragment}"
    return None


def _panels_in(root: HtmlElement) -> set[str]:
    return {each.get(key, "") for each in root.iter("*") for key in ("id", "name")}
