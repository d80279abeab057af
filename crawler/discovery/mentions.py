"""The links of one page to privacy documents, and to its own English edition."""

import re
from collections.abc import Iterator
from urllib.parse import urldefrag

from lxml import etree
from lxml.html import HtmlElement

from crawler.discovery import labels
from crawler.discovery.clues import lead_of
from crawler.discovery.kinds import titles_a_cookie_notice
from crawler.discovery.links import Link, links_from, words_beside
from crawler.discovery.outcome import Mention
from crawler.urls import absolute, identity, origin_of
from documents.arabic import has_arabic

# These spare most links the cost of being resolved and labelled.
_LIKELY_TEXT = re.compile("خصوصي|بيانات|سرية|ارتباط|كوكيز|rivacy|RIVACY|ookie|نجليزي|nglish|EN")
_LIKELY_ADDRESS = re.compile("rivacy|خصوصي|%D8%AE%D8%B5|%d8%ae%d8%b5|ookie|[/=-]en")
_DOOR_TEXT = re.compile("En|EN|نجليزي|وظ|انضم|areer")
_ANCHORS = etree.XPath("/descendant::a[@href]")
_CAREERS = re.compile(r"(?:\w+ )?(?:ال)?(?:وظايف|توظيف)(?: \w+)?|انضم (?:الينا|لفريقنا)|careers?")
_TO_ENGLISH = re.compile(r"(?:(?:[با]*للغه|النسخه|in) )?(?:en|eng|english|(?:بال|ال)?انجليزيه?)")
_ARABIC_MARK = re.compile(r"(?<![a-z0-9])(?:ar(?:[-_]sa)?|arabic)(?![a-z0-9])", re.I)
_ENGLISH_MARKS = {"en", "eng", "english", "us", "gb", "sa", "lang", "language", "locale", "hl"}
_MOST = 30


def mentions_in(root: HtmlElement, url: str, is_policy: bool, is_index: bool) -> list[Mention]:
    """`is_index`: the page was linked as the policy and is none, so any link may be to one."""
    likely = [a for a in _ANCHORS(root) if is_index or _is_likely(a)]
    links = [link for link in links_from(likely, root, url) if link.url]
    found = [mention for link in links if (mention := _mention(link, url))]
    editions = list(_editions(root, links, url))[:1] if is_policy else []
    return [*(Mention(address, "", True) for address in editions), *found[-_MOST:]]


def doors_in(root: HtmlElement, url: str) -> list[Mention]:
    """A home page's links to its careers page and to itself in English."""
    likely = [a for a in _ANCHORS(root) if _says_or_has_a_language(a, _DOOR_TEXT)]
    links = [link for link in links_from(likely, root, url) if link.url]
    english = [Mention(link.url or "", "", True) for link in links if _is_to_english(link)]
    named = [link for link in links if not labels.names_privacy(link.label)]
    careers = [Mention(link.url or "", "") for link in named if _CAREERS.fullmatch(link.label)]
    return [*english[:1], *careers[-1:]]


def _is_likely(anchor: HtmlElement) -> bool:
    by_address = _LIKELY_ADDRESS.search(anchor.get("href", ""))
    return bool(by_address) or _says_or_has_a_language(anchor, _LIKELY_TEXT)


def _says_or_has_a_language(anchor: HtmlElement, words: re.Pattern[str]) -> bool:
    return anchor.get("hreflang") is not None or words.search(anchor.text_content()) is not None


def _mention(link: Link, page_url: str) -> Mention | None:
    assert link.url
    if identity(link.url) == identity(page_url) or _is_to_english(link):
        return None
    label = link.label
    if labels.is_generic(label):
        label = next((text for text in words_beside(link.element) if text != label), label)
        label = label if len(label.split()) <= 12 else link.label
    lead = lead_of(link, page_url, False)
    is_document = (lead and lead.claims_policy) or titles_a_cookie_notice(link.label)
    return Mention(link.url, label) if is_document else None


def _is_to_english(link: Link) -> bool:
    declared = link.element.get("hreflang", "").lower().startswith("en")
    return declared or _TO_ENGLISH.fullmatch(link.label.removesuffix(" version")) is not None


def _editions(root: HtmlElement, links: list[Link], url: str) -> Iterator[str]:
    """Many switches lead to the English home page, which shows where the policy's twin would be."""
    declared = root.xpath("//link[starts-with(@hreflang, 'en')]/@href")
    switches = [absolute(url, href) for href in declared]
    switches += [link.url for link in links if _is_to_english(link)]
    others = [each for each in switches if each and identity(each) != identity(url)]
    yield from (each for each in others if _is_this_page(each, url))
    if others:
        yield from _twins(urldefrag(url).url, others[0])


def _is_this_page(address: str, url: str) -> bool:
    own, new = (set(labels.address_words(each).split()) - _ENGLISH_MARKS for each in (url, address))
    return bool(labels.address_rank(address)) or bool(new and new >= own - {"ar"})


def _twins(url: str, switch: str) -> Iterator[str]:
    rest = url.removeprefix(origin_of(url))
    if _ARABIC_MARK.search(rest):
        is_marked = "en" in labels.address_words(switch).split()
        twin = _ARABIC_MARK.sub("en" if is_marked else "", rest).replace("//", "/")
        yield origin_of(url) + re.sub(r"[-_](?=\.|/|$)", "", twin)
    elif switch.rstrip("/").endswith("/en") and not has_arabic(labels.address_words(url)):
        yield switch.rstrip("/") + rest
