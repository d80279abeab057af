"""A cap on the pages that are in transfer at once, or they would all time out on a slow line.

Scrapy's `CONCURRENT_REQUESTS` does not hold for awaited requests, and counts those that pause.
"""

import asyncio
from typing import Self

from scrapy import Request
from scrapy.crawler import Crawler

from crawler.session import is_page


class CrowdingMiddleware:
    def __init__(self, most: int) -> None:
        self._turns = asyncio.Semaphore(most)

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler.settings.getint("CONCURRENT_PAGES"))

    async def process_request(self, request: Request) -> None:
        """The host's pause is taken first, so that no turn is spent on it."""
        if is_page(request):
            await asyncio.sleep(request.meta.pop("delay"))
            await self._turns.acquire()
            # Scrapy gives each request a task, which ends even if a closing tab cancels it.
            download = asyncio.current_task()
            assert download
            download.add_done_callback(lambda _: self._turns.release())
