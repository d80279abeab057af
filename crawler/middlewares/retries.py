"""Asking once more."""

from scrapy import Request
from scrapy.downloadermiddlewares import retry
from scrapy.http import Response

from crawler.reasons import Failure


class RetryMiddleware(retry.RetryMiddleware):
    """Retries by the failure's reason, and when the site has named a time that is soon."""

    def process_response(self, request: Request, response: Response) -> Request | Response:  # type: ignore[override]
        if request.meta.pop("may_ask_again", False) or response.status in self.retry_http_codes:
            return self._again(request, f"HTTP {response.status}") or response
        return response

    def process_exception(self, request: Request, exception: Exception) -> Request | None:  # type: ignore[override]
        reasons = self.crawler.settings.getlist("RETRY_REASONS")
        if isinstance(exception, Failure) and exception.reason in reasons:
            return self._again(request, exception.reason)
        return None

    def _again(self, request: Request, reason: str) -> Request | None:
        assert self.crawler.spider
        if request.method != "GET":
            return None
        return retry.get_retry_request(request, spider=self.crawler.spider, reason=reason)
