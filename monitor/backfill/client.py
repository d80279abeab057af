"""Requests to an archive: through the address guard, proxy and CAs of `crawl`, and at its pace."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta
from typing import Self

import aiohttp
from yarl import URL

from crawler.fetching.download import Network
from crawler.fetching.pacing import retry_after
from crawler.fetching.session import user_agent
from crawler.options import CrawlOptions
from crawler.reasons import Failure, describe
from crawler.web import Page
from monitor.runtime.clock import Clock

_BACK_OFF_SECONDS = (5, 60, 180)
_RATE_LIMITED_SECONDS = 60  # the Wayback Machine bans clients that return sooner
_LONGEST_WAIT_SECONDS = 900
_ANSWER_SECONDS = 120


class Unanswered(Exception):
    """One request kept failing, which says nothing about what the archive holds."""


class Stop(Exception):
    """No further request should be made in this run."""


class Client:
    """Blocking. Its event loop has its own thread, as discovery calls it from inside another."""

    def __init__(self, options: CrawlOptions, clock: Clock) -> None:
        self._options = options
        self._clock = clock
        self._network = Network(options)
        self._thread = ThreadPoolExecutor(1)
        self._runner = asyncio.Runner()
        self._session: aiohttp.ClientSession | None = None
        self._not_before: dict[str, datetime] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._session:
            self._thread.submit(self._runner.run, self._session.close())
        self._thread.submit(self._runner.close)
        self._thread.shutdown()

    def get(self, url: str, service: str, delay: float) -> Page:
        """`delay` seconds pass between requests to one `service`. Redirects are not followed."""
        for back_off in (*_BACK_OFF_SECONDS, None):
            try:
                page = self._paced(url, service, delay)
            except (aiohttp.ClientError, OSError) as error:
                page, cause = Page(url, 503), f"{type(error).__name__}: {error}"
            else:
                cause = f"HTTP {page.status}"
            # An error that bears a capture's date is what the site said then.
            if "memento-datetime" in page.headers or (page.status != 429 and page.status < 500):
                return page
            if back_off is not None:
                self._back_off(page, back_off)
        if page.status == 429:
            raise Stop("the archive keeps asking Marsad to slow down")
        raise Unanswered(cause)

    def _back_off(self, page: Page, seconds: float) -> None:
        usual = max(seconds, _RATE_LIMITED_SECONDS) if page.status == 429 else seconds
        asked = retry_after(page.headers)
        if asked and asked > _LONGEST_WAIT_SECONDS:
            raise Stop(f"the archive asks Marsad to come back in {asked / 60:.0f} minutes")
        self._clock.wait(usual if asked is None else asked)

    def _paced(self, url: str, service: str, delay: float) -> Page:
        now = self._clock.now()
        if (pause := (self._not_before.get(service, now) - now).total_seconds()) > 0:
            self._clock.wait(pause)
        try:
            return self._thread.submit(self._runner.run, self._request(url)).result()
        except Failure as failure:
            if failure.reason == "over_limit":
                raise
            raise Stop(describe(failure.reason, failure.detail)) from None
        except aiohttp.ClientSSLError as error:
            raise Stop(describe("tls_failed", str(error))) from None
        finally:
            self._not_before[service] = self._clock.now() + timedelta(seconds=delay)

    async def _request(self, url: str) -> Page:
        self._session = self._session or self._network.client()
        headers = {"user-agent": user_agent(self._options)}
        route = await self._network.route(URL(url, encoded=True), headers)
        body = bytearray()
        async with (
            asyncio.timeout(_ANSWER_SECONDS),
            self._session.get(allow_redirects=False, **route) as answer,
        ):
            async for chunk in answer.content.iter_any():
                body += chunk
                if len(body) > self._options.max_bytes:
                    raise Failure("over_limit", f"more than {self._options.max_bytes:,} bytes")
        received = {name.lower(): value for name, value in answer.headers.items()}
        return Page(url, answer.status, bytes(body), received)
