"""Trying the way out and the browser just as a crawl uses them. Each raises `Failure`."""

import threading
from collections.abc import Sequence
from contextlib import closing
from datetime import UTC, datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from crawler.crawl import crawl
from crawler.download import Downloader
from crawler.jobs import Job
from crawler.options import CrawlOptions
from crawler.reasons import Failure
from crawler.urls import origin_of

_ANSWER_SECONDS = 10
_SHELL = b'<html><body><div id="app"></div><script>fetch("/ran")</script></body></html>'


def first_to_answer(options: CrawlOptions, urls: Sequence[str]) -> str:
    """Asks for robots.txt, which any site lets anyone read. One site may simply be down."""
    failures = []
    with closing(Downloader(options, _ANSWER_SECONDS)) as downloader:
        for url in urls:
            try:
                page = downloader.send(f"{origin_of(url)}/robots.txt")
            except Failure as failure:
                failures.append(failure)
            else:
                if page.status < 500:
                    return url
                failures.append(Failure("http_error", f"HTTP {page.status}"))
    raise failures[0]


def try_browser(options: CrawlOptions) -> None:
    """Crawls a page of our own, whose script reports that it ran."""
    asked = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            asked.append(self.path)
            self.wfile.write(b"HTTP/1.0 200 OK\r\nContent-Type: text/html\r\n\r\n" + _SHELL)

    here = {"allow_networks": ["127.0.0.1/32"], "proxy": "none", "delay_seconds": 0}
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/privacy"
        (result,) = crawl([Job(0, url, datetime.now(UTC), url)], options.model_copy(update=here))
        server.shutdown()
    if "/ran" not in asked:
        raise Failure(result.reading.reason, result.reading.detail)
