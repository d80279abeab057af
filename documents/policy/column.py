"""What its place beside the policy's clauses says of a box, whatever the box is named."""

from collections.abc import Collection, Iterable, Iterator
from functools import cached_property

from lxml import etree

from documents.arabic import fold
from documents.policy import noise
from documents.policy.banners import accepts
from documents.policy.cues import KINDS_OF_DATA, Cue
from documents.policy.extent import core_of, units
from documents.policy.page import Page, signature, stays_in_page
from documents.readers.blocks import INFERRED
from documents.readers.furniture import Zone, is_named_as_changing
from documents.readers.layout import Box

FIELDS = etree.XPath(
    "descendant::textarea"
    " | descendant::input[not(@type) or not(contains('hidden checkbox radio button', @type))]"
)
_A_LATER_FOOTER = etree.XPath("following::*[self::footer or contains(@class, 'footer')][1]")
_SMALL = 6  # lines
_LARGEST_SECTION = 60


class Column:
    """The box that holds most of the clauses. `named` are the boxes named like furniture."""

    def __init__(self, page: Page, named: Collection[Box]) -> None:
        self._page, self._named = page, named
        self._box = core_of(page)

    def has(self, box: Box) -> bool:
        """Whether it lies under the title or the first clause, and above the column's end."""
        is_under = self._page.has_title(range(box.start)) or self._clauses.start < box.start
        return bool(self._clauses) and is_under and box.stop <= self._box.stop

    def holds(self, box: Box, zone: Zone) -> bool:
        """Whether this box is one of the policy's sections, tables or notes."""
        page, clauses = self._page, self._clauses
        if not self.has(box) or len(box.span) > _LARGEST_SECTION or page.links(box.span):
            return False
        blocks = [line.block for line in page.lines[box.start : box.stop]]
        text = fold("\n".join(block.text for block in blocks))
        if noise.is_promotion(text):
            return False
        is_last = box.stop >= clauses.stop
        may_be_the_sites = is_last and page.has_title(self._box.span)  # the column may be the page
        if _discloses(page, box) and not may_be_the_sites:
            return True
        if box.start <= clauses.start:
            return False
        is_section = bool(_ranks(page, box.span[:1]) & self._section_ranks)
        if zone is Zone.WIDGET or is_named_as_changing(box.element):
            return (is_section or _is_introduced(page, box)) and not is_last
        is_worded, is_sentence = noise.has_policy_wording(text), text.endswith(".")
        if is_last:
            return (is_section and box.element.tag != "aside") or (is_worded and is_sentence)
        return is_worded or is_sentence or any(b.kind in ("heading", "row") for b in blocks)

    @cached_property
    def _section_ranks(self) -> set[int]:
        return _ranks(self._page, self._unnamed(self._clauses))

    @cached_property
    def _clauses(self) -> range:
        """From the first statement about data to the last."""
        weighty = [n for n in self._box.span if self._page.weights[n]]
        first, last = (next(self._unnamed(each), 0) for each in (weighty, reversed(weighty)))
        return range(first, last)

    def _unnamed(self, numbers: Iterable[int]) -> Iterator[int]:
        for n in numbers:
            around = self._page.lines[n].box.outwards()
            if next(box for box in around if box is self._box or box in self._named) is self._box:
                yield n


def _is_introduced(page: Page, box: Box) -> bool:
    """It is what a section's heading or a lead-in promises."""
    before = page.lines[box.start - 1].block
    return before.kind == "heading" or before.text.endswith(":")


def _discloses(page: Page, box: Box) -> bool:
    """It says what the site does with data, what the reader agrees to, or whom to write to."""
    cues = page.cues(box.span)
    text = fold("\n".join(page.lines[n].block.text for n in box.span))
    if noise.is_our_practice(text):
        return cues.on_subject or cues.has(*KINDS_OF_DATA, Cue.KEEPING)
    return cues.runs(Cue.RIGHTS, Cue.YOU) > 0 or (cues.on_subject and "@" in text)


def is_a_closing_note(page: Page, box: Box) -> bool:
    """A `footer` of sentences alone, above the site's own footer."""
    if box.element.tag != "footer" or len(box.span) > _SMALL or page.links(box.span):
        return False
    texts = [page.lines[n].block.text for n in box.span]
    is_prose = all(text.endswith(".") and not noise.is_copyright(text) for text in texts)
    is_worded = is_prose and noise.has_policy_wording(fold(" ".join(texts)))
    return is_worded and bool(_A_LATER_FOOTER(box.element))


def components_below(page: Page) -> Iterator[range]:
    """Bars, chat windows and rows of badges speak of data too, under a text that has ended."""
    text = core_of(page, 1 / 2)
    ranks = _ranks(page, text.span)
    templates = {signature(box) for box in text.outwards()} - {("div", "")}
    for span, unit in units(page, text.stop, len(page.lines)):
        if not unit or page.zones[span.start] >= Zone.WIDGET or len(span) > _LARGEST_SECTION:
            continue
        if signature(unit) not in templates and _is_a_component(page, unit, ranks):
            yield span


def _is_a_component(page: Page, box: Box, ranks: set[int]) -> bool:
    """`ranks` are those of the policy's headings."""
    if page.cues(box.span).names_itself:
        return False
    opening = page.lines[box.start].block.text
    if noise.heads_a_showcase(opening):
        return True
    if noise.is_menu_entry(opening) and _is_a_strip(page, box.span[1:]):
        return True  # such as a shop's common questions
    if ranks & _ranks(page, box.span) or page.has_date_or_address(box.span):
        return False
    return _asks(page, box) or _is_a_strip(page, box.span)


def _asks(page: Page, box: Box) -> bool:
    """It wants the visitor to agree, or to type."""
    links = (page.lines[n] for n in box.span if page.lines[n].link is not None)
    labels = (line.block.text for line in links if stays_in_page(line))
    has_field = bool(FIELDS(box.element)) and box.element.find(".//form") is None
    return len(box.span) <= _SMALL and (has_field or any(map(accepts, labels)))


def _is_a_strip(page: Page, span: range) -> bool:
    """Cards that sell. One at most is about data, and none says where to write."""
    blocks = [page.lines[n].block for n in span]
    if len(blocks) <= 2 or any(noise.is_contact(block.text) for block in blocks):
        return False
    is_paired = [block.kind for block in blocks] == ["heading", "paragraph"] * (len(blocks) // 2)
    sells = any(noise.is_selling(fold(block.text)) for block in blocks[::2])
    return is_paired and sells and sum(page.weights[n] > 0 for n in span[1::2]) <= 1


def _ranks(page: Page, numbers: Iterable[int]) -> set[int]:
    blocks = (page.lines[n].block for n in numbers)
    return {block.level for block in blocks if block.kind == "heading" and block.level < INFERRED}
