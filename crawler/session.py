"""What one visit carries from request to request. Middlewares find it in each request's `meta`."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from scrapy import Request
from scrapy.http import Response
from scrapy.http.cookies import CookieJar

from crawler.discovery.memory import Memory
from crawler.network.client import Client
from crawler.reasons import Failure
from crawler.urls import absolute
from crawler.web import Page, headers_as_text


@dataclass(eq=False)
class Session:
    download: Callable[[Request], Awaitable[Response]]
    client: Client
    domain: str
    memory: Memory
    now: float
    requests_left: int
    seconds_left: float  # our own pauses are not charged to the site
    follows_a_visit: bool = False  # in another crawl, whose pauses this one cannot see
    cookies: CookieJar = field(default_factory=CookieJar)
    local_storage: list[object] = field(default_factory=list)  # the browser's
    robots: dict[str, Any] = field(default_factory=dict)  # each origin's rules
    sitemaps: list[str] = field(default_factory=list)  # those that robots.txt names
    closed: set[str] = field(default_factory=set)  # domains that asked us to stay away for long

    async def fetch(
        self,
        url: str,
        headers: Mapping[str, str] | None = None,
        method: str = "GET",
        body: bytes = b"",
        **meta: Any,
    ) -> Page:
        """Through Scrapy's downloader and its middlewares, to the end of any redirects."""
        address, mark, fragment = (absolute(url, url) or "").partition("#")
        try:
            request = Request(
                address, method=method, headers=headers, body=body, meta={"session": self, **meta}
            )
            response = await self.download(request)
        except ValueError as error:
            raise Failure("bad_address") from error
        received = ((name, values[-1]) for name, values in response.headers.items() if values)
        return Page(
            response.url if "#" in response.url or not fragment else response.url + mark + fragment,
            response.status,
            response.body,
            headers_as_text(received),
            response.meta.get("sets_cookies", False),
        )


def session_of(request: Request) -> Session:
    session: Session = request.meta["session"]
    return session


def is_page(request: Request) -> bool:
    """A page is paced and counted, and needs robots.txt's leave. Its scripts and data do not."""
    return not request.meta.get("for_browser")
