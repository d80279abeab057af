"""Cookies, which last for one visit and are never stored."""

from scrapy import Request
from scrapy.http import Response

from crawler.session import session_of


class CookiesMiddleware:
    """Scrapy's own keeps every jar until the crawl ends, and downloads the public suffix list
    past the guard and the proxy."""

    def process_request(self, request: Request) -> None:
        request.headers.pop("Cookie", None)
        if jar := session_of(request).cookies:
            jar.add_cookie_header(request)

    def process_response(self, request: Request, response: Response) -> Response:
        if "Set-Cookie" in response.headers:
            session_of(request).cookies.extract_cookies(response, request)
            request.meta["sets_cookies"] = True
        return response
