"""Reading one inspected page. It runs in a reading process."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from lxml.html import HtmlElement

from crawler.discovery import labels
from crawler.discovery.leads import Rank
from crawler.discovery.links import (
    Link,
    base_of,
    forwarding_address,
    label_of,
    links_in,
    unmarked_links_in,
)
from crawler.inspection.forms import forms_in
from crawler.inspection.markup import is_hidden, is_inert, words_of
from crawler.sightings import Banner, Form
from crawler.urls import absolute, identity, is_file
from crawler.web import Page
from documents.arabic.folding import arabic_letters
from documents.html import parse_html
from documents.phrases import phrases

# Those that ask for most come first.
PURPOSES = ("sign_up", "checkout", "careers", "booking", "contact", "sign_in")
_APP = re.compile(
    r"https?://(?:play\.google\.com/store/apps/details|(?:apps|itunes)\.apple\.com/(?:\w\w/)?app/"
    r"|appgallery\.(?:cloud\.)?huawei\.com/)"
)
_LOADED = "//script[not(@type) or contains(@type, 'script') or @type='module'] | //img | //iframe"
_LOADED += " | //link[@rel='stylesheet']"
_BUTTONS = "//button | //a | //*[@role='button'] | //input[@type='button' or @type='submit']"
_ARABIC_SHARE = 0.3
_LONGEST_BANNER = 1500
_LONGEST_LINK = 6  # words


class PageReading(NamedTuple):
    is_arabic: bool
    forms: list[Form]
    banner: Banner
    apps: list[str]
    loads: list[str]  # what its markup has a browser fetch
    onward: list[tuple[str, str]]  # the purpose and address of each page that may hold a form
    arabic_edition: str | None
    forwards_to: str | None
    has_scripts: bool
    links_known_policy: bool
    to_policy: list[str | None]  # links that are named for privacy. None if only a script knows
    to_hubs: list[str]  # lists of policies, and terms


def read_page(page: Page, frames: Sequence[Page], policy_url: str | None) -> PageReading:
    """`frames` are the site's own, whose forms are the page's too."""
    root, url = parse_html(page.as_part()), page.url
    links = [link for link in links_in(root, url) if not is_inert(link.element)]
    addressed = [(link, link.url) for link in links if link.url]
    has_scripts = bool(root.xpath("//script[not(contains(@type, 'json'))] | //*[@onclick]"))
    forms = forms_in(root, url, page.headers)
    for frame in frames:
        forms += forms_in(parse_html(frame.as_part()), frame.url, frame.headers)
    return PageReading(
        is_arabic=_is_arabic(root),
        forms=forms,
        banner=_banner(root),
        apps=[address for _, address in addressed if _APP.match(address)],
        loads=list(_loads(root, url)),
        onward=list(_onward(addressed)),
        arabic_edition=next(_arabic_editions(root, url, addressed), None),
        forwards_to=forwarding_address(root, url),
        has_scripts=has_scripts,
        links_known_policy=policy_url is not None
        and identity(policy_url) in {identity(url), *(identity(to) for _, to in addressed)},
        to_policy=_to_policy([*links, *unmarked_links_in(root)], has_scripts),
        to_hubs=[to for link, to in addressed if _is_hub(link.label, to)],
    )


def _is_arabic(root: HtmlElement) -> bool:
    text = words_of(next(root.iter("body"), root), most_nodes=20_000)
    return arabic_letters(text) > _ARABIC_SHARE * sum(map(str.isalpha, text))


def _arabic_editions(
    root: HtmlElement, url: str, links: Sequence[tuple[Link, str]]
) -> Iterator[str]:
    for link, to in links:
        if labels.switches_to_arabic(link.label) or labels.address_switches_to_arabic(to, url):
            yield to
    declared = root.xpath("//link[starts-with(@hreflang, 'ar')]/@href")
    yield from filter(None, (absolute(base_of(root, url), each) for each in declared))


def _is_hub(label: str, url: str) -> bool:
    route = labels.side_route(label, url)
    return route is not None and route[0] > Rank.ABOUT


def _to_policy(links: Sequence[Link], has_scripts: bool) -> list[str | None]:
    named = (
        link
        for link in links
        if (link.url and (labels.label_rank(link.label) or labels.address_rank(link.url)))
        or (has_scripts and _may_open_the_policy(link))
    )
    return list(dict.fromkeys(link.url for link in named))


def _may_open_the_policy(control: Link) -> bool:
    """`watching.js` marks the controls whose clicks no script listens for."""
    rank = labels.label_rank(control.label)
    is_titled = rank in (Rank.ARABIC_LINK, Rank.FOREIGN_LINK) or (
        rank > Rank.MENTION and labels.titles_a_policy(control.label)
    )
    return is_titled and "data-marsad-deaf" not in control.element.attrib


def _loads(root: HtmlElement, url: str) -> Iterator[str]:
    base = base_of(root, url)
    for element in root.xpath(_LOADED):
        written = element.get("href" if element.tag == "link" else "src")
        if written and not is_inert(element) and (address := absolute(base, written)):
            yield address


def _onward(links: Sequence[tuple[Link, str]]) -> Iterator[tuple[str, str]]:
    for link, url in links:
        said = (link.label, labels.address_words(url))
        is_a_text = is_file(url) or labels.is_article(url) or labels.names_privacy(link.label)
        if is_a_text or any(map(phrases("forms", "acts").search, said)):
            continue
        short = [words for words in said if len(words.split()) <= _LONGEST_LINK]
        short = [re.sub(r" (?:html?|php|aspx?|jsp)$", "", words) for words in short]
        purposes = (p for words in short for p in PURPOSES if phrases("forms", p).search(words))
        if purpose := next(purposes, None):
            yield purpose, url


def _banner(root: HtmlElement) -> Banner:
    """A short notice on cookies, around a button that accepts or refuses them."""
    found: Banner = "none"
    for button in root.xpath(_BUTTONS):
        label = (label_of(button) or labels.plain(button.get("value", "")))[:60]
        refuses = phrases("forms", "refuses").search(label)
        if (refuses or phrases("forms", "accepts").search(label)) and _is_in_a_notice(button):
            if refuses:
                return "offers_refusal"
            found = "no_refusal"
    return found


def _is_in_a_notice(button: HtmlElement) -> bool:
    if is_inert(button) or any(map(is_hidden, (button, *button.iterancestors()))):
        return False
    around = (words_of(each) for each in islice(button.iterancestors(), 6) if each.tag != "body")
    short = (labels.plain(words) for words in around if len(words) <= _LONGEST_BANNER)
    return any(map(phrases("forms", "about_cookies").search, short))
