"""Discovery for callers that have their own, blocking way to get pages, such as an archive."""

import asyncio
from collections.abc import Callable, Mapping
from datetime import UTC, datetime

from crawler.discovery.memory import Memory
from crawler.discovery.visit import Visit
from crawler.jobs import Job, Result
from crawler.reasons import Failure
from crawler.web import Page, Web

Fetch = Callable[[str], Page]


def discover(url: str, fetch: Fetch, max_requests: int = 25) -> Result:
    """`fetch` gives the page at an address, after redirects, with status 404 if there is none."""
    job = Job(0, url, datetime.now(UTC))
    return asyncio.run(Visit(job, Memory(), _Supplied(fetch, max_requests)).run())


class _Supplied(Web):
    def __init__(self, fetch: Fetch, max_requests: int) -> None:
        self._fetch = fetch
        self._requests_left = max_requests

    @property
    def requests_left(self) -> int:
        return self._requests_left

    async def fetch(self, url: str, headers: Mapping[str, str] | None = None) -> Page:
        if self.requests_left <= 0:
            raise Failure("request_budget")
        self._requests_left -= 1
        address, mark, fragment = url.partition("#")
        page = self._fetch(address)
        return Page(page.url + mark + fragment, page.status, page.body, page.headers)
