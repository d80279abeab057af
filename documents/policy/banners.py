"""Cookie banners and walls. They talk about privacy on every page, and are never the policy."""

from collections.abc import Iterator

from documents.arabic import fold
from documents.phrases import phrases
from documents.policy.cues import Cue, cues_of
from documents.policy.page import Page
from documents.readers.furniture import Zone
from documents.readers.layout import Box, Line

_SMALL = 6  # lines that are not buttons
_LARGEST = 24  # lines, with its buttons
_LONGEST_LABEL = 30  # characters
_MOST_OF_A_PAGE = 0.6


def consent_banners(page: Page, named: list[tuple[Box, Zone]]) -> list[Box]:
    known = [box for box, zone in named if zone is Zone.BANNER and not _wraps_page(page, box)]
    return [*known, *_unnamed_banners(page)]


def _wraps_page(page: Page, box: Box) -> bool:
    """While a consent tool is showing, it may lend its name to the page's own wrapper."""
    holds_main = box.element.find(".//main") is not None
    return holds_main or (
        page.has_title(box.span) and len(box.span) > _MOST_OF_A_PAGE * len(page.lines)
    )


def _unnamed_banners(page: Page) -> Iterator[Box]:
    """Small boxes that speak of cookies and have a button to accept them."""
    last_mention = -_SMALL
    for n, line in enumerate(page.lines):
        if line.link is None:
            if cues_of(line.block.text).has(Cue.COOKIES):
                last_mention = n
                yield from [line.box] if _has_its_own_button(line) else ()
        elif n - last_mention < _SMALL and accepts(line.block.text):
            box = next(box for box in line.box.outwards() if box.start <= max(last_mention, 0))
            prose = sum(page.lines[held].link is None for held in box.span[:_LARGEST])
            most = 2 if page.has_title(box.span) else _SMALL
            if prose <= most and box.element.tag not in ("html", "body", "main"):
                yield box


def _has_its_own_button(line: Line) -> bool:
    buttons = line.box.element.iter("a") if len(line.box.span) == 1 else ()
    return any(accepts(button.text_content()) for button in buttons)


def accepts(label: str) -> bool:
    return len(label) < _LONGEST_LABEL and phrases("noise", "accept").match(fold(label)) is not None
