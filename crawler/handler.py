"""Scrapy's download handler for http and https.

Scrapy's own handlers refuse headers that browsers forgive, cannot complete a certificate chain,
and do not show the guard an address before they connect to it.
"""

import time

from scrapy import Request
from scrapy.core.downloader.handlers.base import BaseDownloadHandler
from scrapy.http import Headers, Response

from crawler.network.client import Query
from crawler.session import session_of


class GuardedDownloadHandler(BaseDownloadHandler):
    async def download_request(self, request: Request) -> Response:
        query = Query(
            request.url,
            request.meta.get("proxy"),
            request.meta["download_timeout"],
            self.crawler.settings.getint("DOWNLOAD_MAXSIZE"),
            [(name, value) for name, values in request.headers.items() for value in values],
            request.method,
            request.body,
        )
        start = time.monotonic()
        try:
            answer = await session_of(request).client.send(query)
        finally:
            request.meta["download_latency"] = time.monotonic() - start
        return Response(request.url, answer.status, Headers(answer.headers), answer.body)
