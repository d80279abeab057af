"""The leads that one page gives."""

import re
from collections.abc import Iterator
from itertools import islice

from lxml.html import HtmlElement

from crawler.discovery import labels
from crawler.discovery.leads import Lead, Rank, Target
from crawler.discovery.links import (
    Link,
    base_of,
    file_in_viewer,
    links_in,
    unmarked_links_in,
    words_beside,
)
from crawler.urls import absolute, identity, is_file, looks_arabic
from documents.arabic import arabic_letters

_NOT_PAGES = re.compile(r"\.(?:jpe?g|png|gif|svg|webp|mp[34]|zip|rar|apk|exe|xlsx?|pptx?)$", re.I)
_ARABIC_TAG = re.compile(r"ar(?:[-_]\w+)?", re.I)
_MOST_LEADS = 40
_SPLASH_LINKS = 4  # a page with so few may be only a door to the real home page


def leads_in(
    root: HtmlElement, url: str, about_privacy: bool, is_foreign_policy: bool, has_scripts: bool
) -> list[Lead]:
    """`about_privacy`: the page was linked as the policy, so a bare download on it is one."""
    links = list(links_in(root, url))
    leads = [lead for link in links if (lead := lead_of(link, url, about_privacy))]
    if has_scripts and not about_privacy and not any(lead.claims_policy for lead in leads):
        leads += filter(None, (lead_of(link, url, False) for link in unmarked_links_in(root)))
    leads += _embedded(root, url, about_privacy, len(links))
    if len(links) <= _SPLASH_LINKS and not about_privacy:
        onward = (link.url for link in links if link.url and not _NOT_PAGES.search(link.url))
        leads += [Lead(Rank.ABOUT, Target(each), "hub", to_policy=False) for each in onward]
    said = "".join(link.label for link in links)
    if is_foreign_policy or arabic_letters(said) * 2 <= len(said):
        leads += _to_arabic(root, links, url, is_foreign_policy)
    best = {lead.target: lead for lead in sorted(leads)}
    return sorted(best.values(), reverse=True)[:_MOST_LEADS]


def lead_of(link: Link, page_url: str, about_privacy: bool) -> Lead | None:
    rank, via = labels.label_rank(link.label), "link"
    if link.url is None:
        if rank < Rank.LINKED or link.element.tag == "option":
            return None
        target = Target(page_url, render=True, click=link.label)
        return Lead(Rank.BUTTON + (rank > Rank.FOREIGN_LINK), target, "button", link.label)
    if _NOT_PAGES.search(link.url) or (about_privacy and identity(link.url) == identity(page_url)):
        return None
    if not rank and (labels.is_generic(link.label) or is_file(link.url)):
        rank, via = _rank_by_neighbours(link, about_privacy), "download"
    by_address = _rank_by_address(link.url, page_url)
    if not rank and not (by_address and labels.side_route(link.label, "")):
        rank, via = by_address, "link"
    if rank:
        context = f"{link.label} | {next(words_beside(link.element), '')}"
        return Lead(_adjusted(rank, link.url, by_address), Target(link.url), via, context)
    if side := labels.side_route(link.label, link.url):
        return Lead(side[0], Target(link.url), side[1], link.label, to_policy=False)
    return None


def _rank_by_address(url: str, page_url: str) -> int:
    """On a page named for privacy, every anchor and menu toggle has that name in its address."""
    rank, fragment = labels.address_rank(url), url.partition("#")[2]
    if (rank or fragment) and identity(url) == identity(page_url):
        return labels.address_rank(f"#{fragment}")
    return rank


def _adjusted(rank: int, url: str, by_address: int) -> int:
    if rank < Rank.LINKED:
        return rank
    if labels.is_article(url) and rank not in (Rank.ARABIC_LINK, Rank.FOREIGN_LINK):
        return Rank.MENTION
    if looks_arabic(url):
        rank += 2 if rank > Rank.FOREIGN_LINK else 10
    return rank + (by_address >= Rank.LINKED) - is_file(url)


def _rank_by_neighbours(link: Link, about_privacy: bool) -> int:
    """A "download" button is titled by the nearest words that are not its own."""
    title = link.label
    if labels.is_generic(title):
        beside = (text.replace(link.label, "").strip() for text in words_beside(link.element))
        title = next((text for text in beside if not labels.is_generic(text)), "")
    said = title.split()
    opening, closing = " ".join(said[:5]), " ".join(said[-3:])  # a heading, or a sentence's end
    if (rank := max(labels.label_rank(opening), labels.label_rank(closing))) >= Rank.LINKED:
        return rank - 4
    is_document = is_file(link.url or "") or "download" in (link.url or "").lower()
    offered = is_document and about_privacy and not labels.side_route(title, "")
    return Rank.BUTTON if offered and labels.is_generic(link.label) else 0


def _embedded(root: HtmlElement, url: str, about_privacy: bool, links: int) -> Iterator[Lead]:
    base = base_of(root, url)
    for element in islice(root.iter("frame", "iframe", "embed", "object"), _MOST_LEADS):
        reference = element.get("src") or element.get("data") or element.get("data-src")
        if not reference or not (source := absolute(base, reference)):
            continue
        if is_file(source := file_in_viewer(source)):
            if about_privacy or labels.address_rank(source):
                yield Lead(Rank.DOWNLOAD, Target(source), "download")
        elif element.tag == "frame" or (element.tag == "iframe" and links < 3):
            yield Lead(Rank.HUB, Target(source), "frame", to_policy=False)


def _to_arabic(root: HtmlElement, links: list[Link], url: str, of_policy: bool) -> Iterator[Lead]:
    rank = Rank.ARABIC_OF_POLICY if of_policy else Rank.ARABIC_OF_PAGE
    for alternate in root.iterfind(".//link[@hreflang]"):
        language, address = alternate.get("hreflang", ""), absolute(url, alternate.get("href", ""))
        if _ARABIC_TAG.fullmatch(language) and address:
            saudi = language.lower().endswith("sa")
            yield Lead(rank + 1 + saudi, Target(address), "hreflang", to_policy=of_policy)
    for link in (link for link in links if _is_switch(link, url)):
        if link.url and identity(link.url) != identity(url):
            yield Lead(rank, Target(link.url), "language_switch", to_policy=False)
        elif link.label:
            target = Target(url, render=True, click=link.label)
            yield Lead(Rank.TWIN - 2, target, "language_switch", to_policy=False)


def _is_switch(link: Link, page_url: str) -> bool:
    if labels.switches_to_arabic(link.label):
        return True
    declared = link.element.get("hreflang") or link.element.get("data-lang") or ""
    if len(link.label) >= 20 or not (declared or link.url):
        return False
    if declared:
        return _ARABIC_TAG.fullmatch(declared) is not None
    return labels.address_switches_to_arabic(link.url or "", page_url)
