"""Where in a page its policy starts and ends.

The lines that speak of handling data mark its core. It runs from the title above that core to
the last box below it that still belongs, so that a clause with none of those words is kept too.
"""

import re
from collections.abc import Iterator

from documents.arabic import fold
from documents.policy import noise
from documents.policy.cues import Cue
from documents.policy.page import STATEMENT, Page, leads_away, signature
from documents.policy.titles import FOREIGN, Title
from documents.readers.blocks import ENUMERATOR, INFERRED
from documents.readers.furniture import Zone
from documents.readers.layout import Box

_CORE_SHARE = 0.7
_PROSE_TAGS = re.compile("p|h[1-6]|[uod]l|li|d[td]|table|tr|details|blockquote|address|footer")
_BREADCRUMB = 3  # lines
_REACH = 12  # lines between a title that is not marked up as one and the text
_FARTHEST = 500  # lines searched for that distance
# A title set below these ranks is doubted: in a widget, far from the text, after some of it.
_MAIN_RANK = 2
_SECTION_RANK = 3
_LOWEST_RANK = 5
_MOST_SKIPPED = 0.2  # of the evidence may come before the title
_SHORTEST_PROSE = 8  # words
_MOST_LINKS = 2  # more make a box a menu
_LINES_A_LINK = 4
_PASSING_STATEMENTS = 3


def policy_lines(page: Page) -> list[int]:
    """The numbers of the lines that the policy covers; none if nothing in the page is like one."""
    if not page.total:
        return []
    core = core_of(page)
    weighty = [n for n in core.span if page.weights[n]]
    title = _title(page, weighty[0], weighty[-1])
    if title is None or _is_a_subheading(page, title):
        start = min(_start(page, core, weighty[0]), weighty[0] if title is None else title)
    else:
        start = title
    first = next(n for n in weighty if n >= start)
    lead = (n for span, _ in units(page, start, first) if not _is_menu(page, span) for n in span)
    body = range(first, weighty[-1] + 1)
    return [*dict.fromkeys([start, *lead, *body, *_tail(page, core, start, body.stop)])]


def core_of(page: Page, share: float = _CORE_SHARE) -> Box:
    """The smallest box of several lines that holds this share of the evidence."""
    enough = share * page.total
    boxes = (box for box in page.boxes if len(box.span) > 1 and page.weight(box.span) >= enough)
    return next(boxes, page.boxes[-1])


def _title(page: Page, first: int, last: int) -> int | None:
    """The best-marked privacy title that comes before nearly all of the evidence."""
    candidates = [n for n in page.titles if n <= last and _may_open(page, n, first)]
    if not candidates:
        return None
    best = min(candidates, key=lambda n: (_is_a_subheading(page, n), _rank(page, n), n > first, -n))
    # Text between two titles is the policy's introduction, however plainly the first is set.
    return next((n for n in candidates if n < best and _has_prose(page, range(n, best))), best)


def _may_open(page: Page, n: int, first: int) -> bool:
    rank, zone = _rank(page, n), page.zones[n]
    if page.titles[n] in (*FOREIGN, Title.COOKIES) or zone is Zone.BANNER:
        return False
    if (zone >= Zone.WIDGET and rank > _MAIN_RANK) or (
        rank > _SECTION_RANK and _distance(page, n, first) > _REACH
    ):
        return False
    skipped = page.weight(range(first, max(first, n)))
    return not skipped or not (
        _is_a_subheading(page, n) or rank > _LOWEST_RANK or skipped > _MOST_SKIPPED * page.total
    )


def _rank(page: Page, n: int) -> int:
    block = page.lines[n].block
    return block.level if block.kind == "heading" else INFERRED + 1


def _is_a_subheading(page: Page, n: int) -> bool:
    numbered = ENUMERATOR.match(page.lines[n].block.text) is not None
    return _rank(page, n) > 1 and (numbered or page.titles[n] is Title.TOPIC)


def _has_prose(page: Page, span: range) -> bool:
    texts = (page.lines[n].block.text for n in span if _is_prose(page, n))
    return any(text.count(" ") >= _SHORTEST_PROSE or text.endswith(".") for text in texts)


def _distance(page: Page, title: int, first: int) -> int:
    return sum(page.zones[n] is Zone.CONTENT for n in range(title, min(first, title + _FARTHEST)))


def _start(page: Page, core: Box, first: int) -> int:
    """With no title to go by: back to the top of the text that the first evidence stands in."""
    floor = core.start if not _is_page_wide(page, core, first) else 0
    while floor and _is_prose(page, floor - 1) and page.weights[floor - 1]:
        floor -= 1
    start = first
    while start > floor and (floor or _is_prose(page, start - 1)):
        start -= 1
    heading = next(
        (n for n in range(start - 1, max(start - 1 - _BREADCRUMB, -1), -1) if n in page.titles),
        start,
    )
    return heading if page.zones[heading] < Zone.FRAME else start


