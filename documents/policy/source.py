"""One page or file, as the text that may be a policy and what else there is to judge it by."""

from collections.abc import Sequence
from dataclasses import dataclass
from urllib.parse import unquote

from lxml.html import HtmlElement

from documents.document import Block
from documents.errors import Unreadable
from documents.formats import format_of, is_crawled
from documents.html import parse_html
from documents.policy import completeness
from documents.policy.cues import cues_in, cues_of
from documents.policy.extent import is_dialog, policy_lines
from documents.policy.language import KNOWN_LANGUAGES, in_one_language
from documents.policy.link_lists import unlink_own_lists
from documents.policy.noise import (
    has_digit,
    heads_contents,
    is_control,
    is_copyright,
    is_live,
    lists_pages,
)
from documents.policy.page import Page
from documents.policy.second_opinion import dropped_lines
from documents.policy.sifting import own_text
from documents.policy.signposts import is_signpost
from documents.policy.titles import FOREIGN, PRIVACY, Title, block_title, title_of
from documents.policy.zones import zoned_page
from documents.readers import read_blocks
from documents.readers.blocks import tidy
from documents.readers.furniture import Zone, zone_of
from documents.readers.layout import Layout
from documents.readers.main_text import main_text
from documents.readers.markup import read_layout
from documents.snapshot import Part

_FULL_PAGE = 100  # words
_SHORT_PAGE = 40  # lines
_SHORTEST_PROSE = 40  # characters in a line
_LEAST_PROSE = 150  # characters in all


@dataclass(frozen=True)
class Source:
    part: Part
    blocks: Sequence[Block]  # where the policy is, if there is one
    everything: Sequence[Block]  # all but links and furniture
    length: int  # in words, of all but furniture
    heading: str = ""
    window_title: str = ""
    links: int = 0
    is_page: bool = False
    is_scan: bool = False
    among_terms: bool = False
    is_in_dialog: bool = False
    is_signpost: bool = False
    is_loading: bool = False
    has_password_field: bool = False

    @property
    def headlines(self) -> list[str]:
        return list(filter(None, (self.heading, self.window_title)))

    @property
    def title(self) -> Title | None:
        return title_of(self.heading) or title_of(self.window_title)

    @property
    def under_the_title(self) -> Sequence[Block]:
        """With no word about data to go by: a policy's page less its masthead and counters."""
        if self.title not in PRIVACY:
            return self.everything
        titles = (n for n, block in enumerate(self.everything) if block_title(block) in PRIVACY)
        blocks = self.everything[next(titles, 0) :]
        return [b for b in blocks if not (_is_noise(b) or is_control(b.text, is_link=False))]


def read_source(part: Part) -> Source:
    """Raises `Unreadable`."""
    if completeness.is_short_of_its_length(part):
        raise Unreadable("cut_off")
    kind = format_of(part)
    if kind == "html":
        return _page(part)
    blocks = [block for block in read_blocks(part, kind) if not _is_noise(block)]
    heading = next((block.text for block in blocks[:1] if _is_main_heading(block)), "")
    return Source(part, blocks, blocks, cues_in(blocks).length, heading, is_scan=kind == "image")


def _is_main_heading(block: Block) -> bool:
    return block.kind == "heading" and block.level == 1


def _is_noise(block: Block) -> bool:
    if heads_contents(block.text) or lists_pages(block.text):
        return True
    has_number = block.kind == "paragraph" and has_digit(block.text)
    return has_number and (is_copyright(block.text) or is_live(block.text))


def _page(part: Part) -> Source:
    root = parse_html(part)
    named = _named_by_fragment(part, root)
    layout = read_layout(root if named is None else named)
    unlink_own_lists(layout)
    page = zoned_page(layout)
    if covered := policy_lines(page):
        covered += dropped_lines(page, covered[:])
    if completeness.is_cut_off(page, covered, part):
        raise Unreadable("cut_off")
    everything, heading = _visible_prose(page), _main_heading(page)
    # A link that names an element stands in for the title that the element lacks.
    window_title = tidy(root.findtext(".//title", "")) if named is None else heading or "Privacy"
    titles = list(filter(None, map(title_of, (heading, window_title))))
    return Source(
        part,
        own_text(page, covered) if covered else _in_unknown_words(layout, everything, titles),
        everything,
        _length(page),
        heading,
        window_title,
        links=len(root.findall(".//a")),
        is_page=True,
        is_signpost=is_signpost(page, covered),
        among_terms=bool(covered) and _is_among_terms(page, covered[0], titles),
        is_in_dialog=bool(covered) and any(map(is_dialog, page.lines[covered[0]].box.outwards())),
        is_loading=completeness.is_still_loading(page, covered, part.body),
        has_password_field=any(map(_is_in_the_open, root.iterfind(".//input[@type='password']"))),
    )


def _visible_prose(page: Page) -> list[Block]:
    """Pages keep their error messages ready, out of sight. Only a short page is judged by them."""
    prose = [line for line in page.lines_up_to(Zone.CONTENT) if line.link is None]
    if len(prose) <= _SHORT_PAGE:
        prose = [line for line in prose if not completeness.is_hidden(line.box)]
    return [line.block for line in prose]


def _main_heading(page: Page) -> str:
    blocks = (line.block for line in page.lines_up_to(Zone.WIDGET) if not line.link)
    return next((block.text for block in blocks if _is_main_heading(block)), "")


def _length(page: Page) -> int:
    """Widgets do not count, unless they are all that a full page is made of, as on home pages."""

    def words_up_to(zone: Zone) -> int:
        return sum(line.block.text.count(" ") + 1 for line in page.lines_up_to(zone))

    if own := words_up_to(Zone.CONTENT):
        return own
    whole = words_up_to(Zone.WIDGET)
    return whole if whole > _FULL_PAGE else 0


def _is_in_the_open(field: HtmlElement) -> bool:
    """Many sites keep a sign-in form in every page's header, or in a dialog."""
    around = (element for element in field.iterancestors() if element.tag != "form")
    return not any(map(zone_of, around))


def _in_unknown_words(
    layout: Layout, shown: Sequence[Block], titles: Sequence[Title]
) -> list[Block]:
    """A page titled as a policy that has none of the words we know may be in another language."""
    prose = [block for block in shown if len(block.text) > _SHORTEST_PROSE]
    if Title.POLICY not in titles or sum(len(block.text) for block in prose) < _LEAST_PROSE:
        return []
    return [] if in_one_language(prose)[1] in KNOWN_LANGUAGES else main_text(layout)


def _named_by_fragment(part: Part, root: HtmlElement) -> HtmlElement | None:
    """The dialog or section that an address like /#privacy names, in a page on other things."""
    name = unquote(part.url.partition("#")[2]) if is_crawled(part) else ""
    element = root.get_element_by_id(name, None) if name else None
    if element is None or not cues_of(element.text_content()).evidence:
        return None
    headlines = (headline.text_content() for headline in root.xpath("(//title)[1] | (//h1)[1]"))
    is_one_section = any(title_of(text.strip()) in PRIVACY for text in headlines)
    return None if is_one_section or element.tag in ("a", "h1", "h2", "h3", "h4") else element


def _is_among_terms(page: Page, start: int, titles: Sequence[Title]) -> bool:
    first = page.lines[start].block
    if block_title(first) is Title.COMBINED or (
        _is_main_heading(first) and block_title(first) is Title.POLICY
    ):
        return False
    above = [kind for n, kind in page.titles.items() if n < start and not page.zones[n]]
    announced = [*titles, *above]
    return any(title in FOREIGN for title in announced) and announced[0] not in PRIVACY
