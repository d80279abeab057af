"""Telling a page's furniture from its text.

Names mislead: whole policies sit in a `form`, a `modal` or a `slider`. So an element named like
furniture is furniture only when the policy is somewhere else. Much furniture has no name at all,
and is known by its shape.
"""

from collections import Counter
from collections.abc import Iterator

from documents.policy import noise
from documents.policy.banners import consent_banners
from documents.policy.column import Column, components_below, is_a_closing_note
from documents.policy.cues import Cue
from documents.policy.forms import mark_forms
from documents.policy.page import STATEMENT, Page, signature
from documents.policy.titles import PRIVACY, Title
from documents.readers.blocks import ENUMERATOR
from documents.readers.furniture import Zone, zone_of
from documents.readers.layout import Box, Layout

_SMALL = 6  # lines
_OPENING = 60  # lines that tell what a box is
_LONGEST_TEASER = 3  # lines
_MENTIONS_AROUND_A_MAIN_TITLE = 3
# Shares of a page's evidence that furniture may hold.
_TEASERS_SHARE = 1 / 3
_MINOR_SHARE = 1 / 4
_FOOTERS_SHARE = 1 / 5
_PASSING_MENTION = 4 * STATEMENT  # as much as a slogan or a warning may say about data


def zoned_page(layout: Layout) -> Page:
    page = Page(layout)
    named = [(box, zone) for box in page.boxes if (zone := zone_of(box.element))]
    for box in consent_banners(page, named):
        page.mark(box.span, Zone.BANNER)
    page.discount(n for n, zone in enumerate(page.zones) if zone)
    if page.boxes:
        page.discount(_away_from_the_title(page, named))
        column = Column(page, {box for box, _ in named})
        _mark_named(page, named, column)
        mark_forms(page, column)
        _mark_lists_of_other_pages(page)
        _mark_unnamed_footer(page)
        for span in components_below(page) if page.total else ():
            page.mark(span, Zone.WIDGET)
        page.discount(_teasers(page))
        page.discount(n for n, zone in enumerate(page.zones) if zone)
    return page


def _away_from_the_title(page: Page, named: list[tuple[Box, Zone]]) -> list[int]:
    """What comes before a policy's title, or outside its `main`, mentions data only in passing."""
    frames = (box.span for box, zone in named if zone >= Zone.FRAME and not page.weight(box.span))
    framed = {n for span in frames for n in span}
    titles = [n for n, title in page.titles.items() if title in PRIVACY and n not in framed]
    if not titles or page.titles[title := titles[0]] is not Title.POLICY:
        return []
    line = page.lines[title]
    stop = next((b.stop for b in line.box.outwards() if b.element.tag == "main"), len(page.lines))
    under = page.weight(range(title, stop))
    is_main = any(page.lines[n].block.level == 1 for n in titles[:2])
    most = max(
        _PASSING_MENTION * (_MENTIONS_AROUND_A_MAIN_TITLE if is_main else 1),
        under * _MINOR_SHARE * is_main,
    )
    if (under or is_main) and page.total - under <= most and not ENUMERATOR.match(line.block.text):
        return [*range(title), *range(stop, len(page.lines) if under else stop)]
    return []


def _mark_named(page: Page, named: list[tuple[Box, Zone]], column: Column) -> None:
    alike: Counter[tuple[str, str]] = Counter()  # a policy may be spread over many slides
    for box, _ in named:
        if weight := page.weight(box.span):
            alike[signature(box)] += weight
    own: dict[Box, Zone] = {}  # the boxes that are the policy's, whatever their names
    marked = {Zone.WIDGET: range(0), Zone.FRAME: range(0)}  # the last box of each
    for box, zone in reversed(named):  # outer boxes first: nothing inside one needs judging again
        if box.start in marked[Zone.FRAME] or (
            zone < Zone.FRAME and box.start in marked[Zone.WIDGET]
        ):
            continue
        if _holds_the_text(page, box, zone, alike[signature(box)]):
            continue
        if _is_a_masthead(page, box) or _is_a_piece(box, zone, own) or is_a_closing_note(page, box):
            zone = Zone.DOUBTFUL
        elif zone <= Zone.WIDGET:
            is_text = _may_be_a_section(page, box, zone) or column.holds(box, zone)
            own |= {box: zone} if is_text and column.has(box) else {}
            zone = Zone.DOUBTFUL if is_text else Zone.WIDGET
        page.mark(box.span, min(zone, Zone.FRAME))
        marked[min(zone, Zone.FRAME)] = box.span


