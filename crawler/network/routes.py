"""Opening a connection to a site: through the guard, perhaps a proxy, and verified TLS."""

import ssl
from collections.abc import Awaitable, Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from crawler.network.connection import Connection
from crawler.network.guard import Guard, addresses_of
from crawler.network.proxies import Proxies, address_of, authorization
from crawler.network.trust import new_context, tls_context
from crawler.reasons import Failure

_NO_ISSUER = (20, 21)  # OpenSSL's codes for a chain that stops short of any root


class Route(NamedTuple):
    host: str
    port: int
    is_secure: bool
    proxy: str | None


class Network:
    """The ways out that the settings allow. Every connection to a site is opened here."""

    def __init__(
        self, allow_networks: Iterable[str], proxy: str | None, ca_files: Iterable[Path]
    ) -> None:
        self.proxies = Proxies(proxy)
        self._guard = Guard(allow_networks)
        self._ca_files = tuple(ca_files)

    async def connect(self, route: Route, fetch: Callable[[str], Awaitable[bytes]]) -> Connection:
        """`fetch` gets a certificate that the site's chain lacks."""
        if not route.is_secure:
            return await self._plain(route)
        trusted = tls_context(self._ca_files)
        try:
            return await self._secure(route, trusted)
        except ssl.SSLCertVerificationError as error:
            if error.verify_code not in _NO_ISSUER:
                raise
            from crawler.network.chains import completed

            if not (mended := await completed(await self._certificate(route), trusted, fetch)):
                raise
        return await self._secure(route, mended)

    async def _certificate(self, route: Route) -> bytes:
        """Python shows no certificate that fails. Nothing is sent on this connection."""
        unverified = new_context()
        unverified.check_hostname, unverified.verify_mode = False, ssl.CERT_NONE
        connection = await self._secure(route, unverified)
        certificate = connection.certificate
        connection.close()
        return certificate

    async def _secure(self, route: Route, context: ssl.SSLContext) -> Connection:
        connection = await self._plain(route)
        try:
            if route.proxy:
                await _tunnel(connection, route, route.proxy)
            await connection.start_tls(context, route.host)
        except BaseException:
            connection.close()
            raise
        return connection

    async def _plain(self, route: Route) -> Connection:
        if not route.proxy:
            return await Connection.open(await self._guard.resolve(route.host), route.port)
        host, port = address_of(route.proxy)
        try:
            addresses = await addresses_of(host)
            await self._guard.check_for_proxy(route.host, addresses)
            return await Connection.open(addresses, port)
        except (Failure, OSError) as error:
            if isinstance(error, Failure) and error.reason == "address_refused":
                raise
            raise Failure("proxy_failed", f"{host}:{port}") from error


async def _tunnel(connection: Connection, route: Route, proxy: str) -> None:
    target = f"[{route.host}]:{route.port}" if ":" in route.host else f"{route.host}:{route.port}"
    headers = [(b"Host", target.encode()), *authorization(proxy)]
    answer = await connection.exchange("CONNECT", target, headers, b"", 0)
    if answer.status >= 300:
        raise Failure("proxy_failed", f"HTTP {answer.status}")
