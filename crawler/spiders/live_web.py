"""The web as a live visit sees it: Scrapy's downloader, the browser and the reading processes."""

from collections.abc import Awaitable, Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any

from crawler.middlewares.robots import remember_permits
from crawler.platforms import platform_of
from crawler.session import Session
from crawler.spiders.renderer import Renderer
from crawler.urls import domain_of
from crawler.web import Arguments, Page, T, Web

if TYPE_CHECKING:
    from crawler.options import CrawlOptions

# Calls a function on its arguments in a reading process, within so many seconds.
Compute = Callable[[Callable[..., Any], object, float], Awaitable[Any]]


class LiveWeb(Web):
    def __init__(
        self, session: Session, renderer: Renderer, compute: Compute, options: "CrawlOptions"
    ) -> None:
        self._session = session
        self._renderer = renderer
        self._compute = compute
        self._reading_seconds = options.site_seconds
        self.sitemaps = session.sitemaps
        self.has_browser = renderer.executable is not None

    @property
    def requests_left(self) -> int:
        return self._session.requests_left

    async def fetch(self, url: str, headers: Mapping[str, str] | None = None) -> Page:
        session = self._session
        page = await session.fetch(url, headers)
        if not session.memory.platform and domain_of(page.url) == session.domain:
            session.memory.platform = platform_of(page)
        return page

    def permit(self, urls: Iterable[str]) -> None:
        remember_permits(self._session, urls)

    async def render(self, page: Page, click: str = "", in_full: bool = False) -> Page:
        return await self._renderer.render(self._session, page, click, in_full)

    async def compute(self, function: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        value: T = await self._compute(function, arguments, self._reading_seconds)
        return value
