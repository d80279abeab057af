"""One inspection: the home page, in Arabic if there is one, and a few pages that collect data."""

import re
from collections.abc import Awaitable, Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple
from urllib.parse import parse_qs, urlsplit

from crawler.inspection.page import PURPOSES, PageReading, read_page
from crawler.inspection.policy_links import PolicyLinks
from crawler.reasons import Failure
from crawler.sightings import Banner, SeenPage, Sighting, Stored
from crawler.urls import domain_of, identity, is_under, registered_name, root_of
from crawler.web import Page, Web
from documents.formats import format_of
from documents.reading import read_policy
from documents.snapshot import State

_MOST_LINKED_PAGES = 5
_MOST_TRIES = 8
_MOST_REQUESTS = 300
_MOST_NAMES = 200
_LONGEST_NAME = 120
_LASTING = ("not_found", "robots_disallowed", "bad_address", "address_refused", "site_left")
_BANNERS: tuple[Banner, ...] = ("offers_refusal", "no_refusal", "none")


@dataclass(frozen=True)
class Watched(Page):
    """A page, and what it did while it was open in the browser."""

    requests: tuple[str, ...] = ()
    frames: tuple[Page, ...] = ()
    cookies: tuple[Stored, ...] = ()
    storage: tuple[Stored, ...] = ()
    screenshot: bytes = b""


class _Opened(NamedTuple):
    asked_as: str
    page: Watched
    reading: PageReading


# Opens a fetched page in the browser, with or without a screenshot.
Watch = Callable[[Page, bool], Awaitable[Watched]]


class Inspection:
    def __init__(self, web: Web, watch: Watch | None, listed: str, policy_url: str | None) -> None:
        self._listed = listed
        self._web = web
        self._watch = watch
        self._policy_url = policy_url
        self._opened: list[_Opened] = []
        self._failed: list[str] = []

    async def run(self, url: str, sent_cookies: Callable[[], Iterable[Stored]]) -> Sighting:
        """Raises `Failure` if the home page cannot be had."""
        home = await self._open_home(url)
        if not home.is_arabic and (edition := home.arabic_edition or self._folder_of_the_policy()):
            await self._open_linked(edition)
        tried: dict[str, str] = {}
        most = len(self._opened) + _MOST_LINKED_PAGES
        while len(self._opened) < most and len(tried) < _MOST_TRIES:
            if not (chosen := self._next_page(tried)):
                break
            tried[identity(chosen[1])] = chosen[0]
            await self._open_linked(chosen[1])
        links = PolicyLinks(self._web, self._opened[0].page.url, self._policy_url)
        pages = [await self._seen(each, links) for each in self._opened]
        watched, read = [e.page for e in self._opened], [e.reading for e in self._opened]
        return Sighting(
            tuple(pages),
            self._policy_url,
            (*self._failed, *(page.url for page in watched if page.incomplete)),
            _names([*(each for page in watched for each in page.cookies), *sent_cookies()]),
            _names(each for page in watched for each in page.storage),
            min((each.banner for each in read), key=_BANNERS.index),
            tuple(dict.fromkeys(app for each in read for app in each.apps))[:_MOST_NAMES],
            rendered=self._watch is not None,
        )

    @property
    def screenshot(self) -> bytes:
        return self._opened[0].page.screenshot

    def _folder_of_the_policy(self) -> str | None:
        """An Arabic edition that the home page does not link to."""
        found = re.match(r".*?/ar(?:[-_]sa)?/", self._policy_url or "", re.I)
        return found and found[0]

    async def _open_home(self, url: str) -> PageReading:
        opened = await self._open(await self._fetch(url), "")
        if not self._watch and opened.reading.forwards_to:
            opened = await self._open(await self._fetch(opened.reading.forwards_to), "")
        await self._web.compute(_refuse_a_stand_in, opened.page)
        self._opened.append(opened)
        return opened.reading

    async def _open_linked(self, url: str) -> None:
        try:
            page = await self._fetch(url)
            if self._is_new(page.url) and format_of(page.as_part()) == "html":
                opened = await self._open(page, url)
                self._opened += [opened] if self._is_own(opened.page.url) else []
        except Failure as failure:
            self._failed += [] if failure.reason in _LASTING else [url]

    async def _fetch(self, url: str) -> Page:
        if self._opened and not self._is_own(url):
            raise Failure("site_left")
        page = await self._web.fetch(url)
        if page.status >= 400:
            reason = "not_found" if page.status in (404, 410) else "http_error"
            raise Failure(reason, f"HTTP {page.status}")
        return page

    async def _open(self, page: Page, asked_as: str) -> _Opened:
        watched = await self._watch(page, not asked_as) if self._watch else Watched(**vars(page))
        frames = [each for each in watched.frames if domain_of(each.url) == domain_of(watched.url)]
        markup = Page(watched.url, body=watched.body, headers=watched.headers)
        reading = await self._web.compute(read_page, markup, frames, self._policy_url)
        return _Opened(asked_as, watched, reading)

    def _next_page(self, tried: dict[str, str]) -> tuple[str, str] | None:
        """One for each purpose before a second for any, and from an Arabic page if one serves."""
        served = [tried.get(identity(each.asked_as)) for each in self._opened]
        is_bilingual = any(each.reading.is_arabic for each in self._opened)
        untried = (
            (served.count(purpose), not each.reading.is_arabic, PURPOSES.index(purpose), url)
            for each in self._opened
            for purpose, url in each.reading.onward
            if identity(url) not in tried and self._is_new(url)
            if each.reading.is_arabic or not (is_bilingual and purpose in served)
        )
        best = min(untried, key=lambda ranked: ranked[:3], default=None)
        return best and (PURPOSES[best[2]], best[3])

    def _is_new(self, url: str) -> bool:
        return self._is_own(url) and all(
            identity(url) != identity(e.page.url) for e in self._opened
        )

    def _is_own(self, url: str) -> bool:
        """On a shared platform, only the shop's own path is."""
        home = self._opened[0].page.url
        if urlsplit(root_of(self._listed)).path != "/":
            return is_under(url, root_of(home))
        return registered_name(url) == registered_name(home)

    async def _seen(self, opened: _Opened, links: PolicyLinks) -> SeenPage:
        page, reading, link = opened.page, opened.reading, await links.of(opened.reading)
        if link == "none" and (page.incomplete or (reading.has_scripts and not page.rendered)):
            link = "unsure"  # a script that did not run may have drawn the footer
        requests = _to_others(page.requests if page.rendered else reading.loads, page.url)
        forms = tuple(reading.forms)
        return SeenPage(page.url, reading.is_arabic, forms, link, requests, opened.asked_as)


