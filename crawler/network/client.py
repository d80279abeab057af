"""Single requests over connections that are kept for the next. Every fault is a named `Failure`."""

import asyncio
import ssl
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple
from urllib.parse import urlsplit

import h11

from crawler.network.connection import Answer, Connection, Headers
from crawler.network.proxies import authorization
from crawler.network.routes import Network, Route
from crawler.network.trust import cause_of
from crawler.reasons import Failure

_CERTIFICATE_BYTES = 100_000
_CERTIFICATE_SECONDS = 10


class Query(NamedTuple):
    url: str  # percent-encoded
    proxy: str | None
    seconds: float
    max_bytes: int
    headers: Headers = ()
    method: str = "GET"
    body: bytes = b""


class Client:
    """One visit's connections, which end with it."""

    def __init__(self, network: Network) -> None:
        self.network = network
        self._open: set[Connection] = set()
        self._idle: defaultdict[Route, list[Connection]] = defaultdict(list)

    async def send(self, query: Query) -> Answer:
        """Follows no redirect, and decompresses nothing."""
        with _as_failures():
            async with asyncio.timeout(query.seconds):
                answer = await self._send(query, _route_of(query))
        if answer.status == 407:
            raise Failure("proxy_failed", "HTTP 407")
        return answer

    def close(self) -> None:
        while self._open:
            self._open.pop().close()
        self._idle.clear()

    async def _send(self, query: Query, route: Route) -> Answer:
        if query.method == "GET" and self._idle[route]:
            with suppress(ConnectionError):  # the server had hung up meanwhile
                return await self._exchange(self._idle[route].pop(), query, route)
        connection = await self.network.connect(route, self._fetch_certificate)
        self._open.add(connection)
        return await self._exchange(connection, query, route)

    async def _exchange(self, connection: Connection, query: Query, route: Route) -> Answer:
        address = urlsplit(query.url)
        host = address.netloc.rpartition("@")[2]
        target = (address.path or "/") + (f"?{address.query}" if address.query else "")
        headers = [(b"Host", host.encode()), *query.headers]
        if query.body or query.method == "POST":
            headers.append((b"Content-Length", b"%d" % len(query.body)))
        if route.proxy and not route.is_secure:
            target = f"http://{host}{target}"
            headers += authorization(route.proxy)
        try:
            return await connection.exchange(
                query.method, target, headers, query.body, query.max_bytes
            )
        finally:
            if connection.is_reusable:
                self._idle[route].append(connection)
            else:
                self._open.discard(connection)
                connection.close()

    async def _fetch_certificate(self, url: str) -> bytes:
        try:
            proxy = self.network.proxies.for_url(url)
            query = Query(url, proxy, _CERTIFICATE_SECONDS, _CERTIFICATE_BYTES)
            return (await self.send(query)).body
        except (Failure, ValueError):
            return b""


def _route_of(query: Query) -> Route:
    address = urlsplit(query.url)
    if address.scheme not in ("http", "https") or not address.hostname:
        raise Failure("bad_address")
    is_secure = address.scheme == "https"
    return Route(
        address.hostname, address.port or (443 if is_secure else 80), is_secure, query.proxy
    )


@contextmanager
def _as_failures() -> Iterator[None]:
    try:
        yield
    except TimeoutError as error:
        raise Failure("timeout") from error
    except ssl.SSLError as error:
        raise Failure("tls_failed", cause_of(error)) from error
    except OSError as error:
        raise Failure("connection_failed") from error
    except (ValueError, h11.LocalProtocolError) as error:
        raise Failure("bad_address") from error