def _is_prose(page: Page, n: int) -> bool:
    return page.zones[n] <= Zone.DOUBTFUL and not leads_away(page.lines[n])


def units(page: Page, start: int, stop: int) -> Iterator[tuple[range, Box | None]]:
    """These lines as the largest whole boxes; a line that lies loose in its box comes with None."""
    while start < stop:
        unit = None
        for box in page.lines[start].box.outwards():
            if box.start < start or box.stop > stop:
                break
            unit = box
        span = unit.span if unit else range(start, start + 1)
        yield span, unit
        start = span.stop


def _tail(page: Page, core: Box, start: int, stop: int) -> Iterator[int]:
    snug = not _is_page_wide(page, core, start)
    end = outer_limit(page, core, start)
    for span, unit in units(page, stop, end):
        inside = snug and span.stop <= core.stop
        plain = inside and not _may_be_a_teaser(page, span)
        if min(page.zones[span.start : span.stop]) >= Zone.WIDGET:
            if page.zones[span.start] is Zone.FRAME and not inside:
                return
            yield from span if inside else ()
        elif not _is_menu(page, span) and (plain or _continues(page, span, unit, start)):
            yield from span
        elif not inside:
            return


def _may_be_a_teaser(page: Page, span: range) -> bool:
    """It has a link, and does not open by setting a rule or saying where to complain."""
    is_linked = len(span) > 1 and page.links(span) > 0
    return is_linked and not noise.is_binding(fold(page.lines[span.start].block.text))


def outer_limit(page: Page, core: Box, start: int) -> int:
    closed = (box for box in core.outwards() if box.element.tag == "main" or is_dialog(box))
    return next((box.stop for box in closed if box.start <= start), len(page.lines))


def is_dialog(box: Box) -> bool:
    names = f"{box.element.tag!s} {box.element.get('role')} {box.element.get('class')}".split()
    return not {"dialog", "modal", "popup"}.isdisjoint(names)


def _continues(page: Page, span: range, unit: Box | None, start: int) -> bool:
    """Whether a box that follows the text is more of it."""
    if unit is None:
        return True
    before = page.lines[span.start - 1].box.outwards()
    previous = next((box for box in before if box.parent is unit.parent), None)
    beside_text = previous is None or previous.start >= start
    if beside_text and _PROSE_TAGS.fullmatch(str(unit.element.tag)):
        return True
    if is_another_tab(page, unit):
        return False
    if previous and beside_text and _is_next_in_series(page, previous, unit):
        return True
    if page.links(span) > _MOST_LINKS or unit.element.tag == "aside":
        return False
    if page.has_date_or_address(span):
        return beside_text or len(span) <= 2
    cues = page.cues(span)
    on_subject = cues.on_subject or cues.has(
        Cue.KEEPING, Cue.RIGHTS
    )  # "You may delete your account"
    addressed = on_subject and (cues.voice > 0 or cues.names_itself)
    alike = previous is not None and signature(previous) == signature(unit)
    return (addressed and (beside_text or alike)) or cues.evidence > _PASSING_STATEMENTS


def is_another_tab(page: Page, unit: Box) -> bool:
    cues = page.cues(unit.span)
    is_tab = "tab" in f"{unit.element.get('class')} {unit.element.get('role')}"
    return is_tab and cues.foreign > 2 * cues.evidence + 1


def _is_next_in_series(page: Page, previous: Box, unit: Box) -> bool:
    if page.zones[unit.start] or page.links(unit.span) > len(unit.span) // _LINES_A_LINK:
        return False
    (tag, name), (previous_tag, previous_name) = signature(unit), signature(previous)
    headed = page.lines[unit.start].block.kind == "heading"
    if tag == previous_tag and name == previous_name:
        return headed or bool(name)
    return tag == previous_tag and headed and page.lines[unit.stop - 1].block.text.endswith(".")


def _is_menu(page: Page, span: range) -> bool:
    links = page.links(span)
    introduced = span.start > 0 and page.lines[span.start - 1].block.text.endswith(":")
    return links >= max(2, len(span) / 2) and not introduced and page.weight(span) < 2 * STATEMENT


def _is_page_wide(page: Page, box: Box, start: int) -> bool:
    """Whether the site's header or footer lies in this box too. A table of contents is neither."""
    last = next((n for n in reversed(box.span) if page.weights[n]), box.start)
    framed = Zone.FRAME in (*page.zones[box.start : start], *page.zones[last : box.stop])
    return box.element.tag != "main" and (
        framed or page.links(range(box.start, max(start, box.start))) > _MOST_LINKS
    )
