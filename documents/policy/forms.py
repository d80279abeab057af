"""Forms beside a policy are the site's, but a form for requests may carry one of its clauses."""

from documents.arabic import fold
from documents.policy import noise
from documents.policy.column import FIELDS, Column
from documents.policy.cues import Cue, cues_of
from documents.policy.page import STATEMENT, Page
from documents.readers.furniture import Zone
from documents.readers.layout import Box

_SMALL = 6  # lines
_MINOR_SHARE = 1 / 4  # of a page's evidence


def mark_forms(page: Page, column: Column) -> None:
    """Sign-up and feedback boxes promise to look after the data typed into them."""
    for box in _holders_of_fields(page) if page.total else ():
        weight = page.weight(box.span)
        is_form = box.element.tag == "form" or page.zones[box.start] is Zone.DOUBTFUL
        is_slight = len(box.span) <= _SMALL or (is_form and weight <= _MINOR_SHARE * page.total)
        if is_slight and weight <= 2 * STATEMENT and not _is_the_page(page, box):
            has_notes = column.has(box) and _is_for_requests(page, box)
            for n in box.span:
                if not (has_notes and noise.is_our_practice(fold(page.lines[n].block.text))):
                    page.mark(range(n, n + 1), Zone.WIDGET)


def _is_for_requests(page: Page, form: Box) -> bool:
    """Its heading speaks of data or rights, so what it says that the site does is a clause."""
    blocks = (line.block for line in page.lines[max(form.start - 1, 0) : form.start + 1])
    text = " ".join(block.text for block in blocks if block.kind == "heading")
    cues = cues_of(text)
    return cues.on_subject or cues.has(Cue.RIGHTS, Cue.KEEPING) or "حقوق" in text


def _holders_of_fields(page: Page) -> set[Box]:
    fields = FIELDS(page.boxes[-1].element)
    boxes = {box.element: box for box in page.boxes} if fields else {}
    holders = {next(boxes[e] for e in field.iterancestors() if e in boxes) for field in fields}
    around = {box.parent for box in holders if box.parent and len(box.parent.span) <= _SMALL}
    return holders | {box for box in around if not page.has_date_or_address(box.span)}


def _is_the_page(page: Page, box: Box) -> bool:
    return box.element.tag in ("html", "body", "main") or page.has_title(box.span)
