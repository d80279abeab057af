"""trafilatura's check that the reader stopped no earlier than the page's main text does.

The reader goes by words about data, so it can miss a closing note that has none, or stop at a box
that interrupts the text. trafilatura goes by the shape of the page.
"""

from collections.abc import Iterator, Sequence

from documents.arabic import fold
from documents.policy import noise
from documents.policy.extent import is_another_tab, outer_limit, units
from documents.policy.page import STATEMENT, Page
from documents.readers.furniture import Zone
from documents.readers.layout import Box
from documents.readers.main_text import main_lines

_BREADCRUMB = 3  # lines
_SHORTEST_CLAUSE = 7  # words
_SECTION = 2 * STATEMENT


def dropped_lines(page: Page, covered: Sequence[int]) -> Iterator[int]:
    """The lines after `covered` that are main text too, and read as more of the policy."""
    # The labels of tabs would make their panels look like a menu.
    lines = [one for one in page.lines_up_to(Zone.DOUBTFUL) if one.box.element.get("role") != "tab"]
    main = set(main_lines(lines, landmarks=["main"]))
    start, stop = covered[0], covered[-1] + 1
    is_next = True
    for span, unit in units(page, stop, outer_limit(page, page.lines[stop - 1].box, start)):
        if page.zones[span.start] is Zone.FRAME:
            return
        texts = [line.block.text for line in page.lines[span.start : span.stop] if line in main]
        if not (unit and texts) or page.zones[span.start] or is_another_tab(page, unit):
            is_next = False
        elif _is_a_section(page, span) or (is_next and _is_a_note(page, unit, texts, start)):
            yield from span
        else:
            is_next = False


def _is_a_section(page: Page, span: range) -> bool:
    cues = page.cues(span)
    is_addressed = cues.voice > 0 or cues.acts_of_the_organisation > 0
    is_headed = page.lines[span.start].block.kind == "heading" and span.start not in page.titles
    return is_headed and is_addressed and page.weight(span) >= _SECTION and page.links(span) < 2


def _is_a_note(page: Page, unit: Box, texts: Sequence[str], start: int) -> bool:
    """Any sentence or phone number in the text's column. Elsewhere, or by a link, only a clause."""
    if not page.links(unit.span) and _is_in_the_column(page, unit, start):
        return any(map(noise.may_be_a_clause, texts))
    sentences = (text for text in texts if text.count(" ") + 1 >= _SHORTEST_CLAUSE)
    return page.links(unit.span) < 2 and any(noise.is_binding(fold(text)) for text in sentences)


def _is_in_the_column(page: Page, unit: Box, start: int) -> bool:
    """A column opens with the text or a breadcrumb, and leaves the site's footer outside."""
    column = unit.parent
    before = page.lines[unit.start - 1].box.outwards()
    if column is None or column.element.tag in ("html", "body"):
        return False
    if any(box.parent is column and box.start <= start for box in before):
        return False  # what follows a box that holds both title and text is as likely a sidebar
    if column.start >= start or column.element.tag == "main":
        return True
    return start - column.start <= _BREADCRUMB and column.stop < len(page.lines)
