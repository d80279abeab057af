"""Redirects. Each hop passes through every middleware again, so it is checked like the first."""

from scrapy import Request
from scrapy.downloadermiddlewares import redirect
from scrapy.exceptions import IgnoreRequest
from scrapy.http import Response

from crawler.reasons import Failure
from crawler.urls import absolute


class RedirectMiddleware(redirect.RedirectMiddleware):
    """Names why a chain of redirects ends badly, and drops any credentials in it."""

    def process_response(self, request: Request, response: Response) -> Request | Response:  # type: ignore[override]
        if response.status not in self.redirect_http_codes or not response.headers.get("Location"):
            return response
        if location := response.headers["Location"]:
            response.headers["Location"] = location.replace(b"\\", b"/")  # as browsers read it
        try:
            onward = super().process_response(request, response)
        except IgnoreRequest as error:
            raise Failure("too_many_redirects") from error
        if not isinstance(onward, Request) or not (url := absolute(request.url, onward.url)):
            raise Failure("bad_address")
        if note := request.meta.get("on_redirect"):
            note(url)
        return onward.replace(url=url)
