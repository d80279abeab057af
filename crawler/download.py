"""Downloads outside a crawl, through the same guard, proxy and certificates."""

import asyncio
import zlib
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import Any
from urllib.parse import urlsplit

import brotli
from w3lib.url import safe_url_string

from crawler.network.client import Client, Query
from crawler.network.guard import is_public
from crawler.network.proxies import Proxies
from crawler.network.routes import Network
from crawler.network.trust import tls_context
from crawler.options import CrawlOptions
from crawler.reasons import Failure
from crawler.web import Page, headers_as_text, user_agent

_GZIP_OR_ZLIB = zlib.MAX_WBITS | 32


class Downloader:
    """Blocking. Its event loop has its own thread, so it may be called from inside another."""

    def __init__(self, options: CrawlOptions, seconds: float | None = None) -> None:
        self._options = options
        self._seconds = seconds or options.page_seconds
        self._client = Client(Network(options.allow_networks, options.proxy, options.ca_files))
        self._thread = ThreadPoolExecutor(1)
        self._runner = asyncio.Runner()

    def close(self) -> None:
        self._thread.submit(self._client.close)
        self._thread.submit(self._runner.close)
        self._thread.shutdown()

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
        answer = self._thread.submit(self._runner.run, self._client.send(query)).result()
        received = headers_as_text(answer.headers)
        encoding = received.pop("content-encoding", "").lower()
        body = _unpacked(answer.body, encoding, self._options.max_bytes)
        return Page(url, answer.status, body, received)


def httpx_options(options: CrawlOptions, url: str) -> dict[str, Any]:
    """The proxy and certificates, for an address that the operator chose and the guard need not
    check. One on this machine or its network is reached directly."""
    try:
        is_far = is_public(urlsplit(url).hostname or "")
    except ValueError:  # httpx will say what is wrong with it
        is_far = False
    proxy = Proxies(options.proxy).for_url(url) if is_far else None
    return {"proxy": proxy, "verify": tls_context(tuple(options.ca_files)), "trust_env": False}


def _unpacked(body: bytes, encoding: str, limit: int) -> bytes:
    """No compression is asked for, but an archive replays what a site once sent."""
    if not body or encoding not in ("gzip", "x-gzip", "deflate", "br"):
        return body
    try:
        if encoding == "br":
            stream = brotli.Decompressor()
            body, is_whole = (
                stream.process(body, output_buffer_limit=limit + 1),
                stream.is_finished(),
            )
        else:
            stream = zlib.decompressobj(_GZIP_OR_ZLIB)
            body, is_whole = stream.decompress(body, limit + 1), stream.eof
    except (zlib.error, brotli.error) as error:
        raise Failure("cut_off") from error
    if len(body) > limit:
        raise Failure("over_limit", f"more than {limit:,} bytes")
    if not is_whole:
        raise Failure("cut_off")
    return body
