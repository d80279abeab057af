"""Parsing a page, and telling cheaply whether its text has changed."""

import hashlib
import re
from contextlib import suppress
from functools import lru_cache

from lxml import etree
from lxml.html import HtmlElement, HTMLParser

from documents import limits
from documents.errors import Unreadable
from documents.formats import decode, format_of
from documents.html_repairs import (
    attach_shadow_roots,
    begin_the_body,
    unmask_addresses,
    with_closed_noscripts,
)
from documents.snapshot import Part

# Browsers read on past these; libxml2 drops what follows.
_END_OF_PAGE = re.compile(rb"</(?:body|html|BODY|HTML)\s*>")
_ELEMENTS = etree.ElementDefaultClassLookup(element=HtmlElement)
_TEXT = etree.XPath("//text()[not(parent::script or parent::style)]", smart_strings=False)


def parse_html(part: Part) -> HtmlElement:
    """The page's root element, shared between callers: do not alter it.

    Raises `Unreadable` only for a page past the limits.
    """
    limits.enforce(len(part.body), limits.TEXT_BYTES, "bytes of text")
    return _parse_body(part.body)


@lru_cache(maxsize=1)  # a page is hashed, read and searched for links in a row
def _parse_body(body: bytes) -> HtmlElement:
    return parse_markup(decode(body))


def parse_markup(markup: str) -> HtmlElement:
    source = _END_OF_PAGE.sub(b"", markup.replace("\0", "").encode(errors="replace"))
    limits.enforce(source.count(b"<") // 2, limits.ELEMENTS, "elements")
    parser = HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    parser.set_element_class_lookup(_ELEMENTS)
    root: HtmlElement | None = etree.fromstring(with_closed_noscripts(source) or b" ", parser)
    if any("depth" in error.message for error in parser.error_log.filter_from_fatals()):
        raise Unreadable("over_limit", f"more than {limits.DOM_DEPTH:,} levels of nesting")
    if root is None:
        return parse_markup("<html><body>")
    begin_the_body(root)
    if b"data-cfemail" in source:
        unmask_addresses(root)
    if b"shadowroot" in source or b"shadowRoot" in source:
        attach_shadow_roots(root)
    if b"srcdoc" in source:
        _inline_frames(root)
    return root


def _inline_frames(root: HtmlElement) -> None:
    for frame in root.findall(".//iframe[@srcdoc]"):
        frame.tag, frame.text = "div", None
        frame[:] = parse_markup(frame.attrib.pop("srcdoc").replace("srcdoc", "")).findall("body")


def page_digest(part: Part) -> str:
    """A hash of all of a page's text, blind to markup, scripts and tokens; or of a file's bytes."""
    content = part.body
    with suppress(Unreadable):
        if format_of(part) == "html":
            content = "".join(_TEXT(parse_html(part))).encode().translate(None, b" \t\r\n")
    return hashlib.sha256(content).hexdigest()
