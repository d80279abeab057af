"""Which of the lines that a policy covers are its own text."""

import re
from collections.abc import Sequence

from documents.arabic import has_arabic
from documents.document import Block
from documents.policy import noise
from documents.policy.cues import cues_of
from documents.policy.insets import insets
from documents.policy.page import Page, leads_away, stays_in_page
from documents.policy.titles import block_title, title_of
from documents.readers.blocks import INFERRED
from documents.readers.furniture import Zone

_LARGEST_WIDGET = 6  # lines
_BESIDE = 3  # lines
_LONGEST_MENU_ENTRY = 4  # words
_LATIN = re.compile("[A-Za-z]")


def own_text(page: Page, covered: Sequence[int]) -> list[Block]:
    for span in insets(page, covered):
        page.mark(span, Zone.FRAME)
    for n in covered:
        if not page.weights[n] and page.zones[n] < Zone.WIDGET:
            _drop_if_passing(page, n)
    title = [n for n in covered[:1] if n in page.titles]
    kept = [n for n in covered[len(title) :] if page.weights[n] or _is_text(page, n)]
    if kept and _heads_a_menu(page, kept[-1]):
        kept.pop()
    printed = {page.lines[n].block.text for n in kept if page.lines[n].link is None}
    blocks = [page.lines[n].block for n in title]
    for n in kept:
        block = page.lines[n].block
        if page.lines[n].link is None:
            blocks.append(block)
        elif block.text in printed:
            continue  # an entry in the table of contents
        elif _opens_a_panel(page, n):
            blocks.append(
                Block(block.text, "heading", block.level if block.kind == "heading" else INFERRED)
            )
        elif _is_cited(page, n):
            blocks.append(block)
    return blocks


def _heads_a_menu(page: Page, n: int) -> bool:
    block = page.lines[n].block
    followed = page.links(range(n + 1, min(n + 2, len(page.lines)))) and not page.zones[n + 1]
    return bool(followed) and block.kind == "heading" and not noise.has_digit(block.text)


def _drop_if_passing(page: Page, n: int) -> None:
    if passing := _passing_lines(page, n):
        line = page.lines[n]
        if date := noise.lasting_part(line.block.text):
            line.block = line.block._replace(text=date)
        else:
            page.mark(passing, Zone.FRAME)


def _passing_lines(page: Page, n: int) -> range:
    """The counter or advertisement that this line is part of, if it is part of one."""
    block = page.lines[n].block
    if block.kind == "row":
        return range(0)
    if block.kind != "item" and noise.is_advertisement(block.text):
        return _widget_around(page, n)
    if noise.has_digit(block.text):
        return _widget_around(page, n) if noise.is_live(block.text) else range(0)
    # "Number of visits" is also an entry in lists of what is collected; a counter has its number.
    beside = [m for m in (n - 1, n + 1) if 0 <= m < len(page.lines) and _is_number(page, m)]
    is_counter = beside and noise.is_live(block.text)
    return range(min(n, *beside), max(n, *beside) + 1) if is_counter else range(0)


def _is_number(page: Page, n: int) -> bool:
    return not any(map(str.isalpha, page.lines[n].block.text))


def _widget_around(page: Page, n: int) -> range:
    span = range(n, n + 1)
    for box in page.lines[n].box.outwards():
        if len(box.span) > _LARGEST_WIDGET or box.element.tag in ("ul", "ol"):
            break
        others = [page.lines[m].block.text for m in box.span if m != n]
        if any(cues_of(text).on_subject or text.endswith(".") for text in others):
            break
        if any(noise.is_dateline(text) or noise.is_contact(text) for text in others):
            break
        span = box.span
    return span


def _is_text(page: Page, n: int) -> bool:
    line = page.lines[n]
    text = line.block.text
    if page.zones[n] >= Zone.WIDGET:
        beside_title = any(m in page.titles for m in range(n - _BESIDE, n))
        return beside_title and page.zones[n] is Zone.WIDGET and noise.is_dateline(text)
    if noise.is_control(text, line.link is not None) or _ends_a_breadcrumb(page, n):
        return False
    if noise.heads_contents(text) and any(after.link for after in page.lines[n + 1 : n + 2]):
        return False
    return not (noise.is_copyright(text) or noise.is_placeholder(text))


def _ends_a_breadcrumb(page: Page, n: int) -> bool:
    block = page.lines[n].block
    follows_link = n > 0 and page.lines[n - 1].link is not None and block.kind != "heading"
    return (
        follows_link
        and n - _BESIDE < next(iter(page.titles), -9)
        and title_of(block.text) is not None
    )


def _opens_a_panel(page: Page, n: int) -> bool:
    """An accordion's button or link is the heading of the text under it."""
    line, following = page.lines[n], page.lines[n + 1 : n + 2]
    if line.block.kind == "heading" and line.block.level < INFERRED:
        return True
    if not stays_in_page(line):
        return False
    if not following or following[0].link is not None:
        return False
    after_a_link = page.lines[n - 1].link is not None
    return not (
        after_a_link and (line.block.kind == "item" or following[0].block.kind == "heading")
    )


def _is_cited(page: Page, n: int) -> bool:
    """A link that the policy gives its reader, as against a way round the page or the site."""
    line = page.lines[n]
    text = line.block.text
    if not leads_away(line):
        return noise.is_contact(text) or cues_of(text).evidence > 0
    if stays_in_page(line):
        return False
    names_a_company = has_arabic(text) and _LATIN.search(text) is not None
    return (
        names_a_company
        or cues_of(text).length > _LONGEST_MENU_ENTRY
        or not block_title(Block(text))
    )
