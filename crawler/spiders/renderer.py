"""Handing pages to the browser's spider, which is started when a site first needs it."""

import asyncio
import socket
import time
from typing import TYPE_CHECKING, Any

from scrapy import signals
from scrapy.crawler import AsyncCrawlerRunner

from crawler import settings
from crawler.browser import find_browser
from crawler.browser.processes import MemoryCap, kill_browser
from crawler.cores import cores
from crawler.reasons import Failure
from crawler.session import Session
from crawler.web import Page

if TYPE_CHECKING:
    from crawler.browser.tab import Tab
    from crawler.options import CrawlOptions

_START_SECONDS = 60
_CLOSE_SECONDS = 10
_MOST_TABS = 12
_TABS_PER_CORE = 3  # a tab spends most of its time waiting


class Renderer:
    def __init__(self, options: "CrawlOptions", screenshots: bool = False) -> None:
        self._options = options
        self._screenshots = screenshots
        self.executable = None if options.browser == "never" else find_browser()
        self._width = min(_TABS_PER_CORE * cores(), _MOST_TABS)
        self._turns = asyncio.Semaphore(self._width)
        self._alone = asyncio.Lock()
        self._tabs: asyncio.Queue[Tab | None] = asyncio.Queue()
        self._cap = MemoryCap(options.browser_megabytes)
        self._crawl: asyncio.Task[None] | None = None

    async def render(
        self,
        session: Session,
        page: Page,
        click: str,
        in_full: bool,
        kind: "type[Tab] | None" = None,
    ) -> Page:
        """If the browser dies, another site may have been the cause, so the page is tried alone."""
        if not self.executable:
            raise Failure("needs_browser")
        self._crawl = self._crawl or self._start(self.executable)
        try:
            async with self._turns:
                return await self._in_a_tab(session, page, click, in_full, kind)
        except Failure as failure:
            if failure.reason != "browser_failed":
                raise
        async with self._alone:
            for _ in range(self._width):
                await self._turns.acquire()
        try:
            return await self._in_a_tab(session, page, click, in_full, kind)
        finally:
            for _ in range(self._width):
                self._turns.release()

    async def close(self) -> None:
        if self._crawl:
            self._tabs.put_nowait(None)
            await asyncio.wait([self._crawl], timeout=_CLOSE_SECONDS)
            kill_browser()
            self._dead_end.close()

    def _start(self, executable: str) -> asyncio.Task[None]:
        """Playwright is imported only now: a pass that needs no browser pays nothing for one."""
        from crawler.browser.launching import playwright_settings
        from crawler.spiders.render import RenderSpider

        # The browser has no network of its own. Its proxy is a port that we hold and never open,
        # so it gets only what its tabs fetch for it through the guard.
        self._dead_end = socket.socket()
        self._dead_end.bind(("127.0.0.1", 0))
        port = self._dead_end.getsockname()[1]
        chosen = playwright_settings(executable, port, self._options, self._screenshots)
        runner = AsyncCrawlerRunner(settings.COMMON | chosen)
        crawler = runner.create_crawler(RenderSpider)
        crawler.signals.connect(_hand_back, signals.item_scraped)
        return runner.crawl(crawler, tabs=self._tabs)

    async def _in_a_tab(
        self, session: Session, page: Page, click: str, in_full: bool, kind: "type[Tab] | None"
    ) -> Page:
        from crawler.browser.screenshot import ScreenshotTab
        from crawler.browser.tab import Tab

        if session.seconds_left <= 0:
            raise Failure("site_deadline")
        seconds = min(self._options.page_seconds, session.seconds_left)
        kind = kind or (ScreenshotTab if self._screenshots else Tab)
        tab = kind(session, page, click, in_full, seconds, self._options)
        start, kills = time.monotonic(), self._cap.kills
        self._tabs.put_nowait(tab)
        try:
            return await self._outcome_of(tab)
        except Failure as failure:
            if failure.reason == "browser_failed" and self._cap.kills > kills:
                raise Failure("browser_failed", "crawl.browser_megabytes") from failure
            raise
        finally:
            session.seconds_left -= time.monotonic() - start
            try:
                await asyncio.wait_for(tab.close(), _CLOSE_SECONDS)
            except TimeoutError:
                kill_browser()

    async def _outcome_of(self, tab: "Tab") -> Page:
        assert self._crawl
        first: list[asyncio.Future[Any]] = [tab.opened, tab.outcome, self._crawl]
        await asyncio.wait(first, timeout=_START_SECONDS, return_when=asyncio.FIRST_COMPLETED)
        if not (tab.opened.done() or tab.outcome.done()):
            raise Failure("browser_failed", "it did not start")
        watch = asyncio.create_task(self._cap.watch())
        await asyncio.wait([tab.outcome], timeout=tab.seconds)
        watch.cancel()
        if not tab.outcome.done():
            raise tab.failure or Failure("timeout", "in the browser")
        if isinstance(outcome := tab.outcome.result(), Failure):
            raise outcome
        return outcome


def _hand_back(item: dict[str, Any]) -> None:
    item["tab"].outcome.set_result(item["outcome"])