def _refuse_a_stand_in(home: Page) -> None:
    """A firewall's challenge or a host's notice is not the site."""
    reading = read_policy([home.as_part()])
    if reading.state in (State.BLOCKED, State.UNREACHABLE):
        raise Failure(reading.reason, reading.detail)


def _to_others(urls: Sequence[str], page_url: str) -> tuple[str, ...]:
    """A query may hold a visitor's number, so only a tag's `id` is kept of it."""
    kept: dict[str, None] = {}
    for url in urls:
        with suppress(ValueError):
            address = urlsplit(url)
            if address.hostname and registered_name(url) != registered_name(page_url):
                tag = parse_qs(address.query).get("id", [""])[0]
                query = f"?id={tag}" if re.fullmatch(r"[A-Z]{1,3}-[\w-]{1,20}", tag) else ""
                path = address.path.partition(";")[0][:_LONGEST_NAME]
                kept[f"{address.scheme}://{address.hostname}{path}{query}"] = None
    first_of_a_host = {urlsplit(url).hostname: url for url in reversed(kept)}.values()
    return tuple(sorted(list(dict.fromkeys([*first_of_a_host, *kept]))[:_MOST_REQUESTS]))


def _names(stored: Iterable[Stored]) -> tuple[Stored, ...]:
    """Once for each domain, as the browser and the visit's own jar may both hold one."""
    once: dict[tuple[str, str], Stored] = {}
    for name, host in stored:
        host = host.lstrip(".").removesuffix(".local")
        once.setdefault((name, registered_name(f"//{host}")), Stored(name[:_LONGEST_NAME], host))
    return tuple(sorted(once.values(), key=lambda each: each[::-1]))[:_MOST_NAMES]
