"""Requests to an archive: through the address guard, proxy and CAs of `crawl`, and at its pace."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Self

from crawler.download import Downloader
from crawler.options import CrawlOptions
from crawler.reasons import REASONS, Failure
from crawler.web import Page, retry_after
from documents.messages import Message
from monitor.runtime.clock import Clock

CAPTURE_TIME = "memento-datetime"  # on every capture, and on nothing else
ARCHIVES_ERROR = "x-archive-wayback-runtime-error"  # on the archive's own refusals
_EXCLUSION = re.compile("AccessControl|blocked|exclu", re.I)
_BACK_OFF_SECONDS = (5, 60, 180)
_RATE_LIMITED_SECONDS = 60  # the Wayback Machine bans clients that return sooner
_LONGEST_WAIT_SECONDS = 900
_ANSWER_SECONDS = 120
_PASSING = ("timeout", "connection_failed", "cut_off", "proxy_failed")


class Unanswered(Exception):
    """One request kept failing, which says nothing about what the archive holds."""


class Stop(Exception):
    """No further request should be made in this run."""


@dataclass
class Watcher:
    """Whoever started a search. They may stop it from another thread, or a signal's handler."""

    tell: Callable[[str], None] = lambda notice: None
    wants_to_stop: bool = False
    hold_up: Message | None = None  # why the search is waiting, while it is

    def held_up(self, why: Message | None) -> None:
        self.hold_up = why
        if why:
            self.tell(why)

    def stop(self) -> None:
        self.wants_to_stop = True

    def check(self) -> None:
        if self.wants_to_stop:
            raise Stop(Message("you asked it to stop"))


def is_exclusion(page: Page) -> bool:
    """The archive withholds the address, as a site's owner may ask it to."""
    error = page.headers.get(ARCHIVES_ERROR)
    if error is None or CAPTURE_TIME in page.headers:
        return False
    return page.status in (403, 451) or bool(_EXCLUSION.search(error.partition("://")[0]))


def cause_of(error: Unanswered | Failure) -> Message:
    if isinstance(error, Unanswered):
        cause: Message = error.args[0]
        return cause
    if error.reason == "timeout":
        return Message("the archive did not answer in time")
    reason = REASONS[error.reason]
    detailed = Message("{cause} ({english_detail})", cause=reason, english_detail=error.detail)
    return detailed if error.detail else reason


class Client:
    def __init__(self, options: CrawlOptions, clock: Clock, watcher: Watcher) -> None:
        self._clock = clock
        self._watcher = watcher
        self._downloader = Downloader(options, _ANSWER_SECONDS, watcher.check)
        self._not_before: dict[str, datetime] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._downloader.close()

    def get(self, url: str, service: str, delay: float) -> Page:
        """`delay` seconds pass between requests to one `service`. Redirects are not followed."""
        self._watcher.held_up(None)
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
            if page.status == 429 and CAPTURE_TIME not in page.headers:
                cause = Message("the archive asks Marsad to slow down")
            # An error that bears a capture's date is what the site said then.
            elif page.status < 500 or CAPTURE_TIME in page.headers or is_exclusion(page):
                return page
            if back_off is not None:
                self._back_off(page, back_off, cause)
        if page.status == 429:
            raise Stop(Message("the archive keeps asking Marsad to slow down"))
        raise Unanswered(cause)

    def _back_off(self, page: Page, seconds: float, cause: Message) -> None:
        usual = max(seconds, _RATE_LIMITED_SECONDS) if page.status == 429 else seconds
        asked = retry_after(page.headers.get("retry-after", ""))
        if asked and asked > _LONGEST_WAIT_SECONDS:
            raise Stop(
                Message("the archive asks Marsad to wait; minutes: {n}", n=round(asked / 60))
            )
        self._watcher.held_up(Message("Waiting to try again: {cause}", cause=cause))
        self._wait(usual if asked is None else asked)

    def _paced(self, url: str, service: str, delay: float) -> Page:
        now = self._clock.now()
        self._wait((self._not_before.get(service, now) - now).total_seconds())
        try:
            return self._downloader.send(url)
        finally:
            self._not_before[service] = self._clock.now() + timedelta(seconds=delay)

    def _wait(self, seconds: float) -> None:
        self._watcher.check()
        while seconds > 0:
            self._clock.wait(min(seconds, 1))
            self._watcher.check()
            seconds -= 1
