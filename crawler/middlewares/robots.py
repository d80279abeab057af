"""robots.txt, as RFC 9309 has it.

Scrapy's own middleware allows everything when the file fails, and ignores Crawl-delay.
"""

from collections.abc import Iterable
from typing import Self

from protego import Protego
from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.http import Response

from crawler.discovery.memory import Permit
from crawler.reasons import Failure
from crawler.session import Session, is_page, session_of
from crawler.urls import absolute, host_of, origin_of
from crawler.web import PRODUCT, Page

_MAX_BYTES = 512_000
_MAX_REDIRECTS = 5
_MOST_SITEMAPS = 10
_DEAD = ("dns_failed", "connection_failed", "tls_failed", "timeout", "proxy_failed")


class RobotsTxtMiddleware:
    """The file is fetched only if no recent permit in the site's memory will do."""

    def __init__(self, agent: str) -> None:
        self._agent = agent

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler.settings["ROBOTSTXT_USER_AGENT"])

    async def process_request(self, request: Request) -> None:
        if is_page(request) and not request.meta.get("dont_obey_robotstxt"):
            permit = await self._permit(session_of(request), request.url)
            request.meta["crawl_delay"] = permit.delay

    def process_exception(self, request: Request, exception: Exception) -> Response | None:
        """A file that was sent on to a dead host is missing: the site itself did answer."""
        forwarded = request.meta.get("dont_obey_robotstxt") and request.meta.get("redirect_urls")
        if forwarded and isinstance(exception, Failure) and exception.reason in _DEAD:
            return Response(request.url, 404)
        return None

    async def _permit(self, session: Session, url: str) -> Permit:
        origin = origin_of(url)
        if origin not in session.robots:
            if permit := session.memory.permit_for(url, session.now):
                return permit
            session.robots[origin] = await _rules_at(session, origin)
        if permit := _new_permit(session, url, self._agent):
            return permit
        raise Failure("robots_disallowed")


def remember_permits(session: Session, urls: Iterable[str]) -> None:
    """Under the rules that are already at hand."""
    for url in urls:
        if origin_of(url) in session.robots:
            _new_permit(session, Request(url.partition("#")[0]).url, PRODUCT)


def _new_permit(session: Session, url: str, agent: str) -> Permit | None:
    rules: Protego = session.robots[origin_of(url)]
    if not rules.can_fetch(url, agent):
        return None
    permit = Permit(url, session.now, rules.crawl_delay(agent) or 0)
    session.memory.add_permit(permit)
    return permit


async def _rules_at(session: Session, origin: str) -> Protego:
    try:
        page = await session.fetch(
            f"{origin}/robots.txt", dont_obey_robotstxt=True, redirect_ttl=_MAX_REDIRECTS
        )
    except Failure as failure:
        if failure.reason not in ("too_many_redirects", "bad_address"):
            raise
        return Protego.parse("")
    rules = Protego.parse(_text_of(page, origin))
    named = list(rules.sitemaps)[:_MOST_SITEMAPS]
    session.sitemaps += filter(None, (absolute(page.url, url) for url in named))
    if page.status < 500 and page.url == f"{origin_of(page.url)}/robots.txt":
        session.robots.setdefault(origin_of(page.url), rules)  # as after http to https
    return rules


def _text_of(page: Page, origin: str) -> str:
    """A missing file allows everything; a failing one allows nothing."""
    if page.status == 429:
        raise Failure("rate_limited", "HTTP 429")
    if page.status >= 500 and host_of(page.url) == host_of(origin):
        raise Failure("robots_unavailable", f"HTTP {page.status}")
    text = page.body[:_MAX_BYTES].decode("utf-8-sig", "replace")
    has_rules = any(word in text.lower() for word in ("user-agent", "sitemap:"))
    return text if page.status < 300 and has_rules else ""