def _is_a_piece(box: Box, zone: Zone, own: dict[Box, Zone]) -> bool:
    """A slide or a caption is named after the box that it is in, and goes with it."""
    name = signature(box)[1]
    return any(
        zone is own[outer] and name.startswith(signature(outer)[1] or " ")
        for outer in box.outwards()
        if outer in own
    )


def _holds_the_text(page: Page, box: Box, zone: Zone, weight_of_its_kind: int) -> bool:
    weight = page.weight(box.span)
    if zone < Zone.FRAME and 2 * len(box.span) > len(page.lines) and 2 * weight >= page.total:
        return True
    if weight and weight > _MINOR_SHARE * page.total and page.has_title(box.span):
        return True
    if zone < Zone.FRAME:
        return bool(weight or signature(box)[1]) and 2 * weight_of_its_kind > max(
            page.total, 2 * STATEMENT
        )
    return weight > 2 * _PASSING_MENTION and 2 * weight > page.total


def _is_a_masthead(page: Page, box: Box) -> bool:
    """A page's title may stand in a banner with the first words of the policy under it."""
    titled = page.has_title(box.span) and _has_top_heading(page, box)
    return titled and page.weight(box.span) > 0 and len(box.span) <= 2 * _SMALL


def _may_be_a_section(page: Page, box: Box, zone: Zone) -> bool:
    links = page.links(box.span)
    if links > max(1, len(box.span) / 2):
        return False
    opening = box.span[:_OPENING]
    cues = page.cues(opening)
    if zone is Zone.WIDGET:
        return cues.says_this_policy or (cues.evidence > 2 and cues.has(Cue.WE) and not links)
    if box.element.tag in ("h2", "h3", "h4", "h5", "h6", "li", "ol", "ul"):
        return True
    first, last = page.lines[box.start].block, page.lines[box.stop - 1].block
    reads_as_one = first.kind == "heading" and last.text.endswith(".") and not links
    is_section = reads_as_one and box.element.tag == "section"
    return is_section or cues.on_subject or page.has_date_or_address(opening)


def _mark_lists_of_other_pages(page: Page) -> None:
    """The box that opens with a heading such as "Latest news"."""
    for box in page.boxes:
        line = page.lines[box.start]
        first, is_plain = line.block, line.link is None and box.stop > box.start + 1
        # Utility classes leave a heading unmarked; then the links or buttons under it must tell.
        is_headed = first.kind == "heading" or (is_plain and _offers_links(page, box))
        is_list = is_headed and noise.heads_other_pages(first.text)
        if (
            is_list
            and page.weight(box.span) <= _TEASERS_SHARE * page.total
            and not page.has_title(box.span)
        ):
            page.mark(box.span, Zone.WIDGET)


def _offers_links(page: Page, box: Box) -> bool:
    """A paragraph, then links or buttons with nothing about data among them."""
    if page.lines[box.start].block.kind != "paragraph" or page.weight(box.span):
        return False
    return any(page.lines[n].link is not None for n in box.span[1:_SMALL])


def _teasers(page: Page) -> Iterator[int]:
    """A linked headline with a line or two of summary speaks of another page."""
    for box in page.boxes:
        headline = range(box.start, box.start + 1)
        is_teaser = (
            1 < len(box.span) <= _LONGEST_TEASER
            and page.links(headline)
            and not page.has_title(headline)
        )
        if is_teaser and page.weight(box.span) == STATEMENT < page.total:
            yield from box.span


def _has_top_heading(page: Page, box: Box) -> bool:
    blocks = (page.lines[n].block for n in box.span)
    return any(block.kind == "heading" and block.level <= 2 for block in blocks)


def _mark_unnamed_footer(page: Page) -> None:
    """The box of links around the page's last copyright line."""
    tail = range(len(page.lines) - 1, max(len(page.lines) - 2 * _SMALL, 0), -1)
    last = next((n for n in tail if noise.is_copyright(page.lines[n].block.text)), None)
    if last is None or page.zones[last] is Zone.FRAME:
        return
    for box in page.lines[last].box.outwards():
        says_much = page.weight(box.span) > max(2 * STATEMENT, _FOOTERS_SHARE * page.total)
        wraps_a_heading = 2 * len(box.span) > len(page.lines) and _has_top_heading(page, box)
        if says_much or wraps_a_heading or page.has_title(box.span) or not box.start:
            return
        if page.links(box.span) >= max(2, len(box.span) * _MINOR_SHARE):
            page.mark(box.span, Zone.FRAME)
