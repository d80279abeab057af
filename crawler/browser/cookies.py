"""One set of cookies for a visit's own requests and for its pages in the browser."""

from contextlib import suppress
from typing import Any

from playwright.async_api import BrowserContext
from playwright.async_api import Error as PlaywrightError
from scrapy import Request
from scrapy.http import Response
from scrapy.http.cookies import CookieJar


async def share_cookies(jar: CookieJar, context: BrowserContext) -> None:
    """Scripts may read the cookies that the site has set, as for a form's token."""
    cookies: list[Any] = [
        {
            "name": each.name,
            "value": each.value or "",
            "domain": each.domain.removesuffix(".local"),  # the jar's ending for a one-word host
            "path": each.path or "/",
        }
        for each in jar
        if not each.name.startswith("__")
    ]
    if cookies:
        with suppress(PlaywrightError):  # one that the browser will not take
            await context.add_cookies(cookies)


def keep_cookie(jar: CookieJar, pair: str, url: str) -> None:
    jar.extract_cookies(Response(url, headers={"Set-Cookie": f"{pair}; Path=/"}), Request(url))
