"""A policy's own lists whose entries are links, such as its rights, each leading to a form."""

from collections import Counter

from documents.arabic import has_arabic
from documents.policy import noise
from documents.policy.cues import KINDS_OF_DATA, Cue, cues_of
from documents.policy.titles import block_title
from documents.readers.furniture import Zone, zone_of
from documents.readers.layout import Box, Layout, Line

_REACH = 12  # lines back to the policy's text
_FEWEST_CLAUSES = 2
_LONGEST = 40  # lines
_LEVELS_UP = 3  # from the list to the box that it shares with the text


def unlink_own_lists(layout: Layout) -> None:
    """From here on their entries are text like any other, and not a menu."""
    lists = [box for box in layout.boxes if box.element.tag in ("ul", "ol") and box.start]
    printed = Counter(line.block.text for line in layout.lines) if lists else Counter()
    for box in lists:
        entries = layout.lines[box.start : box.stop] if len(box.span) <= _LONGEST else []
        links = [line for line in entries if line.link is not None]
        if links and not _leads_round_the_site(links, printed) and _is_own(layout, box, entries):
            for line in links:
                line.link = None


def _leads_round_the_site(links: list[Line], printed: Counter[str]) -> bool:
    """A table of contents repeats the headings. A menu names other pages."""
    texts = [line.block.text for line in links]
    if 2 * sum(printed[text] > 1 for text in texts) > len(texts):
        return True
    return any(noise.is_control(text, True) or noise.is_menu_entry(text) for text in texts)


def _is_own(layout: Layout, box: Box, entries: list[Line]) -> bool:
    opener = layout.lines[box.start - 1]
    text = opener.block.text
    if opener.link is not None or noise.heads_contents(text) or noise.heads_other_pages(text):
        return False
    if block_title(opener.block) or not _follows_the_text(layout, box):
        return False
    is_introduced = opener.block.kind == "heading" or text.endswith(":")
    is_mixed = any(line.link is None for line in entries)
    names_firms = all("//" in (e.link or "") and not has_arabic(e.block.text) for e in entries)
    is_on_data = _is_about_data(text) or cues_of(text).has(Cue.SHARING)
    if is_introduced and (is_mixed or names_firms or is_on_data):
        return True
    return 2 * sum(_is_about_data(line.block.text) for line in entries) > len(entries)


def _is_about_data(text: str) -> bool:
    """A footer's "معلومات" is not."""
    cues = cues_of(text)
    named = cues.has(*KINDS_OF_DATA) and "معلومات" not in text
    return named or cues.has(Cue.RIGHTS) or cues.evidence > 0 or cues.says_personal_data


def _follows_the_text(layout: Layout, box: Box) -> bool:
    floor = box.start
    for _, outer in zip(range(_LEVELS_UP + 1), box.outwards(), strict=False):
        is_page = outer.element.tag in ("html", "body") and box.parent is not outer
        if is_page or zone_of(outer.element) >= Zone.WIDGET or outer.element.tag == "aside":
            break
        floor = outer.start
    before = layout.lines[max(floor, box.start - _REACH) : box.start]
    clauses = sum(line.link is None and cues_of(line.block.text).evidence > 0 for line in before)
    return clauses >= _FEWEST_CLAUSES
