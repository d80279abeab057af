"""Everything that is learnt from one page, in one call, so that it can run in another process."""

import re

from lxml import etree
from lxml.html import HtmlElement

from crawler.discovery.clues import leads_in
from crawler.discovery.labels import plain
from crawler.discovery.links import forwarding_address
from crawler.discovery.mentions import doors_in, mentions_in
from crawler.discovery.names import names_in, owners_in
from crawler.discovery.outcome import Survey, is_whole
from crawler.discovery.sub_pages import frames_in, sub_pages_in
from crawler.discovery.viewers import attachments_in
from documents.errors import Unreadable
from documents.formats import format_of
from documents.html import page_digest, parse_html
from documents.reading import read_policy
from documents.snapshot import Part, State

_SCRIPTS = etree.XPath("boolean(//script[not(contains(@type, 'json'))]) or boolean(//@onclick)")
_UNFILLED_FOOTER = etree.XPath(
    "not(//footer//a) and boolean(//body//*[contains(local-name(), 'footer')"
    " or contains(@id, 'footer') or contains(@data-include, 'footer')]"
    "[not(self::script or self::style or .//a or .//img)]"
    "[not(.//text()[normalize-space()][not(parent::script)])])"
)
_UNFILLED_TABS = etree.XPath(
    "count(//*[@role='tab'][not(ancestor::nav or ancestor::header or ancestor::footer)]"
    "[not(ancestor::*[contains(@class, 'modal')])]"
    "[not(@href) or starts-with(@href, '#')]) > count(//*[@role='tabpanel'"
    " or contains(@class, 'tab-pane') or contains(@class, 'tab-content')][normalize-space()])"
)
# Many scripts to fetch, for a page that has its footer already.
_FINISHED = etree.XPath(
    "count(//script[@src]) > 5 and boolean(//*[self::footer or contains(@class, 'footer')]//a)"
    " and not(//script[contains(., 'خصوصي')])"
)
_EMPTY_PLACE = etree.XPath(
    "boolean(descendant::*[self::div or self::section][@id or @class][not(* or normalize-space())]"
    "[not(contains(@class, 'clear') or contains(@class, 'divider') or contains(@class, 'space'))])"
)
_FOOT_LINES = 60
_FEW_WORDS = 120
_TAB = re.compile(rb"role=.?tab")
_NAMES = etree.XPath("//head/title/text() | //head/meta[@property='og:site_name']/@content")
_LINES = etree.XPath("//body//text()[not(parent::script or parent::style)]", smart_strings=False)


def survey(part: Part, claimed: bool, known_digest: str = "") -> Survey:
    """`claimed`: the site says that this is its policy. A known page is not read again."""
    digest = page_digest(part)
    root = _tree_of(part)
    if digest == known_digest and (root is None or not _further(root, part.url, True)):
        return Survey(digest)
    reading = read_policy([part])
    found = Survey(digest, reading)
    if root is None:
        return found
    foreign = reading.state is State.NOT_ARABIC
    found.has_scripts = bool(_SCRIPTS(root))
    is_index = claimed and not reading.document
    found.mentions = mentions_in(root, part.url, reading.state is State.OK, is_index)
    if claimed or reading.document:
        found.further = _further(root, part.url, is_whole(reading) or foreign)
        found.has_unfilled_tabs = (
            found.has_scripts and _TAB.search(part.body) is not None and _UNFILLED_TABS(root)
        )
        found.has_empty_place = found.has_scripts and _has_empty_place(root)
    if not (claimed and is_whole(reading)):
        found.leads = leads_in(root, part.url, claimed, foreign, found.has_scripts)
        found.forward = None if reading.document else forwarding_address(root, part.url)
        found.has_unfilled_footer = found.has_scripts and _UNFILLED_FOOTER(root)
        found.looks_finished = bool(_FINISHED(root))
        found.doors = [] if claimed else doors_in(root, part.url)
        foot = _foot_of(root)
        found.names, found.owners = names_in(_NAMES(root)[:2]), owners_in(foot)
        found.few_words = _few_words(foot)
        if (claimed or reading.reason == "picture") and not found.offers_file:
            found.attachments = attachments_in(root, part.url, reading.reason == "picture")
    return found


def survey_sub_page(part: Part, first_url: str) -> Survey:
    root = _tree_of(part)
    further = [] if root is None else list(sub_pages_in(root, part.url, first_url))
    has_scripts = root is not None and bool(_SCRIPTS(root))
    return Survey(page_digest(part), read_policy([part]), further=further, has_scripts=has_scripts)


def _has_empty_place(root: HtmlElement) -> bool:
    title = root.find(".//h1")
    text = root.find(".//main") if title is None else title.getparent()
    while text is not None and text.find(".//p") is None and text.tag not in ("main", "body"):
        text = text.getparent()
    return text is not None and bool(_EMPTY_PLACE(text))


def _foot_of(root: HtmlElement) -> list[str]:
    return [line for line in _LINES(root)[-10 * _FOOT_LINES :] if line.strip()][-_FOOT_LINES:]


def _few_words(lines: list[str]) -> list[str] | None:
    said = " ".join(lines).split(maxsplit=_FEW_WORDS)
    if len(lines) == _FOOT_LINES or len(said) > _FEW_WORDS:
        return None
    return sorted({word for word in plain(" ".join(said)).split() if word.isalpha()})


def _further(root: HtmlElement, url: str, has_policy: bool) -> list[str]:
    return list(dict.fromkeys([*frames_in(root, url, has_policy), *sub_pages_in(root, url, url)]))


def _tree_of(part: Part) -> HtmlElement | None:
    try:
        return parse_html(part) if format_of(part) == "html" else None
    except Unreadable:
        return None
