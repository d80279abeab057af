"""Which proxy a request goes through."""

from base64 import b64encode
from urllib.parse import unquote_to_bytes, urlsplit
from urllib.request import getproxies_environment, proxy_bypass_environment  # type: ignore[attr-defined]

from crawler.reasons import Failure

DIRECT = "none"


class Proxies:
    """The one in the settings, or else those of HTTPS_PROXY, HTTP_PROXY and NO_PROXY."""

    def __init__(self, chosen: str | None) -> None:
        self._named = {"https": chosen} if chosen else getproxies_environment()
        if chosen == DIRECT:
            self._named = {}

    def for_url(self, url: str) -> str | None:
        """An office that names only one proxy has no other way out for plain http."""
        address = urlsplit(url)
        proxy: str | None = self._named.get(address.scheme) or self._named.get("https")
        if not proxy or proxy_bypass_environment(address.netloc, self._named):
            return None
        return proxy if "://" in proxy else f"http://{proxy}"


def address_of(proxy: str) -> tuple[str, int]:
    try:
        address = urlsplit(proxy)
        if address.scheme == "http" and address.hostname and address.port != 0:
            return address.hostname, address.port or 80
    except ValueError:
        pass
    raise Failure("proxy_failed", "write the proxy as http://[user:password@]host:port")


def authorization(proxy: str) -> list[tuple[bytes, bytes]]:
    user, at, _ = urlsplit(proxy).netloc.rpartition("@")
    return [(b"Proxy-Authorization", b"Basic " + b64encode(unquote_to_bytes(user)))] if at else []
