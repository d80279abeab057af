"""Which addresses may be connected to."""

import asyncio
import re
import socket
from collections.abc import Iterable
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from crawler.reasons import Failure

_GLOBAL_UNICAST = ip_network("2000::/3")
_NAT64 = ip_network("64:ff9b::/96")
_NAME = re.compile(r"(?:[a-z0-9_-]+\.)+([a-z][a-z0-9-]+)\.?")
_PRIVATE_ENDINGS = {
    *("arpa", "corp", "home", "internal", "intranet", "lan"),
    *("local", "localdomain", "localhost", "private", "svc"),
}
_LOOKUP_SECONDS_BEHIND_A_PROXY = 5


class Guard:
    def __init__(self, allow_networks: Iterable[str]) -> None:
        names = set(allow_networks)
        self._public = "public" in names
        self._networks = [ip_network(name, strict=False) for name in names - {"public"}]

    def allows(self, address: str) -> bool:
        ip = ip_address(address)
        if isinstance(ip, IPv6Address):
            ip = ip.ipv4_mapped or ip
        return any(ip in network for network in self._networks) or (self._public and _is_public(ip))

    async def resolve(self, host: str) -> list[str]:
        """The allowed addresses of `host`. Connect to these, and never to the name again."""
        addresses = await addresses_of(host)
        if allowed := list(filter(self.allows, addresses)):
            return allowed
        raise Failure("address_refused", addresses[0])

    async def check_for_proxy(self, host: str, proxy_addresses: Iterable[str]) -> None:
        """The proxy may choose any of a name's addresses, so all must be allowed.

        In some offices only the proxy can look names up. It is then left to it, unless the name is
        of a kind that only private networks have, or the proxy is outside a list of such networks.
        """
        try:
            addresses = await asyncio.wait_for(addresses_of(host), _LOOKUP_SECONDS_BEHIND_A_PROXY)
        except (Failure, TimeoutError):
            trusted = self._public or all(map(self.allows, proxy_addresses))
            if not trusted or not _is_public_name(host):
                raise Failure("address_refused", host) from None
            return
        if refused := [address for address in addresses if not self.allows(address)]:
            raise Failure("address_refused", refused[0])


async def addresses_of(host: str) -> list[str]:
    with suppress(ValueError):
        return [str(ip_address(host))]
    try:
        found = await asyncio.get_running_loop().getaddrinfo(host, None, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError) as error:
        raise Failure("dns_failed", host) from error
    return list(dict.fromkeys(str(entry[4][0]) for entry in found))


def is_public(host: str) -> bool:
    """By its spelling alone."""
    try:
        return _is_public(ip_address(host))
    except ValueError:
        return _is_public_name(host)


def _is_public_name(host: str) -> bool:
    """A name that ends in a number is an IP address in some spelling."""
    named = _NAME.fullmatch(host.lower())
    return named is not None and named[1] not in _PRIVATE_ENDINGS


def _is_public(ip: IPv4Address | IPv6Address) -> bool:
    """`is_global` alone admits multicast, and private IPv4 addresses wrapped in IPv6 ones."""
    if isinstance(ip, IPv4Address):
        return ip.is_global and not ip.is_multicast
    if ip in _NAT64:
        return _is_public(IPv4Address(int(ip) & 0xFFFFFFFF))
    return ip in _GLOBAL_UNICAST and ip.is_global and not (ip.sixtofour or ip.teredo)
