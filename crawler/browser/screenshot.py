"""A picture of a page as a visitor sees it. Reading a page needs none of what this loads."""

from playwright.async_api import Page as BrowserPage
from playwright.async_api import Request

from crawler.browser.relay import Relay
from crawler.browser.tab import Tab
from crawler.web import Page

_LOOKS = ("stylesheet", "image", "font")
_TALLEST = 16_000  # pixels. Chromium cannot draw much more at once
QUALITY = 60
_LOAD_IMAGES = "() => { for (const image of document.images) image.loading = 'eager'; }"


class _RelayOfLooks(Relay):
    def _is_needed(self, request: Request) -> bool:
        return request.resource_type in _LOOKS or super()._is_needed(request)


class ScreenshotTab(Tab):
    relay_class = _RelayOfLooks

    async def read(self, page: BrowserPage) -> Page:
        """The body is a JPEG, down to the footer, where a policy's link would be."""
        await self._repeat(page, "settle", True)
        await page.evaluate(_LOAD_IMAGES)
        await self._repeat(page, "settle", True)
        if self.failure:
            raise self.failure
        width = await page.evaluate("innerWidth")
        picture = await page.screenshot(
            type="jpeg",
            quality=QUALITY,
            full_page=True,
            clip={"x": 0, "y": 0, "width": width, "height": _TALLEST},
        )
        return Page(page.url, body=picture, headers={"content-type": "image/jpeg"}, rendered=True)
