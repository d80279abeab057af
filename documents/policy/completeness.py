"""Whether all of a page arrived. Half a policy would look like clauses removed."""

import re
from collections.abc import Sequence

from lxml import etree
from lxml.html import HtmlElement

from documents.document import Block
from documents.policy.cues import cues_in
from documents.policy.noise import is_placeholder
from documents.policy.page import Page
from documents.readers.furniture import Zone
from documents.readers.layout import Box
from documents.snapshot import Part

_CLOSED = re.compile(rb"</(?:body|html)\s*>", re.I)
_OPENED = re.compile(rb"<(?:body|html)\b", re.I)
_WRAPPER = re.compile(rb"<(/?)(?:div|main|section|article|table|form|script|style|head)\b", re.I)
_LAST_TAG = re.compile(rb"</(?:div|main|section|article|table|form|script|footer)>\s*\Z", re.I)
_HIDDEN = re.compile(r"display: ?none|visibility: ?hidden|(?<![\w:-])(?:hidden|hide|d-none)\b(?!-)")
_SKELETONS = ("skeleton", "shimmer")
_SPINNERS = ("spinner", "loading", "loader")
_LEAST_SHARE_RECEIVED = 0.98
_MOST_DIGITS = 15
_FEWEST_PANELS = 5
_HEADINGS_A_PARAGRAPH = 3
_LONGEST_INTRODUCTION = 80  # words
_WORDS_A_HEADING = 5
_EMPTY_NAMED = etree.XPath(".//*[contains(@class, $name)][not(normalize-space())]")


def is_short_of_its_length(part: Part) -> bool:
    stated = part.headers.get("content-length", "")
    comparable = not part.rendered and "content-encoding" not in part.headers
    return (
        comparable
        and stated.isdecimal()
        and len(stated) < _MOST_DIGITS
        and len(part.body) < _LEAST_SHARE_RECEIVED * int(stated)
    )


def is_cut_off(page: Page, covered: Sequence[int], part: Part) -> bool:
    """Once the site's footer has begun, the policy is whole."""
    after = page.zones[covered[-1] + 1 if covered else len(page.zones) // 2 :]
    return Zone.FRAME not in after and not part.rendered and _ends_early(part.body)


def _ends_early(body: bytes) -> bool:
    """Closing tags are optional, so a page is cut off only if it also stops in mid-flow."""
    if body[:2] in (b"\xff\xfe", b"\xfe\xff"):
        body = body.replace(b"\0", b"")
    if _CLOSED.search(body[-2000:]) or _CLOSED.search(body):
        return False
    slashes = _WRAPPER.findall(body)
    if body.rfind(b"<") > body.rfind(b">") or len(slashes) > 2 * slashes.count(b"/"):
        return True
    closes_what_it_may = b"</p>" in body or b"</li>" in body
    return bool(_OPENED.search(body)) and closes_what_it_may and not _LAST_TAG.search(body[-200:])


def is_still_loading(page: Page, covered: Sequence[int], body: bytes) -> bool:
    """A visible placeholder stands within the policy, or straight after it."""
    if not covered:
        return any(_is_placeholder(page, n) for n in range(len(page.lines)))
    around = page.lines[covered[-1]].box.outwards()
    holder = next(box for box in around if box.start <= covered[0])
    is_page_wide = holder.element.tag in ("html", "body")
    for n in range(
        covered[0], covered[-1] + 1 if is_page_wide else min(covered[-1] + 2, holder.stop)
    ):
        if _is_placeholder(page, n) and not is_hidden(page.lines[n].box, covered[0]):
            return True
    # Pages keep idle spinners about; one counts only where a heading has been left without text.
    dangling = page.lines[covered[-1]].block.kind == "heading"
    names = [name for name in _SKELETONS + _SPINNERS * dangling if name.encode() in body]
    blanks = (blank for name in names for blank in _EMPTY_NAMED(holder.element, name=name))
    return not is_page_wide and any(not any(map(_hides, (e, *e.iterancestors()))) for e in blanks)


def _is_placeholder(page: Page, n: int) -> bool:
    line = page.lines[n]
    in_text = not page.zones[n] or line.box.element.get("role") == "status"
    return in_text and not page.weights[n] and line.link is None and is_placeholder(line.block.text)


def has_only_headings(blocks: Sequence[Block]) -> bool:
    """Panels that fetch their text when opened leave a run of headings with nothing under them."""
    headings = sum(block.kind == "heading" for block in blocks)
    prose = [block for block in blocks if block.kind != "heading"]
    few_words = (
        cues_in(prose).length < _LONGEST_INTRODUCTION
        and cues_in(blocks).length < _LONGEST_INTRODUCTION + _WORDS_A_HEADING * headings
    )
    return (
        headings >= _FEWEST_PANELS and headings > _HEADINGS_A_PARAGRAPH * len(prose) and few_words
    )


def is_hidden(box: Box, below: int = 0) -> bool:
    """Whether it is out of sight, by its own markup or that of a box that starts after `below`."""
    return any(_hides(outer.element) for outer in box.outwards() if outer.start > below)


def _hides(element: HtmlElement) -> bool:
    looks = f"{element.get('class')} {element.get('style')}"
    return element.get("hidden") is not None or _HIDDEN.search(looks) is not None
