"""A page's lines, each with its weight as evidence of a policy and the zone that it lies in."""

from bisect import bisect_left
from collections.abc import Iterable
from itertools import accumulate

from documents.arabic import has_arabic
from documents.policy import noise
from documents.policy.cues import Cues, cues_in, cues_of
from documents.policy.titles import Title, block_title
from documents.readers.furniture import Zone
from documents.readers.layout import Box, Layout, Line

# The weight of one statement about data in Arabic. In another language it is 1, so that of two
# translations the Arabic one is found.
STATEMENT = 3
_OPENING_LINES = 3


def leads_away(line: Line) -> bool:
    """A link to another page, as menus have. An address to write to or call is not one."""
    return bool(line.link) and not noise.is_contact(line.block.text)


def stays_in_page(line: Line) -> bool:
    return not line.link or line.link.startswith(("#", "javascript:"))


def signature(box: Box) -> tuple[str, str]:
    """Boxes that share this are made from one template."""
    return str(box.element.tag), box.element.get("class", "").strip().partition(" ")[0]


class Page:
    def __init__(self, layout: Layout) -> None:
        self.lines, self.boxes = layout
        self.titles = {n: title for n, line in enumerate(self.lines) if (title := _title(line))}
        self._policy_titles = [n for n, title in self.titles.items() if title is Title.POLICY]
        self.zones = [Zone.CONTENT] * len(self.lines)
        self.weights = [
            0 if n in self.titles else _weight(line) for n, line in enumerate(self.lines)
        ]
        self._weigh_promises()
        self._sums = [0, *accumulate(self.weights)]
        self._links = [0, *accumulate(map(_is_menu_link, self.lines, [*self.lines[1:], None]))]

    @property
    def total(self) -> int:
        return self._sums[-1]

    def weight(self, span: range) -> int:
        return self._sums[span.stop] - self._sums[span.start]

    def links(self, span: range) -> int:
        return self._links[span.stop] - self._links[span.start]

    def lines_up_to(self, zone: Zone) -> list[Line]:
        return [line for line, own in zip(self.lines, self.zones, strict=True) if own <= zone]

    def cues(self, span: range) -> Cues:
        return cues_in(line.block for line in self.lines[span.start : span.stop] if not line.link)

    def has_title(self, span: range) -> bool:
        return bisect_left(self._policy_titles, span.start) < bisect_left(
            self._policy_titles, span.stop
        )

    def has_date_or_address(self, span: range) -> bool:
        texts = (line.block.text for line in self.lines[span.start : span.stop])
        return any("@" in text or noise.is_dateline(text) for text in texts)

    def mark(self, span: range, zone: Zone) -> None:
        self.zones[span.start : span.stop] = [max(self.zones[n], zone) for n in span]

    def _weigh_promises(self) -> None:
        """Straight under a policy's title, any words about data will do."""
        for title in self._policy_titles:
            for n, line in enumerate(self.lines[title + 1 : title + 1 + _OPENING_LINES], title + 1):
                cues = cues_of(line.block.text)
                if not self.weights[n] and line.link is None and (cues.promises or cues.discloses):
                    self.weights[n] = STATEMENT

    def discount(self, numbers: Iterable[int]) -> None:
        """These lines no longer count as evidence of where the policy is."""
        for n in numbers:
            self.weights[n] = 0
        self._sums = [0, *accumulate(self.weights)]


def _is_menu_link(line: Line, following: Line | None) -> bool:
    opens_a_panel = following is not None and following.link is None and stays_in_page(line)
    return leads_away(line) and not opens_a_panel


def _title(line: Line) -> Title | None:
    if line.link is None:
        return block_title(line.block)
    is_heading = line.block.kind == "heading" and (line.block.level <= 2 or stays_in_page(line))
    return block_title(line.block) if is_heading else None


def _weight(line: Line) -> int:
    evidence = cues_of(line.block.text).evidence if line.link is None else 0
    return evidence and evidence * (STATEMENT if has_arabic(line.block.text) else 1)
