"""Fetching what a page asks for, through the visit's own session."""

import asyncio
import html
import re
from contextlib import suppress
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from playwright.async_api import Error as PlaywrightError
from playwright.async_api import Request, Route

from crawler.browser.cookies import keep_cookie, share_cookies
from crawler.reasons import Failure
from crawler.session import Session
from crawler.urls import domain_of, host_of, identity, is_file
from crawler.web import Missing, Page

if TYPE_CHECKING:
    from crawler.options import CrawlOptions

_DATA = ("xhr", "fetch")
_TRACKERS = (
    *("google-analytics.com", "googletagmanager.com", "doubleclick.net", "googlesyndication.com"),
    *("facebook.net", "hotjar.com", "clarity.ms", "sc-static.net", "tiktok.com", "tawk.to"),
)
_OWN_HEADERS = (
    *("host", "cookie", "content-length", "accept-encoding", "connection", "user-agent"),
    "range",  # a viewer that asks for part of a file gets all of it
)
_SPENT_HEADERS = (
    "content-encoding",
    "content-length",
    "transfer-encoding",
    "set-cookie",
    "refresh",
)
_MOST_REQUESTS = 200
_AT_ONCE = 6
_OWN_SHARE = 0.5  # of a page's time, so that a request that never ends leaves time to read it
_OTHERS_SECONDS = 8


class Relay:
    def __init__(self, session: Session, first: Page, options: "CrawlOptions") -> None:
        self._session = session
        self._options = options
        self._first: Page | None = first
        self._requests = self._bytes = 0
        self._turns = asyncio.Semaphore(_AT_ONCE)
        self._cookies_seen: set[str] = set()
        self._silent: set[str] = set()
        self.document = first  # the latest answer to the tab's main frame
        self.failure: Failure | None = None  # why the main frame got none
        self.missing: dict[str, Missing] = {}
        self.files: list[Page] = []
        self.pending: set[asyncio.Task[Any]] = set()
        self.stays = False  # the main frame goes nowhere else
        self.reads_only = False  # nothing is posted

    async def answer(self, route: Route) -> None:
        request, task = route.request, asyncio.current_task()
        assert task
        with suppress(PlaywrightError, asyncio.CancelledError):
            if not self._is_needed(request):
                return await _skip(route)
            self.pending.add(task)
            try:
                await self._deliver(route, await self._fetch(request))
            except Failure as failure:
                self._note_failure(request, failure)
                await route.abort()
            except (PlaywrightError, asyncio.CancelledError):
                await route.abort()  # Playwright waits for ever on a route that gets no answer
            finally:
                self.pending.remove(task)

    def _is_needed(self, request: Request) -> bool:
        """Frames are fetched afterwards, as parts of their own."""
        if request.resource_type == "document":
            return is_main(request) and not self.stays
        if (self.reads_only and request.method != "GET") or _kind_of(request) in self._silent:
            return False
        is_wanted = request.resource_type in ("script", *_DATA)
        return is_wanted and domain_of(request.url) not in _TRACKERS

    async def _fetch(self, request: Request) -> Page:
        if self._first and is_main(request):
            first, self._first = self._first, None
            return first
        self._requests += 1
        if self._requests > _MOST_REQUESTS or self._bytes > 3 * self._options.max_bytes:
            raise Failure("over_limit", "the page asks for too much")
        asked = await request.all_headers()
        self._take_cookies(asked.get("cookie", ""), request.url)
        headers = {k: v for k, v in asked.items() if k not in _OWN_HEADERS and k[0] != ":"}
        meta = {} if is_main(request) else self._as_part_of_the_page(request)
        body = request.post_data_buffer or b""
        async with self._turns:
            page = await self._session.fetch(request.url, headers, request.method, body, **meta)
        self._bytes += len(page.body)
        if page.sets_cookies:
            await share_cookies(self._session.cookies, request.frame.page.context)
        return page

    def _as_part_of_the_page(self, request: Request) -> dict[str, Any]:
        seconds = self._options.page_seconds * _OWN_SHARE
        seconds = seconds if self._is_own(request) else min(seconds, _OTHERS_SECONDS)
        return {"for_browser": True, "download_timeout": seconds}

    def _take_cookies(self, header: str, url: str) -> None:
        for pair in set(header.split("; ")) - self._cookies_seen - {""}:
            self._cookies_seen.add(pair)
            keep_cookie(self._session.cookies, pair, url)

    async def _deliver(self, route: Route, page: Page) -> None:
        request = route.request
        if is_main(request):
            is_new, self.document = page is not self.document, page
            if is_download(page):
                return await route.fulfill(status=204)
            if is_new and identity(page.url) != identity(request.url):
                # Playwright would not show us a redirected request, so the page forwards itself.
                self._first = page
                forward = f'<meta http-equiv="refresh" content="0;url={html.escape(page.url)}">'
                return await route.fulfill(content_type="text/html", body=forward)
        elif page.status >= 400:
            self._note_missing(request, exists=page.status not in (404, 410))
        elif is_download(page):
            self.files.append(page)
        headers = {
            name: value for name, value in page.headers.items() if name not in _SPENT_HEADERS
        }
        return await route.fulfill(status=page.status, headers=headers, body=page.body)

    def _note_failure(self, request: Request, failure: Failure) -> None:
        if is_main(request):
            self.failure = failure
            return
        self._note_missing(request, exists=True)
        if failure.reason == "timeout":
            self._silent.add(_kind_of(request))

    def _note_missing(self, request: Request, exists: bool) -> None:
        script = Missing.SCRIPT if self._is_own(request) else Missing.DOUBTFUL
        kind = Missing.DATA if request.resource_type in _DATA else script
        self.missing[_kind_of(request)] = kind if exists else Missing.DOUBTFUL

    def _is_own(self, request: Request) -> bool:
        return _site_of(request.url) == _site_of(self.document.url)


def is_download(page: Page) -> bool:
    return is_file(page.url) or page.body.startswith((b"%PDF", b"PK\x03\x04"))


def _kind_of(request: Request) -> str:
    """Its address, less the numbers and hashes that differ from one visit to the next."""
    path = re.sub(r"\w+", _without_digits, urlsplit(request.url).path[:200])
    return host_of(request.url) + path


def _without_digits(word: re.Match[str]) -> str:
    return word[0] if word[0].isalpha() else "*"


def _site_of(url: str) -> str:
    return domain_of(url).removesuffix(f":{urlsplit(url).port}")


def is_main(request: Request) -> bool:
    return request.is_navigation_request() and request.frame.parent_frame is None


async def _skip(route: Route) -> None:
    """Some applications wait for their styles. An empty answer leaves a page where it is."""
    if route.request.resource_type == "stylesheet":
        await route.fulfill(content_type="text/css", body="")
    elif is_main(route.request):
        await route.fulfill(status=204)
    else:
        await route.abort()
