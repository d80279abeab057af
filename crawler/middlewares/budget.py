"""The caps on one visit's requests and time."""

from scrapy import Request
from scrapy.http import Response

from crawler.reasons import Failure
from crawler.session import is_page, session_of


class BudgetMiddleware:
    def process_request(self, request: Request) -> None:
        if not is_page(request):
            return
        session, delay = session_of(request), request.meta.get("crawl_delay", 0)
        if session.requests_left <= 0:
            raise Failure("request_budget")
        if session.seconds_left <= 0:
            raise Failure("site_deadline")
        if delay >= session.seconds_left:
            raise Failure("long_crawl_delay", f"Crawl-delay: {delay:g}")
        session.requests_left -= 1
        session.seconds_left -= delay
        request.meta["download_timeout"] = min(
            request.meta["download_timeout"], session.seconds_left
        )

    def process_response(self, request: Request, response: Response) -> Response:
        _charge(request)
        return response

    def process_exception(self, request: Request, exception: Exception) -> None:
        _charge(request)


def _charge(request: Request) -> None:
    if is_page(request):
        session_of(request).seconds_left -= request.meta.pop("download_latency", 0)
