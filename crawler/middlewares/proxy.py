"""The outbound proxy."""

from scrapy import Request

from crawler.session import session_of


class ProxyMiddleware:
    """Scrapy's own reads only the environment. This one chooses as Marsad's other downloads do."""

    def process_request(self, request: Request) -> None:
        request.meta["proxy"] = session_of(request).client.network.proxies.for_url(request.url)
