"""Where libxml2 and a browser would make different pages of the same markup."""

import re
from contextlib import suppress

from lxml.html import HtmlElement

# A browser reads each of these as plain text, up to the first tag that closes it.
_RAW_TEXT = re.compile(
    rb"<!--.*?(?:-->|\Z)|(?P<open><(?P<tag>script|style|textarea|noscript)\b[^<>]*+>)"
    rb"(?P<content>.*?)(?=</(?P=tag)\b|\Z)",
    re.S | re.I,
)
_TAG = re.compile(rb"<(/?)(?!(?:img|br|hr|meta|link|input|source)\b)[a-z][^<>]*+>", re.I)
_OF_THE_BODY = {"main", "header", "nav", "section", "article", "aside", "footer", "details"}
_NOSCRIPT = re.compile(rb"<noscript", re.I)


def with_closed_noscripts(source: bytes) -> bytes:
    """A tag left open in a `noscript`, such as a second one, must not swallow the page."""
    return _RAW_TEXT.sub(_closed, source) if _NOSCRIPT.search(source) else source


def _closed(found: re.Match[bytes]) -> bytes:
    if (found["tag"] or b"").lower() != b"noscript":
        return found[0]
    slashes = _TAG.findall(found["content"])
    is_balanced = len(slashes) == 2 * slashes.count(b"/")
    return found[0] if is_balanced else found["open"] + _TAG.sub(b" ", found["content"])


def begin_the_body(root: HtmlElement) -> None:
    """With no `body` tag, libxml2 leaves the elements that HTML5 added in the head."""
    head = root.find("head")
    strays = [] if head is None else [each for each in head if each.tag in _OF_THE_BODY]
    if strays:
        if (body := root.find("body")) is None:
            root.append(body := root.makeelement("body"))
        strays[-1].tail, body.text = (strays[-1].tail or "") + (body.text or ""), None
        body[:0] = strays


def unmask_addresses(root: HtmlElement) -> None:
    """Cloudflare hides each address under a key that changes with every response."""
    for masked in root.iterfind(".//*[@data-cfemail]"):
        with suppress(ValueError):
            key, *address = bytes.fromhex(masked.get("data-cfemail", ""))
            masked.text = bytes(byte ^ key for byte in address).decode()
            del masked[:]


def attach_shadow_roots(root: HtmlElement) -> None:
    """A declarative shadow root is shown in its host's place, with the host's text in its slots."""
    templates = root.xpath(".//template[@shadowrootmode or @shadowroot]")
    for shadow in reversed(templates):  # inner ones first, so that each slot is filled once
        slots: dict[str, HtmlElement] = {}
        for slot in shadow.iter("slot"):
            slots.setdefault(slot.get("name", ""), slot)
            slot.tag = "span"
        shadow.tag = "div"
        if slots:
            _fill_slots(shadow, slots)


def _fill_slots(shadow: HtmlElement, slots: dict[str, HtmlElement]) -> None:
    """A slot's own text shows only while nothing is given to it."""
    filled: set[str] = set()
    loose = (shadow.tail or "").strip()
    if loose and "" in slots:
        slots[""][:], slots[""].text, shadow.tail = [], shadow.tail, None
        filled.add("")
    for child in list(shadow.itersiblings()):
        if (name := child.get("slot", "")) not in slots:
            continue
        if name not in filled:
            slots[name][:], slots[name].text = [], None
            filled.add(name)
        slots[name].append(child)
