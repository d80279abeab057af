"""Downloads outside a crawl, through the same guard, proxy and certificates."""

import asyncio
import threading
from collections.abc import Callable, Mapping
from concurrent.futures import wait
from contextlib import closing
from urllib.parse import unquote, urlsplit

from w3lib.http import basic_auth_header
from w3lib.url import safe_url_string

from crawler.network.client import Client, Query
from crawler.network.guard import is_public
from crawler.network.proxies import DIRECT
from crawler.network.routes import Network
from crawler.options import CrawlOptions
from crawler.reasons import Failure
from crawler.unpacking import unpacked
from crawler.urls import absolute, origin_of
from crawler.web import Page, headers_as_text, user_agent

_GLANCE_SECONDS = 0.2
_ANYWHERE = ["public", "0.0.0.0/0", "::/0"]


class Downloader:
    """Blocking. Its event loop has its own thread, so it may be called from inside another.

    `meanwhile` is called often while an answer is awaited, and may raise to give the answer up.
    """

    def __init__(
        self,
        options: CrawlOptions,
        seconds: float | None = None,
        meanwhile: Callable[[], None] = lambda: None,
    ) -> None:
        self._options = options
        self._seconds = seconds or options.page_seconds
        self._meanwhile = meanwhile
        self._client = Client(Network(options.allow_networks, options.proxy, options.ca_files))
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._serve, daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()

    def send(
        self, url: str, headers: Mapping[str, str] = {}, method: str = "GET", body: bytes = b""
    ) -> Page:
        """Follows no redirect. Returns any status; raises `Failure` when there is none."""
        sent = {"User-Agent": user_agent(self._options.contact), **headers}
        query = Query(
            safe_url_string(url),
            self._client.network.proxies.for_url(url),
            self._seconds,
            self._options.max_bytes,
            [(name.encode(), value.encode()) for name, value in sent.items()],
            method,
            body,
        )
        awaited = asyncio.run_coroutine_threadsafe(self._client.send(query), self._loop)
        while not wait([awaited], _GLANCE_SECONDS).done:
            self._meanwhile()
        answer = awaited.result()
        received = headers_as_text(answer.headers)
        encoding = received.pop("content-encoding", "")
        body = unpacked(answer.body, encoding, self._options.max_bytes)
        return Page(url, answer.status, body, received)

    def _serve(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop):  # which cancels what is left
            self._loop.run_forever()
            self._client.close()


def send_to_chosen(
    options: CrawlOptions,
    url: str,
    seconds: float,
    headers: Mapping[str, str] = {},
    body: bytes | None = None,
) -> Page:
    """One request to an address that the operator chose, which the guard need not check.

    One on this machine or its network is reached directly.
    """
    try:
        address = urlsplit(safe_url_string(url))
    except ValueError:
        raise Failure("bad_address") from None
    if address.username:
        login = basic_auth_header(unquote(address.username), unquote(address.password or ""))
        headers = {"Authorization": login.decode(), **headers}
    proxy = options.proxy if is_public(address.hostname or "") else DIRECT
    chosen = options.model_copy(update={"allow_networks": _ANYWHERE, "proxy": proxy})
    with closing(Downloader(chosen, seconds)) as downloader:
        return downloader.send(url, headers, "GET" if body is None else "POST", body or b"")


def download_chosen(options: CrawlOptions, url: str, seconds: float) -> Page:
    """Follows redirects. The operator did not choose where they lead, so the guard checks that."""
    page = send_to_chosen(options, url, seconds)
    guarded = options.model_copy(update={"allow_networks": [*options.allow_networks, "public"]})
    for _ in range(options.max_redirects + 1):
        if not (300 <= page.status < 400 and "location" in page.headers):
            return page
        if not (onward := absolute(page.url, page.headers["location"])):
            raise Failure("bad_address")
        if origin_of(onward) == origin_of(url):
            page = send_to_chosen(options, onward, seconds)
        else:
            with closing(Downloader(guarded, seconds)) as downloader:
                page = downloader.send(onward)
    raise Failure("too_many_redirects")
