"""Boxes that a site's template sets into a policy's text, under no telling name.

A policy's parts are built alike, so a small styled box with hardly another of its kind stands
apart. That alone does not drop it: a policy has its own call-outs, and an edit to one must not be
lost. It must also read as a promotion, a teaser or a bare count, or stand above the first sentence.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from documents.arabic import fold
from documents.dates import find_dates
from documents.policy import noise
from documents.policy.cues import KINDS_OF_DATA, PRACTICES, Cue, cues_of
from documents.policy.page import Page, signature
from documents.readers.blocks import ENUMERATOR
from documents.readers.layout import Box

_MOST_LINES = 4
_MOST_WORDS = 30
_MOST_ALIKE = 2  # one above the text and one below
_TAGS = ("div", "section", "aside", "figure", "center", "p")
_POLICY_WORDS = (*KINDS_OF_DATA, *PRACTICES, Cue.PRIVACY, Cue.PERSONAL, Cue.POLICY, Cue.TERMS)
_COUNTER_ICON = re.compile("eye|view|visi|users|chart|thumb|heart|star|comment")


def insets(page: Page, covered: Sequence[int]) -> Iterator[range]:
    within = [box for box in page.boxes if covered[0] < box.start <= covered[-1]]
    kinds = Counter(map(signature, within))
    for box in within:
        is_rare = box.element.tag in _TAGS and kinds[signature(box)] <= _MOST_ALIKE
        if is_rare and _stands_apart(page, box) and _is_on_other_things(page, box):
            yield box.span


def _stands_apart(page: Page, box: Box) -> bool:
    """Not a list's entry, what a heading or lead-in introduces, or a piece of a section's box."""
    if len(box.span) > _MOST_LINES or page.weight(box.span) or box.parent is None:
        return False
    first, before = page.lines[box.start].block, page.lines[box.start - 1].block
    if first.kind == "item" or ENUMERATOR.match(first.text):
        return False
    introduced = before.kind == "heading" and box.start - 1 not in page.titles
    styled = not {"class", "id", "style"}.isdisjoint(box.element.keys())
    among_clauses = 2 * page.weight(box.parent.span) > page.total
    return styled and among_clauses and not (introduced or before.text.endswith(":"))


def _is_on_other_things(page: Page, box: Box) -> bool:
    lines = page.lines[box.start : box.stop]
    text = fold("\n".join(line.block.text for line in lines))
    cues = page.cues(box.span)
    if cues.length > _MOST_WORDS or cues.on_subject or noise.is_contact(text) or find_dates(text):
        return False
    if noise.has_policy_wording(text):
        return False
    if noise.is_promotion(text):
        return True
    if cues.has(*_POLICY_WORDS):
        return False
    is_teaser = page.links(box.span) > 0 and (len(lines) > 1 or _is_a_picture_link(page, box))
    is_count = text.replace(",", "").isdecimal() and _has_a_counters_icon(box)
    return is_teaser or is_count or _is_a_strapline(page, box)


def _is_a_picture_link(page: Page, box: Box) -> bool:
    """A policy's link to a form or a file may have a picture too, but its words say so."""
    caption = cues_of(page.lines[box.start].block.text)
    return box.element.find(".//a//img") is not None and not caption.has(*_POLICY_WORDS)


def _has_a_counters_icon(box: Box) -> bool:
    """Beside any other icon, a bare number may be a short one to call."""
    icons = box.element.iter("i", "svg")
    return any(_COUNTER_ICON.search(icon.get("class", "")) for icon in icons)


def _is_a_strapline(page: Page, box: Box) -> bool:
    """Words between the title and the text that make neither a sentence nor a heading."""
    last = page.lines[box.stop - 1].block
    is_prose = box.element.tag == "p" or last.kind == "heading" or last.text.endswith((".", ":"))
    return not is_prose and box.start - 1 in page.titles and not page.weight(range(box.start))
