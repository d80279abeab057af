"""Leaving each host a pause between requests.

Scrapy's download slots keep requests `DOWNLOAD_DELAY` apart. This chooses the slot, and holds a
request back for longer where the host is slow or has asked for that.
"""

import time
from collections import defaultdict
from dataclasses import dataclass
from typing import Self

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.http import Response

from crawler.reasons import Failure
from crawler.session import is_page, session_of
from crawler.urls import domain_of
from crawler.web import retry_after

UNPACED_SLOT = "scripts and data"


@dataclass(slots=True)
class _Host:
    busy_until: float = float("-inf")
    closed_until: float = float("-inf")


class PacingMiddleware:
    def __init__(self, delay: float, max_wait: float) -> None:
        self._delay = delay
        self._max_wait = max_wait
        self._began = time.monotonic()
        self._hosts: defaultdict[str, _Host] = defaultdict(_Host)

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        settings = crawler.settings
        return cls(settings.getfloat("DOWNLOAD_DELAY"), settings.getfloat("RETRY_AFTER_MAX"))

    def process_request(self, request: Request) -> None:
        """A wait that is too long is refused, never cut short."""
        if not is_page(request):
            request.meta["download_slot"] = UNPACED_SLOT
            return
        session, domain, now = session_of(request), domain_of(request.url), time.monotonic()
        slot = (domain == session.domain and session.memory.platform) or domain
        if session.follows_a_visit and slot not in self._hosts:
            self._hosts[slot].busy_until = self._began
        host, crawl_delay = self._hosts[slot], request.meta.get("crawl_delay", 0)
        if domain in session.closed or host.closed_until - now > self._max_wait:
            raise Failure("rate_limited", f"Retry-After: {max(host.closed_until - now, 0):.0f}")
        start = max(now, host.closed_until, host.busy_until + max(self._delay, crawl_delay))
        if crawl_delay:
            host.busy_until = start
        request.meta.update(download_slot=slot, delay=start - now)

    def process_response(self, request: Request, response: Response) -> Response:
        """The pause runs from the answer, so a slow host gets its rest too."""
        if is_page(request) and "download_slot" in request.meta:
            host = self._hosts[request.meta["download_slot"]]
            host.busy_until = max(host.busy_until, time.monotonic())
            if response.status in (429, 503):
                self._heed_retry_after(request, response, host)
        return response

    def _heed_retry_after(self, request: Request, response: Response, host: _Host) -> None:
        asked = response.headers.get("Retry-After") or b""
        if (pause := retry_after(asked.decode("latin-1"))) is None:
            return
        session = session_of(request)
        if is_soon := pause <= min(self._max_wait, session.seconds_left):
            session.seconds_left -= pause
            request.meta["may_ask_again"] = True
        else:
            session.closed.add(domain_of(request.url))
        if is_soon or response.status == 429:  # one shop's long maintenance does not close the rest
            host.closed_until = max(host.closed_until, time.monotonic() + pause)
