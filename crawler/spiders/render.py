"""The spider that opens pages in the browser, through scrapy-playwright."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from itertools import count
from typing import Any

from playwright.async_api import Error as PlaywrightError
from scrapy import Request, Spider
from scrapy.http import Response
from scrapy_playwright.page import PageMethod
from twisted.python.failure import Failure as TwistedFailure

from crawler.browser.tab import Tab
from crawler.reasons import Failure


class RenderSpider(Spider):
    """Yields each tab with its page, or with the failure that stands in its place."""

    name = "render"
    tabs: "asyncio.Queue[Tab | None]"

    async def start(self) -> AsyncIterator[Request]:
        contexts = map(str, count())
        while tab := await self.tabs.get():
            meta = {
                "playwright": True,
                "playwright_include_page": True,
                "playwright_context": next(contexts),
                "playwright_context_kwargs": tab.context_options(),
                "playwright_page_init_callback": tab.open,
                "playwright_page_goto_kwargs": {"wait_until": "commit"},
                "playwright_page_methods": [PageMethod(tab.read)],
            }
            yield Request(
                tab.url, meta=meta, cb_kwargs={"tab": tab}, errback=self.failed, dont_filter=True
            )

    def parse(self, response: Response, tab: Tab) -> Iterator[dict[str, Any]]:
        yield {"tab": tab, "outcome": response.meta["playwright_page_methods"][0].result}

    def failed(self, failure: TwistedFailure) -> Iterator[dict[str, Any]]:
        tab, error = failure.request.cb_kwargs["tab"], failure.value  # type: ignore[attr-defined]
        if not isinstance(error, Failure):
            said = error.message if isinstance(error, PlaywrightError) else repr(error)
            error = Failure("browser_failed", said.partition("\n")[0][:120])
        yield {"tab": tab, "outcome": tab.failure or error}
