"""Requests to an archive: through the address guard, proxy and CAs of `crawl`, and at its pace."""

from datetime import datetime, timedelta
from typing import Self

from crawler.download import Downloader
from crawler.options import CrawlOptions
from crawler.reasons import REASONS, Failure
from crawler.web import Page, retry_after
from documents.messages import Message
from monitor.runtime.clock import Clock

_BACK_OFF_SECONDS = (5, 60, 180)
_RATE_LIMITED_SECONDS = 60  # the Wayback Machine bans clients that return sooner
_LONGEST_WAIT_SECONDS = 900
_ANSWER_SECONDS = 120
_PASSING = ("timeout", "connection_failed", "cut_off", "proxy_failed")


class Unanswered(Exception):
    """One request kept failing, which says nothing about what the archive holds."""


class Stop(Exception):
    """No further request should be made in this run."""


def cause_of(error: Unanswered | Failure) -> Message:
    if isinstance(error, Unanswered):
        cause: Message = error.args[0]
        return cause
    reason = REASONS[error.reason]
    detailed = Message("{subject}: {detail}", subject=reason, detail=error.detail)
    return detailed if error.detail else reason


class Client:
    def __init__(self, options: CrawlOptions, clock: Clock) -> None:
        self._clock = clock
        self._downloader = Downloader(options, _ANSWER_SECONDS)
        self._not_before: dict[str, datetime] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._downloader.close()

    def get(self, url: str, service: str, delay: float) -> Page:
        """`delay` seconds pass between requests to one `service`. Redirects are not followed."""
        for back_off in (*_BACK_OFF_SECONDS, None):
            try:
                page = self._paced(url, service, delay)
            except Failure as failure:
                page, cause = Page(url, 503), cause_of(failure)
                if failure.reason == "over_limit":
                    raise
                if failure.reason not in _PASSING:
                    raise Stop(cause) from None
            else:
                cause = Message("the archive answered HTTP {status}", status=page.status)
            # An error that bears a capture's date is what the site said then.
            if "memento-datetime" in page.headers or (page.status != 429 and page.status < 500):
                return page
            if back_off is not None:
                self._back_off(page, back_off)
        if page.status == 429:
            raise Stop(Message("the archive keeps asking Marsad to slow down"))
        raise Unanswered(cause)

    def _back_off(self, page: Page, seconds: float) -> None:
        usual = max(seconds, _RATE_LIMITED_SECONDS) if page.status == 429 else seconds
        asked = retry_after(page.headers.get("retry-after", ""))
        if asked and asked > _LONGEST_WAIT_SECONDS:
            raise Stop(
                Message("the archive asks Marsad to wait; minutes: {n}", n=round(asked / 60))
            )
        self._clock.wait(usual if asked is None else asked)

    def _paced(self, url: str, service: str, delay: float) -> Page:
        now = self._clock.now()
        if (pause := (self._not_before.get(service, now) - now).total_seconds()) > 0:
            self._clock.wait(pause)
        try:
            return self._downloader.send(url)
        finally:
            self._not_before[service] = self._clock.now() + timedelta(seconds=delay)
