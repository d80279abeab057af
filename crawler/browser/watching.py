"""A page as a first-time visitor gets it, with a record of what it asks for and stores."""

import asyncio
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from playwright.async_api import Error as PlaywrightError
from playwright.async_api import Frame, Request, Route
from playwright.async_api import Page as BrowserPage

from crawler.browser.relay import Relay, is_main
from crawler.browser.screenshot import QUALITY
from crawler.browser.tab import Tab, source_of
from crawler.inspection.visit import Watched
from crawler.reasons import Failure
from crawler.sightings import Stored
from crawler.web import Page

_MOST_ASKED = 5000
_MOST_FRAMES = 10
_FRAME_SECONDS = 2


class _RecordingRelay(Relay):
    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.asked: list[str] = []
        self.for_a_picture = False

    async def answer(self, route: Route) -> None:
        if not is_main(route.request):
            self.note(route.request.url)
        await super().answer(route)

    def note(self, url: str) -> None:
        self.asked += [url] if len(self.asked) < _MOST_ASKED else []

    def _is_needed(self, request: Request) -> bool:
        """Only the site's own scripts may post, as an application does for its content."""
        kind, is_own = request.resource_type, self._is_own(request)
        if request.method != "GET":
            return is_own and kind in ("xhr", "fetch")
        if kind == "font" or (kind == "image" and is_own):
            return self.for_a_picture
        return kind not in ("media", "eventsource", "manifest")

    def _as_part_of_the_page(self, request: Request) -> dict[str, Any]:
        return super()._as_part_of_the_page(request) | {"on_redirect": self.note}

    def _note_missing(self, request: Request, exists: bool) -> None:
        """Only the site's own scripts and data could have drawn more of the page."""
        if self._is_own(request) and request.resource_type in ("script", "xhr", "fetch"):
            super()._note_missing(request, exists)


class WatchingTab(Tab):
    """`in_full` asks for a screenshot."""

    relay_class: type[Relay] = _RecordingRelay
    source = source_of("text", "waiting", "scrolling", "watching")
    _relay: _RecordingRelay

    async def open(self, page: BrowserPage, request: object) -> None:
        self._relay.for_a_picture = self._in_full
        page.on("websocket", lambda socket: self._relay.note(socket.url))
        await super().open(page, request)

    async def read(self, page: BrowserPage) -> Watched:
        await self._repeat(page, "settle")
        if self.failure:
            raise self.failure
        main, storage = await self._seen_in(page.main_frame)
        frames = []
        for frame in page.frames[1 : _MOST_FRAMES + 1]:
            with suppress(PlaywrightError, Failure, TimeoutError):  # an advert may be gone by now
                inner, stored = await asyncio.wait_for(self._seen_in(frame), _FRAME_SECONDS)
                frames.append(inner)
                storage += stored
        return Watched(
            main.url,
            body=main.body,
            headers={**self._relay.document.headers, **main.headers},
            rendered=True,
            missing=dict(self._relay.missing),
            requests=tuple(self._relay.asked),
            frames=tuple(frames),
            cookies=tuple(Stored(c["name"], c["domain"]) for c in await page.context.cookies()),
            storage=tuple(storage),
            screenshot=await page.screenshot(type="jpeg", quality=QUALITY)
            if self._in_full
            else b"",
        )

    async def _seen_in(self, frame: Frame) -> tuple[Page, list[Stored]]:
        limit = self._options.max_bytes
        seen = await frame.evaluate("limit => marsad.seen(limit)", limit)
        if seen["markup"] is None:
            raise Failure("over_limit", f"more than {limit:,} bytes")
        body, host = seen["markup"].encode(errors="replace"), urlsplit(frame.url).hostname
        page = Page(frame.url, body=body, headers={"content-type": "text/html; charset=utf-8"})
        return page, [Stored(_printable(name), host) for name in seen["stored"] if host]


def _printable(name: str) -> str:
    return "".join(filter(str.isprintable, name))
